# shellcheck shell=bash disable=SC2154
# A minimal Debian in a folder, and running commands in it. It needs common.sh.

# debian_root FOLDER SUITE [PACKAGE...]: makes it once, and keeps it for this script until it ends.
debian_root() {
    local folder=$1 suite=$2 lock
    shift 2
    exec {lock}>"$folder.lock"
    flock --nonblock "$lock" || { say "Waiting for another script to leave $folder" && flock "$lock"; }
    [ "$(cat "$folder.made" 2>/dev/null)" = "$suite $*" ] && [ -d "$folder" ] && return
    need debootstrap debian-archive-keyring
    say "Making a Debian $suite in $folder. This is needed only once."
    rm -rf --one-file-system "$folder" "$folder.made"
    logged build/debootstrap.log debootstrap --variant=minbase "$suite" "$folder"
    chmod 1777 "$folder/dev/shm"
    enter "$folder"
    logged build/apt.log inside apt-get update
    logged build/apt.log inside apt-get install --yes --no-install-recommends "$@"
    leave
    echo "$suite $*" >"$folder.made"
}

# enter FOLDER: `inside` now runs commands there. They all end at `leave`, or with this script.
enter() {
    root=$1
    cp /etc/hosts /etc/resolv.conf "$root/etc/"
    # The shell stays, to clear up after processes whose parents have gone.
    unshare --mount --pid --fork --mount-proc "--root=$root" bash -c 'sleep infinity; exit' \
        2>build/unshare.log &
    local unshare=$!
    until keeper=$(pgrep --parent "$unshare" --exact bash); do
        kill -0 "$unshare" || fail "cannot enter $root: $(<build/unshare.log)"
        sleep 0.05
    done
    entering=(nsenter --target "$keeper" --mount --pid --root --wd)
    trap 'leave; kill "${started[@]}" 2>/dev/null || true' EXIT
}

leave() {
    if [ -n "${keeper:-}" ]; then
        kill -KILL "$keeper"
        keeper=
    fi
}

inside() {
    "${entering[@]}" env -i PATH=/usr/sbin:/usr/bin HOME=/root LANG=C.UTF-8 \
        DEBIAN_FRONTEND=noninteractive "$@"
}

# Copies the checkout, uncommitted changes included, to /src in the root. A .venv there is kept.
copy_checkout() {
    mkdir -p "$root/src"
    find "$root/src" -mindepth 1 -maxdepth 1 ! -name .venv -exec rm -rf {} +
    git ls-files -z --cached --others --exclude-standard --exclude=.venv |
        tar --create --null --files-from=- --ignore-failed-read --warning=no-failed-read |
        tar --extract -C "$root/src"
}
