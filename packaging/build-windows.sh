#!/usr/bin/env bash
# Builds the Windows installer in dist/, on Debian or Ubuntu. It needs micromamba.
#   sudo bash packaging/build-windows.sh
source "$(dirname "$0")/shell/common.sh"
source packaging/shell/root.sh
source packaging/shell/wine.sh
MOST_BYTES=60000000

enter_wine build
new_windows builder
copy_checkout
say "Freezing Shipyard $version under Wine"
logged build/freeze-windows.log windows_python packaging/build.py
say "Packing the installer"
pack_installer /src/packaging/windows/shipyard.nsi
installer=dist/Shipyard-$version-setup.exe
cp "$root/src/$installer" "$installer"
bytes=$(stat --format=%s "$installer")
say "$installer: $(numfmt --to=si --format=%.1f "$bytes")B"
[ "$bytes" -le $MOST_BYTES ] || fail "that is over 60 MB: prune more in shipyard.spec"
