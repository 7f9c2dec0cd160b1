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
enter=(unshare --mount --pid --fork --kill-child "--mount-proc=$root/proc" "--root=$root")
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
