# Installs, starts and stops the programs that the interop tests need. Sourced by .ci/run.

as_root() { if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi; }

# PostgreSQL refuses to run as root.
as_database_owner() {
  if [ "$(id -u)" = 0 ]; then (cd / && runuser -u postgres -- "$@"); else "$@"; fi
}

postgres_bin() { ls -d /usr/lib/postgresql/*/bin/initdb 2>/dev/null | sort -V | tail -n 1 | xargs -r dirname; }

install_programs() {
  local missing=()
  command -v node >/dev/null || missing+=(nodejs)
  command -v npm >/dev/null || missing+=(npm)
  command -v chromium >/dev/null || missing+=(chromium)
  [ -n "$(postgres_bin)" ] || missing+=(postgresql)
  [ -x /usr/sbin/pgbouncer ] || missing+=(pgbouncer)
  command -v go >/dev/null || missing+=(golang-go)
  command -v cargo >/dev/null || missing+=(cargo)
  compgen -G '/usr/share/cargo/registry/serde_json-*' >/dev/null || missing+=(librust-serde-json-dev)
  compgen -G '/usr/share/cargo/registry/serde_derive-*' >/dev/null || missing+=(librust-serde-derive-dev)
  if [ ${#missing[@]} -gt 0 ]; then
    as_root apt-get update -qq
    as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq "${missing[@]}" >/dev/null
  fi
  npm ci --prefix src/test/node --no-audit --no-fund --ignore-scripts
  npm ci --prefix src/test/node/copilotkit --no-audit --no-fund --ignore-scripts
  npm ci --prefix src/test/node/mastra --no-audit --no-fund --ignore-scripts
  npm ci --prefix src/test/node/schema-tools --no-audit --no-fund --ignore-scripts
  find_python
  find_newest_jdk
}

# Debian's pydantic is too old for the generated models.
find_python() {
  if [ -z "${AGUI_PYTHON:-}" ]; then
    local prefix=${XDG_CACHE_HOME:-$HOME/.cache}/agui-wire/python
    [ -d "$prefix" ] || micromamba create -q -y -p "$prefix" -c conda-forge 'pydantic>=2.11'
    AGUI_PYTHON=$prefix/bin/python
  fi
  export AGUI_PYTHON
}

find_newest_jdk() {
  local release
  if [ -z "${AGUI_NEWEST_JDK:-}" ]; then
    release=$(grep -ls '^JAVA_VERSION="25' /usr/lib/jvm/*/release | head -n 1 || true)
    if [ -n "$release" ]; then
      AGUI_NEWEST_JDK=$(dirname "$release")
    else
      local prefix=${XDG_CACHE_HOME:-$HOME/.cache}/agui-wire/jdk25
      [ -d "$prefix" ] || micromamba create -q -y -p "$prefix" -c conda-forge openjdk=25
      AGUI_NEWEST_JDK=$prefix/lib/jvm
    fi
  fi
  export AGUI_NEWEST_JDK
}

# A throw-away server on a free loopback port.
start_postgres() {
  local port
  port=$(node -e 'const s = require("net").createServer().listen(0, "127.0.0.1", () => {
    console.log(String(s.address().port)); s.close(); })')
  POSTGRES_DIR=$(as_database_owner mktemp -d)
  as_database_owner "$(postgres_bin)/initdb" -D "$POSTGRES_DIR/data" -U agui -A trust -E UTF8 \
    --no-locale --no-sync >/dev/null
  as_database_owner "$(postgres_bin)/pg_ctl" start -s -w -D "$POSTGRES_DIR/data" -l "$POSTGRES_DIR/log" \
    -o "-h 127.0.0.1 -p $port -k $POSTGRES_DIR -c fsync=off"
  export AGUI_POSTGRES_URL="jdbc:postgresql://127.0.0.1:$port/postgres?user=agui"
}

stop_postgres() {
  as_database_owner "$(postgres_bin)/pg_ctl" stop -s -m fast -D "$POSTGRES_DIR/data"
  rm -rf "$POSTGRES_DIR"
}
