"""Prints each speed target beside what was measured.

Usage: bench.py PATH_TO_TRANSIT [PART...]
"""

import os
import sys
import tempfile
from pathlib import Path

import backlog
import everyday
import history
import importing
import language_server
import servers
import web

PARTS = {
    "everyday": everyday.report,
    "backlog": backlog.report,
    "editor": language_server.report,
    "history": history.report,
    "import": importing.report,
    "jira": importing.report_growth,
    "servers": servers.report,
    "web": web.report,
}


def main() -> None:
    with tempfile.TemporaryDirectory(prefix="transit-bench-") as directory:
        work = Path(directory)
        (work / ".gitconfig").write_text(
            "[user]\nname = Bench\nemail = bench@example.com\n[init]\ndefaultBranch = main\n[gc]\nauto = 0\n"
        )
        path = f"{Path(sys.argv[1]).resolve().parent}:{os.environ['PATH']}"
        os.environ.clear()
        os.environ.update(HOME=directory, PATH=path, GIT_CONFIG_NOSYSTEM="1", LANG="C.UTF-8")
        for name in sys.argv[2:] or PARTS:
            PARTS[name](work)


if __name__ == "__main__":
    main()
