#!/usr/bin/env bash
# Runs the tests with a Windows Python under Wine. Arguments go to pytest.
#   sudo bash packaging/test-windows.sh [ARG...]
source "$(dirname "$0")/shell/common.sh"
source packaging/shell/root.sh
source packaging/shell/wine.sh

enter_wine test
new_windows builder
copy_checkout
# Offscreen, Qt knows only the fonts in this folder, and passes over those named .ttc.
for font in "$root"/usr/share/fonts/*/*/*; do
    name=$(basename "$font")
    ln "$font" "$root/windows/drive_c/windows/Fonts/${name/%.ttc/.otf}"
done
windows_python -m pytest -q -n auto --tb=short --show-capture=no \
    -o faulthandler_timeout=600 -o faulthandler_exit_on_timeout=true "$@" </dev/null 2>&1 |
    grep --text --line-buffered --invert-match "This plugin does not" | tee build/test-windows.log
