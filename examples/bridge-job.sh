#!/bin/sh
# A scheduled job that keeps a tracker and a host's issues in step. Run it in a clone that may push, with the token set:
#
#   GH_TOKEN=… bridge-job.sh github OWNER/REPO [-p PROJECT]
#   GITEA_TOKEN=… bridge-job.sh gitea https://HOST/OWNER/REPO [-p PROJECT]
#
# docs/bridge.md has a workflow that calls it.
set -eu

transit sync
transit bridge add "$@"
# A run that a rate limit stops has still done some work, so that is pushed too.
status=0
transit bridge sync || status=$?
transit sync
exit $status
