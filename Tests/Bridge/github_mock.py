"""GitHub's issues as its documentation describes them, for the repository acme/shop.

Every request and reply is checked against githubkit's models, made from GitHub's OpenAPI description.
"""

import datetime
import inspect
import json
import re
import time
import traceback
import urllib.parse

from githubkit_schemas.v2026_03_10.rest.issues import IssuesClient
from githubkit_schemas.latest import models

from clones import Server

TOKEN = "ghp_only4tests0000000000000000000000000000"
LONG_AGO = 1_700_000_000
LONGEST_TEXT = 65_536


class Refusal(Exception):
    def __init__(self, status, message, headers=None, field=None):
        self.reply = {"message": message, "documentation_url": "https://docs.github.com/rest"}
        if field:
            self.reply["errors"] = [{"resource": "Issue", "field": field, "code": "invalid"}]
        self.status = status
        self.headers = headers or {}


def checked(model, value):
    model.model_validate(value, extra="forbid")
    return value


def iso(seconds):
    return seconds and datetime.datetime.fromtimestamp(int(seconds), datetime.UTC).strftime(
        "%Y-%m-%dT%H:%M:%SZ"
    )


def links(model):
    """The addresses that a model requires, and that Transit does not read."""
    return {
        name: "https://example.invalid/"
        for name, field in model.model_fields.items()
        if field.is_required() and name.endswith("url")
    }


def user(login):
    fields = {"login": login, "id": 1, "node_id": "U", "gravatar_id": "", "type": "User", "site_admin": False}
    return login and {**links(models.SimpleUser), **fields}


