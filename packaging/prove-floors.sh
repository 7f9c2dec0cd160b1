#!/usr/bin/env bash
# Runs every check with the oldest version of each library and tool that pyproject.toml allows.
#   bash packaging/prove-floors.sh [ARG...]      (arguments go to pytest)
source "$(dirname "$0")/shell/common.sh"
floors=$cache/floors
export PYTHONPATH=$PWD QT_QPA_PLATFORM=offscreen

uv venv --clear --python 3.11 "$floors"
uv pip install --python "$floors" --resolution lowest-direct --requirements pyproject.toml --all-extras
uv build --wheel --resolution lowest-direct --out-dir "$floors/dist"
"$floors/bin/python" -m pytest -q -n auto --tb=short "$@"
"$floors/bin/ruff" check .
"$floors/bin/mypy" --cache-dir "$floors/mypy"
logged build/floors-imports.log "$floors/bin/lint-imports"
say "All proved, with these:"
basename --multiple --suffix=.dist-info "$floors"/lib/*/site-packages/*.dist-info | xargs | fold -s
