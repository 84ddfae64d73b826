#!/bin/sh
# A CI job checks the tracker, and attaches its build to the task that the commit names.
set -eu
# shellcheck source=examples/scratch.sh
. "$(dirname "$0")/scratch.sh"

git init --quiet --bare hub.git
transit init developer --project Website >/dev/null
git -C developer remote add origin ../hub.git
transit -C developer add Login fails
git -C developer commit --quiet --allow-empty --message "Fix T-1: trim the token"
git -C developer push --quiet origin main
git clone --quiet hub.git runner
cd runner

# The job itself. A real one gets its build number from the CI service.
build=1042
transit check
for task in $(git log -1 --format=%B | grep -owE 'T-[0-9]+'); do
  transit set "$task" -m "ci.build=$build"
  transit comment "$task" "Build $build passed." --as CI
done
transit sync
