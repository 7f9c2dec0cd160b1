#!/usr/bin/env bash
# Installs Shipyard in each way that Python offers, and tries it outside the checkout.
#   bash packaging/prove-python.sh [wheel] [sdist] [pip] [pipx] [uv]      (default: all five)
# pip, pipx and uv install from the checkout's git URL, so they see only what is committed.
set -euo pipefail
checkout=$(cd "$(dirname "$0")/.." && pwd)
url=git+$(python3 -c 'import pathlib, sys; print(pathlib.Path(sys.argv[1]).as_uri())' "$checkout")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
unset PYTHONPATH
[ $# -gt 0 ] || set -- wheel sdist pip pipx uv

python3 -m venv tools
tools/bin/pip install --quiet build
tools/bin/python -m build --outdir dist "$checkout" >build.log 2>&1 || { cat build.log; exit 1; }

with_pip() {
    python3 -m venv "$1"
    "$1/bin/pip" install --quiet "$2"
}

for way in "$@"; do
    here=$scratch/$way
    case $way in
    wheel) with_pip "$here" dist/*.whl ;;
    sdist) with_pip "$here" dist/*.tar.gz ;;
    pip) with_pip "$here" "$url" ;;
    pipx)
        tools/bin/pip install --quiet pipx
        PIPX_HOME=$here PIPX_BIN_DIR=$here/bin PIPX_MAN_DIR=$here/man \
            tools/bin/pipx install --quiet "$url"
        ;;
    uv)
        tools/bin/pip install --quiet uv
        UV_TOOL_DIR=$here/tools UV_TOOL_BIN_DIR=$here/bin \
            tools/bin/uv tool install --quiet --python "$scratch/tools/bin/python" "$url"
        ;;
    *) echo "There is no way called '$way'." >&2 && exit 2 ;;
    esac
    package=$(find "$here" -type d -path '*/site-packages/shipyard_gui')
    python3 "$checkout/packaging/try_installed.py" --offscreen "$here/bin" "$package"
    echo "$way: shipyard and shipyard-cli work"
    rm -rf "$here"
done