class GitHub(Server):
    def __init__(self):
        super().__init__()
        self.issues = {}
        self.comments = []
        self.milestones = []
        self.write_times = []
        self.authorizations = set()
        self.errors = []
        self.has_push_access = True
        self.is_renamed = False
        self.requests_left = None
        self.reset = 0

    def add_issue(self, title, at=LONG_AGO, **fields):
        number = len(self.issues) + 1
        self.issues[number] = {
            "number": number,
            "title": title,
            "body": None,
            "state": "open",
            "state_reason": None,
            "user": "reporter",
            "labels": [],
            "assignees": [],
            "milestone": None,
            "created": at,
            "updated": at,
            "closed": None,
            "is_pull": False,
            "fate": None,
            **fields,
        }
        return number

    def change(self, number, **fields):
        self.issues[number].update(fields, updated=time.time())

    def add_comment(self, number, body, login="reporter", at=None):
        at = at or time.time()
        comment = {
            "id": 500 + len(self.comments),
            "issue": number,
            "body": body,
            "user": login,
            "created": at,
            "updated": at,
            "is_deleted": False,
        }
        self.comments.append(comment)
        self.issues[number]["updated"] = max(at, self.issues[number]["updated"])
        return comment

    def comments_on(self, number):
        return [
            comment for comment in self.comments if comment["issue"] == number and not comment["is_deleted"]
        ]

    def texts_on(self, number):
        return [comment["body"].split("\n\n— ")[0] for comment in self.comments_on(number)]

    def answer(self, method, path, headers, body):
        try:
            self.admit(method, headers)
            status, extra, reply = self.route(method, urllib.parse.urlsplit(path), json.loads(body or "null"))
        except Refusal as refusal:
            model = models.ValidationError if refusal.status == 422 else models.BasicError
            status, extra, reply = refusal.status, refusal.headers, checked(model, refusal.reply)
        except Exception:
            self.errors.append(f"{method} {path}\n{traceback.format_exc()}")
            status, extra, reply = 400, {}, {"message": "The mock refuses this request."}
        return status, {"Content-Type": "application/json", **extra}, json.dumps(reply).encode()

    def admit(self, method, headers):
        assert headers["X-GitHub-Api-Version"] == "2026-03-10"
        assert headers["Accept"] == "application/vnd.github+json" and headers["User-Agent"]
        given = headers["Authorization"]
        self.authorizations.add(given)
        if given not in (None, f"Bearer {TOKEN}") or (given is None and method != "GET"):
            raise Refusal(401, f"Bad credentials: {given}")
        if self.requests_left == 0 and time.time() < self.reset:
            limit = {"x-ratelimit-remaining": "0", "x-ratelimit-reset": str(int(self.reset))}
            raise Refusal(403, "API rate limit exceeded", limit)
        self.requests_left = self.requests_left - 1 if self.requests_left else None
        if method != "GET":
            self.write_times.append(time.monotonic())

    def route(self, method, address, body):
        start, rest = re.fullmatch(r"(/repos/acme/shop|/repositories/7)/(.*)", address.path).groups()
        if self.is_renamed and start != "/repositories/7":
            location = f"{self.url}/repositories/7/{rest}?{address.query}"
            raise Refusal(301, "Moved Permanently", {"Location": location})
        query = dict(urllib.parse.parse_qsl(address.query))
        numbers = [int(digits) for digits in re.findall(r"\d+", rest)]
        route = f"{method} {re.sub('[0-9]+', 'N', rest)}"
        if route in self.LISTS:
            operation, items = self.LISTS[route]
            assert set(query) - {"after"} <= set(inspect.signature(operation).parameters), query
            return self.page(items(self, query, *numbers), rest, query)
        model, action = self.ACTIONS[route]
        reply = action(self, model and checked(model, body), *numbers)
        return 201 if method == "POST" else 200, {}, reply

    def page(self, items, path, query):
        """As on GitHub, the link has a cursor, and names the repository by its ID."""
        assert "page" not in query or "after" in query, "A page's number was made up."
        start = int(query.get("after", 0))
        end = start + min(100, int(query.get("per_page", 30)))
        following = urllib.parse.urlencode({**query, "after": end, "page": int(query.get("page", 1)) + 1})
        link = f'<{self.url}/repositories/7/{path}?{following}>; rel="next"'
        return 200, {"Link": link} if end < len(items) else {}, [shape() for shape in items[start:end]]

    def found(self, number):
        issue = self.issues.get(number)
        if issue is None:
            raise Refusal(404, "Not Found")
        if issue["fate"] == "deleted":
            raise Refusal(410, "This issue was deleted")
        if issue["fate"] == "moved":
            raise Refusal(301, "Moved Permanently", {"Location": f"{self.url}/repositories/8/issues/1"})
        return issue

    def list_issues(self, query):
        return [
            lambda issue=issue: self.issue_json(issue)
            for issue in reversed(self.issues.values())
            if not issue["fate"]
            and iso(issue["updated"]) >= query.get("since", "")
            and query.get("state", "open") in ("all", issue["state"])
        ]

    def list_comments(self, query, number=None):
        chosen = self.comments_on(self.found(number)["number"]) if number else self.comments
        return [
            lambda comment=comment: self.comment_json(comment)
            for comment in chosen
            if not comment["is_deleted"]
            and not self.issues[comment["issue"]]["fate"]
            and iso(comment["updated"]) >= query.get("since", "")
        ]

    def list_milestones(self, query):
        return [lambda title=title: self.milestone_json(title) for title in self.milestones]

    def get_issue(self, body, number):
        return self.issue_json(self.found(number))

    def create_issue(self, body):
        return self.update_issue(body, self.add_issue(body["title"], at=time.time(), user="bridge-bot"))

    def update_issue(self, body, number):
        issue = self.found(number)
        if len(body.get("body") or "") > LONGEST_TEXT:
            raise Refusal(422, "Validation Failed", field="body")
        if not set(body.get("assignees", [])) <= {"ana", "ben", "cy"}:
            raise Refusal(422, "Validation Failed", field="assignees")
        keys = ["title", "body"] + (["labels", "assignees", "milestone"] if self.has_push_access else [])
        fields = {key: body[key] for key in keys if key in body}
        if fields.get("milestone"):
            fields["milestone"] = self.milestones[fields["milestone"] - 1]
        if body.get("state", issue["state"]) != issue["state"]:
            closed = time.time() if body["state"] == "closed" else None
            fields.update(state=body["state"], state_reason=body.get("state_reason"), closed=closed)
        self.change(number, **fields)
        return self.issue_json(issue)

    def create_comment(self, body, number):
        return self.comment_json(self.add_comment(self.found(number)["number"], body["body"], "bridge-bot"))

    def update_comment(self, body, comment_id):
        comment = self.comments[comment_id - 500]
        comment.update(body=body["body"], updated=time.time())
        return self.comment_json(comment)

    def create_milestone(self, body):
        if body["title"] in self.milestones:
            raise Refusal(422, "Validation Failed", field="title")
        self.milestones.append(body["title"])
        return self.milestone_json(body["title"])

    def issue_json(self, issue):
        number = issue["number"]
        pull = {"pull_request": links(models.IssuePropPullRequest)} if issue["is_pull"] else {}
        return checked(
            models.Issue,
            {
                **links(models.Issue),
                **pull,
                "id": 9000 + number,
                "node_id": "I",
                "locked": False,
                **{key: issue[key] for key in ["number", "title", "body", "state", "state_reason"]},
                "html_url": f"https://github.com/acme/shop/issues/{number}",
                "user": user(issue["user"]),
                "labels": [{"name": name} for name in issue["labels"]],
                "assignees": [user(login) for login in issue["assignees"]],
                "milestone": issue["milestone"] and self.milestone_json(issue["milestone"]),
                "comments": len(self.comments_on(number)),
                "created_at": iso(issue["created"]),
                "updated_at": iso(issue["updated"]),
                "closed_at": iso(issue["closed"]),
            },
        )

    def comment_json(self, comment):
        return checked(
            models.IssueComment,
            {
                **links(models.IssueComment),
                "id": comment["id"],
                "node_id": "C",
                "body": comment["body"],
                "issue_url": f"{self.url}/repos/acme/shop/issues/{comment['issue']}",
                "user": user(comment["user"]),
                "created_at": iso(comment["created"]),
                "updated_at": iso(comment["updated"]),
            },
        )

    def milestone_json(self, title):
        number = self.milestones.index(title) + 1
        return checked(
            models.Milestone,
            {
                **links(models.Milestone),
                "id": 70 + number,
                "node_id": "M",
                "number": number,
                "title": title,
                "description": None,
                "creator": None,
                "open_issues": 0,
                "closed_issues": 0,
                "closed_at": None,
                "created_at": iso(LONG_AGO),
                "updated_at": iso(LONG_AGO),
                "due_on": None,
            },
        )

    LISTS = {
        "GET issues": (IssuesClient.list_for_repo, list_issues),
        "GET issues/comments": (IssuesClient.list_comments_for_repo, list_comments),
        "GET issues/N/comments": (IssuesClient.list_comments, list_comments),
        "GET milestones": (IssuesClient.list_milestones, list_milestones),
    }
    ACTIONS = {
        "GET issues/N": (None, get_issue),
        "POST issues": (models.ReposOwnerRepoIssuesPostBody, create_issue),
        "PATCH issues/N": (models.ReposOwnerRepoIssuesIssueNumberPatchBody, update_issue),
        "POST issues/N/comments": (models.ReposOwnerRepoIssuesIssueNumberCommentsPostBody, create_comment),
        "PATCH issues/comments/N": (models.ReposOwnerRepoIssuesCommentsCommentIdPatchBody, update_comment),
        "POST milestones": (models.ReposOwnerRepoMilestonesPostBody, create_milestone),
    }
