#!/bin/bash
# start-gitea.sh FOLDER USER…: starts Gitea on the loopback address, and prints its port and its process id.
# Each user's password is "password". It ends by itself after GITEA_SECONDS, or ten minutes.
set -euo pipefail
mkdir -p "$1/custom/conf" "$1/home"
cd "$1"
shift

port=$(python3 -c 'import socket; print(socket.create_server(("127.0.0.1", 0)).getsockname()[1])')
owner=$(id -un)
as_owner=()
# Gitea refuses to run as root.
if [ "$owner" = root ]; then
  owner=nobody
  as_owner=(setpriv --reuid=nobody --regid=nogroup --clear-groups)
fi

cat >custom/conf/app.ini <<END
RUN_USER = $owner
[server]
HTTP_ADDR = 127.0.0.1
HTTP_PORT = $port
ROOT_URL = http://127.0.0.1:$port/
DISABLE_SSH = true
OFFLINE_MODE = true
[database]
DB_TYPE = sqlite3
[security]
INSTALL_LOCK = true
[cron.update_checker]
ENABLED = false
[mailer]
ENABLED = false
END
# That user may not be able to reach the folder that it was installed in.
cp "$(command -v gitea)" gitea
chown -R "$owner" .

gitea=("${as_owner[@]}" env PATH=/usr/bin:/bin HOME="$PWD/home" USER="$owner" GITEA_WORK_DIR="$PWD" ./gitea --config "$PWD/custom/conf/app.ini")
"${gitea[@]}" migrate >&2
for user; do
  "${gitea[@]}" admin user create --username "$user" --password password --email "$user@example.com" --must-change-password=false >&2
done
timeout "${GITEA_SECONDS:-600}" "${gitea[@]}" web >web.log 2>&1 </dev/null &
until curl --silent --fail --noproxy '*' "http://127.0.0.1:$port/api/healthz" >/dev/null; do
  kill -0 $! || { cat web.log >&2 && exit 1; }
  sleep 0.1
done
echo "$port $!"
