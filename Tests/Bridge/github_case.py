"""A clone with a bridge to the mock of GitHub, for each test."""

import unittest

from clones import Team
from github_mock import TOKEN, GitHub


class GitHubCase(unittest.TestCase):
    def setUp(self):
        self.host = GitHub()
        self.addCleanup(self.host.close)
        self.team = Team()
        self.addCleanup(self.team.close)
        self.team.variables["GH_TOKEN"] = TOKEN
        self.here = self.bridged("here")

    def tearDown(self):
        self.assertEqual(self.host.errors, [])

    def bridged(self, name):
        clone = self.team.clone(name)
        clone.transit("bridge", "add", "github", "acme/shop", "--api", self.host.url)
        return clone

    def sync(self, *options):
        return self.here.transit("bridge", "sync", *options)

    def linked(self, title="Crash", **fields):
        number = self.host.add_issue(title, **fields)
        self.sync()
        return self.host.issues[number]

    def assert_idle(self, clone=None):
        clone = clone or self.here
        before = clone.refs()
        self.host.requests.clear()
        result = clone.transit("bridge", "sync")
        self.assertEqual((result.stderr, result.stdout[:10]), ("", "Up to date"))
        self.assertLessEqual(len(self.host.requests), 3, self.host.requests)
        self.assertEqual((self.host.writes(), clone.refs()), ([], before))
