#!/usr/bin/env bash
# A PostgreSQL of its own for tests, in a folder and on loopback: postgres.sh DIR start|stop|kill
# `start` prints its URL, and keeps the same port when it is started again. `kill` stops it as a crash would.
set -euo pipefail
folder=$1
PATH="$PATH:$(ls -d /usr/lib/postgresql/*/bin 2>/dev/null | sort -V | tail -1)"

# PostgreSQL refuses to run as root.
own() { if [ "$(id -u)" = 0 ]; then (cd / && runuser -u postgres -- "$@"); else "$@"; fi >&2; }

case $2 in
  start)
    if [ ! -f "$folder/port" ]; then
      [ "$(id -u)" != 0 ] || chown postgres "$folder"
      own initdb -D "$folder/data" -U folkmoot -A trust -E UTF8 --locale C --no-sync >/dev/null 2>&1
      node -e 'const s = net.createServer().listen(0, "127.0.0.1", () => { console.log("%s", `${s.address().port}`); s.close(); })' >"$folder/port"
    fi
    port=$(cat "$folder/port")
    own pg_ctl -s -w -D "$folder/data" -l "$folder/log" -o "-p $port -h 127.0.0.1 -k '' -N 300" start
    echo "postgres://folkmoot@127.0.0.1:$port/postgres"
    ;;
  stop) own pg_ctl -s -w -D "$folder/data" -m fast stop ;;
  kill) own pg_ctl -s -w -D "$folder/data" -m immediate stop ;;
esac
