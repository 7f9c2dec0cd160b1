#!/usr/bin/env bash
# Builds the Windows installer, then installs and uses it under Wine, with no Python on the path.
#   sudo bash packaging/prove-windows.sh [--no-build]
# Pictures and PDFs are left in build/proof-windows.
source "$(dirname "$0")/shell/common.sh"
source packaging/shell/root.sh
source packaging/shell/wine.sh
source packaging/shell/screen.sh
source packaging/shell/evening.sh
proof=$PWD/build/proof-windows
OLDER=0f7958c # the commit of 1.0.0
UNINSTALL_KEY='HKCU\Software\Microsoft\Windows\CurrentVersion\Uninstall\Shipyard'
SHORTCUT="AppData/Roaming/Microsoft/Windows/Start Menu/Programs/Shipyard.lnk"

new_user() {
    new_windows "$1"
    home=/windows/drive_c/users/$1
    folder=$home/AppData/Local/Programs/Shipyard
    installed="C:\\users\\$1\\AppData\\Local\\Programs\\Shipyard"
    samples="$installed\\_internal\\shipyard_gui\\ships\\battles"
}

as_gm() { wine_folder=$home wine "$@"; }
shipyard() { as_gm "$installed\\shipyard.exe" "$@"; }
shipyard_cli() { as_gm "$installed\\shipyard-cli.exe" "$@" </dev/null 2> >(cat >&2); }
quietly() { "$@" </dev/null 2>&1 | cat >>"$proof/wine.log"; }
registered() { wine reg query "$@" </dev/null 2>&1 | cat; }

# Windows looks among the user's own file types too. Wine must be lent them.
open_with() {
    wine reg copy 'HKCU\Software\Classes\Shipyard.File' 'HKCR\Shipyard.File' /s /f
    as_gm start /ProgIDOpen Shipyard.File "$@"
    wine reg delete 'HKCR\Shipyard.File' /f
}

from_start_menu() {
    quietly as_gm start "${SHORTCUT//\//\\}" &
}

# 1.0.0 was released with no Windows installer, so it is frozen by its own recipe and packed by ours.
build_older() {
    [ ! -f "$root/older.exe" ] || return 0
    say "Building 1.0.0, to upgrade from. This is needed only once."
    new_windows builder
    rm -rf "$root/src"
    mkdir "$root/src"
    git archive $OLDER | tar --extract -C "$root/src"
    logged build/freeze-older.log windows_python -c \
        'import sys; sys.path.insert(0, "packaging"); import build; build.freeze()'
    cp packaging/windows/shipyard.nsi "$root/src/packaging/windows"
    convert -size 164x314 xc:grey "BMP3:$root/src/build/icons/installer.bmp"
    pack_installer /src/packaging/windows/shipyard.nsi
    mv "$root/src/dist/Shipyard-1.0.0-setup.exe" "$root/older.exe"
}

install_by_hand() {
    ! quietly as_gm cmd /c where python || fail "there is a Python on the path"
    quietly as_gm 'Z:\setup.exe' &
    at "Shipyard Setup"
    look installer
    xdotool key Return
    await "the installer to finish" registered "$UNINSTALL_KEY" /v NoRepair
    sleep 3
    look installed
    closes "$main" Return
    at "$START_PAGE"
    sleep 3
    look start-page
    say "The installer runs, and opens the app."
}

check_installed() {
    local details
    [ -s "$root$home/$SHORTCUT" ] || fail "nothing in the Start menu"
    [[ $(registered "$UNINSTALL_KEY" /v DisplayVersion) == *" $version"* ]] || fail "not listed as $version"
    [[ $(shipyard_cli --version) == "Shipyard $version"* ]] || fail "what is installed is not $version"
    quietly registered 'HKCU\Software\Classes\.toml\OpenWithProgids' /v Shipyard.File ||
        fail "not offered under Open With"
    details=$(registered 'HKLM\Software' /s)
    [[ $details != *Shipyard* ]] || fail "it wrote where only an administrator may"
    details=$(strings --encoding=l "$root$folder/shipyard.exe")
    [[ $details == *$'ProductVersion\n'"$version"* ]] || fail "shipyard.exe has no version details"
    for library in "Qt and PySide6" Python msgspec numpy pyqtgraph tomli tomli_w; do
        [ -s "$root$folder/_internal/shipyard_gui/resources/licences/$library.txt" ] ||
            fail "no licence for $library"
    done
}

