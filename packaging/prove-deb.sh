#!/usr/bin/env bash
# Builds the .deb and the portable archive in a Debian 12, as the workflow does. Then installs them
# in a minimal Debian with no Python, and uses them.
#   sudo bash packaging/prove-deb.sh [--no-build]
# Our own tools stay outside that root, so the app has only what its .deb declares. Pictures and
# PDFs are left in build/proof-deb.
source "$(dirname "$0")/shell/common.sh"
source packaging/shell/root.sh
source packaging/shell/screen.sh
source packaging/shell/evening.sh
proof=$PWD/build/proof-deb

install_in_minimal_debian() {
    debian_root "$cache/minimal" bookworm
    rm -rf --one-file-system "$cache/minimal-in-use"
    cp --archive "$cache/minimal" "$cache/minimal-in-use"
    enter "$cache/minimal-in-use"
    cp dist/shipyard_"$version"_*.deb "$root/tmp/shipyard.deb"
    logged "$proof/install.log" inside apt-get update
    logged "$proof/install.log" inside apt-get install --yes --no-install-recommends /tmp/shipyard.deb
    ! compgen -G "$root/usr/bin/python*" || fail "the root has a Python"
    logged "$proof/libraries.log" inside LD_LIBRARY_PATH=/opt/shipyard/_internal \
        find /opt/shipyard -type f -name '*.so*' -exec ldd {} +
    ! grep 'not found' "$proof/libraries.log" || fail "the .deb leaves out a library"
    grep -q "GNU LESSER GENERAL PUBLIC LICENSE" "$root/usr/share/doc/shipyard/copyright" ||
        fail "the .deb does not carry Qt's licence"
    say "Installed with no Python, and every library is there."
}

# As the GM, noting each socket that is opened.
as_gm() {
    strace --follow-forks --seccomp-bpf -qq -e trace=socket -e signal=none -A -o "$proof/sockets.log" \
        "${entering[@]}" setpriv --reuid=1000 --regid=1000 --clear-groups \
        env -i -C "$home" HOME="$home" PATH=/usr/bin LANG=C.UTF-8 DISPLAY="$display" "$@"
}
shipyard() { as_gm "${programs}shipyard" "$@"; }
shipyard_cli() { as_gm "${programs}shipyard-cli" "$@"; }

new_home() {
    home=$1
    install -d -o 1000 -g 1000 "$root$home"
}

# use FOLDER [PREFIX]: the app in FOLDER, whose programs are run as PREFIXshipyard.
use() {
    local folder=$1 programs=${2:-} before
    local samples=$folder/_internal/shipyard_gui/ships/battles
    before=$(listing "$root$folder")
    say "Using $folder from $home"
    start
    at "$START_PAGE"
    open_sample shipyard
    play_sample
    play_on_and_crash
    recover
    use_commands
    met_no_error
    ! grep AF_INET "$proof/sockets.log" || fail "a network socket was opened"
    diff <(echo "$before") <(listing "$root$folder") || fail "it wrote beside itself"
    [ -d "$root$home/Documents/Shipyard/Ships" ] || fail "no folder of ships in Documents"
    [ -s "$root$home/.config/Shipyard/Shipyard.conf" ] || fail "no settings in .config"
}

need poppler-utils strace
[ "${1:-}" = --no-build ] || bash packaging/build-linux.sh
start_screen
install_in_minimal_debian

new_home "/home/Мастер игры"
use /opt/shipyard

# Here the GM owns the app's folder, so nothing but good manners keeps it from writing there.
new_home "/home/Звёздная верфь"
tar -xf dist/Shipyard-"$version"-linux-*.tar.gz -C "$root$home"
chown -R 1000:1000 "$root$home"
use "$home/Shipyard" "$home/Shipyard/"
as_gm "$home/Shipyard/add-to-menu.sh"
grep -qF "Exec=\"$home/Shipyard/shipyard\" %F" "$root$home/.local/share/applications/shipyard.desktop"

logged "$proof/removal.log" inside dpkg --purge shipyard
[ ! -e "$root/opt/shipyard" ] || fail "removing the package left files behind"
say "All proved. See $proof."
