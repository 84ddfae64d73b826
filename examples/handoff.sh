#!/bin/sh
# An agent claims a task in its own worktree and hands it back. A person sees that before the merge.
set -eu
# shellcheck source=examples/scratch.sh
. "$(dirname "$0")/scratch.sh"

transit init main --project Website >/dev/null
cd main
transit add Login fails --priority high
transit move 1 ready-for-implementation
git worktree add --quiet ../agent -b fix/login

# The agent.
cd ../agent
transit next --claim --as worker-1
echo fixed >login.txt
git add login.txt
git commit --quiet --message "Fix T-1: trim the token"
transit comment 1 "The token had a trailing space." --as worker-1
transit move 1 ready-for-review

# The person.
cd ../main
transit list
git merge --quiet fix/login
transit "done" 1
