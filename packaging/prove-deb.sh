#!/usr/bin/env bash
# Installs what `start.py build` made in a minimal Debian with no Python, and uses it.
#   sudo bash packaging/prove-deb.sh
# Needs: debootstrap imagemagick poppler-utils strace xdotool xvfb. They all stay outside the
# root, so the app has only what its .deb declares. Pictures and PDFs are left in build/proof.
set -euo pipefail
cd "$(dirname "$0")/.."
export LC_ALL=C.UTF-8
proof=$PWD/build/proof
base=$PWD/build/minimal-debian.tar
root=$(mktemp -d)
started=()

finish() {
    kill "${started[@]}" 2>/dev/null || true
    rm -rf --one-file-system "$root"
}
trap finish EXIT

fail() {
    echo "FAILED: $*" >&2
    exit 1
}

# The mounts, and every process, end with the command.
enter=(unshare --mount --pid --fork --kill-child --mount-proc "--root=$root")
as_root() {
    "${enter[@]}" env -i PATH=/usr/sbin:/usr/bin DEBIAN_FRONTEND=noninteractive "$@"
}

install_in_minimal_debian() {
    if [ -f "$base" ]; then
        tar -xf "$base" -C "$root"
    else
        debootstrap --variant=minbase bookworm "$root" >"$proof/debootstrap.log"
        tar -cf "$base.part" -C "$root" . && mv "$base.part" "$base"
    fi
    chmod 755 "$root"
    chmod 1777 "$root/dev/shm"
    cp /etc/hosts /etc/resolv.conf "$root/etc/"
    cp dist/shipyard_*.deb "$root/tmp/shipyard.deb"
    as_root apt-get update >"$proof/install.log"
    as_root apt-get install --yes --no-install-recommends /tmp/shipyard.deb >>"$proof/install.log" 2>&1
    ! compgen -G "$root/usr/bin/python*" || fail "the root has a Python"
    as_root env LD_LIBRARY_PATH=/opt/shipyard/_internal \
        find /opt/shipyard -type f -name '*.so*' -exec ldd {} + >"$proof/libraries.log" 2>&1
    ! grep 'not found' "$proof/libraries.log" || fail "the .deb leaves out a library"
    echo "Installed with no Python, and every library is there."
}

start_display() {
    Xvfb -displayfd 3 -screen 0 1280x800x24 3>"$root/tmp/display" 2>"$proof/xvfb.log" &
    started+=($!)
    await "Xvfb" test -s "$root/tmp/display"
    DISPLAY=:$(<"$root/tmp/display")
    export DISPLAY
}

await() {
    local what=$1
    shift
    for _ in {1..300}; do
        "$@" >/dev/null 2>&1 && return
        sleep 0.2
    done
    import -window root "$proof/failed.png" || true
    fail "waited a minute for $what"
}

focus() {
    await "a window called $1" xdotool search --onlyvisible --name "$1"
    xdotool search --onlyvisible --name "$1" windowfocus --sync
    sleep 2
}

# As the GM, noting in the file $trace each program started and each socket opened.
as_gm() {
    strace --follow-forks --seccomp-bpf -qq -s 200 -e trace=execve,socket -e signal=none \
        -A -o "$trace" "${enter[@]}" setpriv --reuid=1000 --regid=1000 --clear-groups \
        env -i -C "$home" HOME="$home" PATH=/usr/bin LANG=C.UTF-8 DISPLAY="$DISPLAY" "$@"
}

workers_started() {
    [ "$(grep -c -e --multiprocessing-fork "$trace")" -ge "$1" ]
}

pdf_mentions() {
    pdftotext "$1" - | grep -i "$2" >/dev/null
}

listing() {
    find "$1" -printf '%p %s %T@\n' | sort
}

new_home() {
    home=$1
    install -d -o 1000 -g 1000 "$root$home"
}

# use NAME FOLDER [PREFIX]: the app in FOLDER, whose programs are run as PREFIXshipyard.
use() {
    local name=$1 folder=$2 prefix=${3:-} before
    local battle=$folder/_internal/shipyard_gui/ships/battles/zerospace-first-contact.toml
    before=$(listing "$root$folder")

    trace=$proof/$name-cli.trace
    as_gm "${prefix}shipyard-cli" forecast "$battle" --runs 20 --workers 2 --json | grep '"runs": 20'
    workers_started 2 || fail "the command's forecast used no workers"
    as_gm "${prefix}shipyard-cli" sheet Frigate -o "$home/$name-sheet.pdf"
    pdf_mentions "$root$home/$name-sheet.pdf" Frigate || fail "the sheet has no text"

    trace=$proof/$name-app.trace
    as_gm "${prefix}shipyard" "$battle" 2>"$proof/$name-app.log" &
    local app=$!
    focus "First contact.*Shipyard"
    import -window root "$proof/$name-battle.png"
    xdotool key F6
    focus "^Forecast"
    await "the forecast's workers" workers_started 1
    sleep 5
    import -window root "$proof/$name-forecast.png"
    xdotool key Escape
    focus "First contact.*Shipyard"
    xdotool key ctrl+p
    focus "able pack"
    sleep 3
    xdotool key ctrl+s
    focus "^Save PDF"
    xdotool type "$name-pack.pdf"
    xdotool key Return
    await "the table pack" pdf_mentions "$root$home/Documents/$name-pack.pdf" "First contact"
    focus "able pack"
    import -window root "$proof/$name-pack.png"
    xdotool key Escape
    focus "First contact.*Shipyard"
    xdotool key ctrl+q
    await "the app to quit" test ! -e "/proc/$app"
    wait "$app" || fail "the app ended with status $?"

    ! grep -rqs Traceback "$proof/$name-app.log" "$root$home/.local/share/Shipyard" ||
        fail "the app met an error"
    ! grep AF_INET "$proof/$name"-*.trace || fail "a network socket was opened"
    diff <(echo "$before") <(listing "$root$folder") || fail "it wrote beside itself"
    [ -d "$root$home/Documents/Shipyard/Ships" ] || fail "no folder of ships in Documents"
    [ -s "$root$home/.config/Shipyard/Shipyard.conf" ] || fail "no settings in .config"
    cp "$root$home/$name-sheet.pdf" "$root$home/Documents/$name-pack.pdf" "$proof"
    echo "$name: opened a battle, forecast it in workers and wrote PDFs, from $home"
}

rm -rf "$proof"
mkdir -p "$proof"
install_in_minimal_debian
start_display

new_home /home/gm
use deb /opt/shipyard

new_home "/home/Мастер игры"
use cyrillic /opt/shipyard

# Here the GM owns the app's folder, so nothing but good manners keeps it from writing there.
new_home "/home/Звёздная верфь"
tar -xf dist/Shipyard-*-linux-*.tar.gz -C "$root$home"
chown -R 1000:1000 "$root$home"
use portable "$home/Shipyard" "$home/Shipyard/"
as_gm "$home/Shipyard/add-to-menu.sh"
grep -qF "Exec=\"$home/Shipyard/shipyard\" %F" "$root$home/.local/share/applications/shipyard.desktop"

as_root dpkg --purge shipyard >>"$proof/install.log"
[ ! -e "$root/opt/shipyard" ] || fail "removing the package left files behind"
echo "All proved. See $proof."
