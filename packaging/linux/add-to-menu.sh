#!/bin/sh
# Puts this copy of Shipyard in your applications menu and in Open With.
# Run it again if you move the folder.
set -eu
here=$(dirname "$(readlink -f "$0")")
data=${XDG_DATA_HOME:-$HOME/.local/share}
icons=$data/icons/hicolor/scalable/apps
mkdir -p "$data/applications" "$icons"
cp "$here/shipyard.svg" "$icons/"
# A desktop entry's command is unescaped twice, and reads % as a field code.
program=$(printf %s "$here/shipyard" | sed 's/[\\"`$]/\\&/g; s/\\/\\\\/g; s/%/%%/g')
{
    grep -v '^Exec=' "$here/shipyard.desktop"
    printf 'Exec="%s" %%F\n' "$program"
} >"$data/applications/shipyard.desktop"
if command -v update-desktop-database >/dev/null; then
    update-desktop-database "$data/applications"
fi
echo "Shipyard is in your applications menu."
