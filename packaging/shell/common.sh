# shellcheck shell=bash
# What every script that builds or proves begins with.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/../.."
export LC_ALL=C.UTF-8 DEBIAN_FRONTEND=noninteractive

# Whatever is slow to make is kept here. It is safe to delete.
cache=${SHIPYARD_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/shipyard-build}
mkdir -p "$cache" build dist
cache=$(realpath "$cache")
version=$(sed -n 's/^__version__ = "\(.*\)"$/\1/p' shipyard_gui/__init__.py)

started=() # our background processes, which end when we do
trap 'kill "${started[@]}" 2>/dev/null || true' EXIT

say() {
    printf '[%d:%02d] %s\n' $((SECONDS / 60)) $((SECONDS % 60)) "$*"
}

fail() {
    echo "FAILED: $*" >&2
    exit 1
}

# logged FILE COMMAND...: its output is shown only if it fails.
logged() {
    local log=$1
    shift
    "$@" </dev/null 2>&1 | cat >"$log" || { tail -n 40 "$log" >&2 && fail "see $log"; }
}

# need PACKAGE...: installs those of Debian's packages that this machine lacks.
need() {
    [ "$EUID" = 0 ] || fail "run this with sudo: it installs packages and enters a Debian root"
    if [ "$(dpkg-query --show --showformat='${db:Status-Status}\n' "$@" 2>&1 | sort -u)" != installed ]; then
        say "Installing $*"
        apt-get update >/dev/null || true # one stale source need not stop us
        logged build/apt.log apt-get install --yes --no-install-recommends "$@"
    fi
}

# uv, because pip can neither resolve for another system nor choose the lowest versions.
uv() {
    if [ ! -x "$cache/tools/bin/uv" ]; then
        python3 -m venv --clear "$cache/tools"
        logged build/uv.log "$cache/tools/bin/pip" install uv
    fi
    "$cache/tools/bin/uv" --quiet --cache-dir "$cache/wheels" "$@"
}