refuses_while_running() {
    ! quietly as_gm 'Z:\setup.exe' /S || fail "it installed over a running Shipyard"
    diff <(echo "$before") <(listing "$root$folder") || fail "it changed a running Shipyard"
}

smoke_test() {
    quietly windows_python packaging/try_installed.py "$installed" "$installed\\_internal\\shipyard_gui"
}

# Without Qt's plugin for Windows there can be no window. The user and the smoke test must be told.
break_and_see() {
    local plugin=$root$folder/_internal/PySide6/plugins/platforms/qwindows.dll
    copy_checkout
    smoke_test || fail "try_installed.py fails: see $proof/wine.log"
    mv "$plugin" "$root/tmp/"
    ! smoke_test || fail "try_installed.py passes a build with no window"
    from_start_menu
    at "hipyard" # Qt has a word of its own first
    closes "$main" Return
    at "Shipyard cannot start"
    look cannot-start
    closes "$main" Return
    await "the broken app to end" has_ended
    mv "$root/tmp/qwindows.dll" "$plugin"
    say "It passes the smoke test. Without its plugin it fails that, and says why."
}

uninstall() {
    local own
    echo "name = \"Kept\"" >"$root$folder/my ship.toml"
    own=$(listing "$root$home/Documents" && listing "$root$home/AppData/Local/Shipyard")
    quietly as_gm "$installed\\uninstall.exe" &
    at "Shipyard Uninstall"
    look uninstaller
    xdotool key Return
    await "the uninstaller" test ! -e "$root$home/$SHORTCUT"
    sleep 3
    closes "$main" Return
    [ "$(ls -A "$root$folder")" = "my ship.toml" ] || fail "left in its folder: $(ls -A "$root$folder")"
    ! quietly registered "$UNINSTALL_KEY" || fail "it is still listed as installed"
    ! quietly registered 'HKCU\Software\Classes\Shipyard.File' || fail "it is still under Open With"
    diff <(echo "$own") <(listing "$root$home/Documents" && listing "$root$home/AppData/Local/Shipyard") ||
        fail "the uninstaller touched the GM's files"
    say "The uninstaller removes the program and leaves the GM's files."
}

upgrade_in_mid_battle() {
    new_user "Мастер игры"
    quietly as_gm 'Z:\older.exe' /S
    touch "$root$folder/_internal/dropped-since.dll"
    start "$samples\\$SAMPLE"
    at "$BATTLE"
    play 1
    save_as older.toml
    battle=$file
    play 2
    look older
    crash
    quietly as_gm 'Z:\setup.exe' /S
    [ ! -e "$root$folder/_internal/dropped-since.dll" ] || fail "the upgrade kept an old library"
    check_installed
    say "It upgrades 1.0.0, which was killed in a battle."
    recover
}

need poppler-utils
[ "${1:-}" = --no-build ] || bash packaging/build-windows.sh
start_screen
enter_wine build
build_older
cp "dist/Shipyard-$version-setup.exe" "$root/setup.exe"

new_user "Мастер игры"
install_by_hand
check_installed
before=$(listing "$root$folder")
open_sample open_with
refuses_while_running
play_sample
play_on_and_crash
recover
use_commands
met_no_error
diff <(echo "$before") <(listing "$root$folder") || fail "it wrote beside itself"
uninstall

upgrade_in_mid_battle
met_no_error

new_user "Game Master" # Wine's shortcuts cannot hold Cyrillic
quietly as_gm 'Z:\setup.exe' /S
from_start_menu
at "$START_PAGE"
quit
say "It opens from the Start menu."
break_and_see
say "All proved. See $proof."
