#!/bin/sh
# Two clones add tasks and edit the same one. No number is given twice, and both edits survive.
set -eu
# shellcheck source=examples/scratch.sh
. "$(dirname "$0")/scratch.sh"

git init --quiet --bare hub.git
transit init laptop --project Website >/dev/null
git -C laptop remote add origin ../hub.git
transit -C laptop add Login fails
transit -C laptop sync
git clone --quiet hub.git desktop

transit -C laptop add Dark mode
transit -C laptop start 1
transit -C desktop add Export as PDF
transit -C desktop set 1 --type bug

transit -C laptop sync
transit -C desktop sync
transit -C desktop list
