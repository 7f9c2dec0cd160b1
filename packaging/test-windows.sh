#!/usr/bin/env bash
# Runs the tests with a Windows Python under Wine. Arguments go to pytest.
#   sudo bash packaging/test-windows.sh [ARG...]
source "$(dirname "$0")/shell/common.sh"
source packaging/shell/root.sh
source packaging/shell/wine.sh
source packaging/shell/screen.sh
proof=$PWD/build/test-windows

start_screen
enter_wine test
new_windows builder
copy_checkout
windows_python -m pytest -q -n auto --tb=short \
    -o faulthandler_timeout=180 -o faulthandler_exit_on_timeout=true "$@" </dev/null 2>&1 | tee build/test-windows.log
