# shellcheck shell=bash disable=SC2154
# A screen of our own, and a user's hands and eyes on it. It needs common.sh, and $proof: a folder.

start_screen() {
    need imagemagick openbox wmctrl xdotool xvfb
    rm -rf "$proof"
    mkdir -p "$proof"
    Xvfb -displayfd 3 -screen 0 1366x768x24 3>"$proof/display" 2>"$proof/xvfb.log" &
    started+=($!)
    await "Xvfb" test -s "$proof/display"
    display=:$(<"$proof/display")
    export DISPLAY=$display
    HOME=$proof XDG_CONFIG_HOME=$proof XDG_CACHE_HOME=$proof openbox >/dev/null 2>&1 &
    started+=($!)
    await "the window manager" wmctrl -m
}

# await WHAT COMMAND...: until it succeeds.
await() {
    local what=$1 deadline=$((SECONDS + 120))
    shift
    until "$@" >/dev/null 2>&1; do
        if [ $SECONDS -gt $deadline ]; then
            [ -z "${display:-}" ] || look failed
            fail "waited two minutes for $what. See $proof."
        fi
        sleep 0.2
    done
}

look() {
    pictures=$((${pictures:-0} + 1))
    import -window root "$proof/$(printf %02d "$pictures")-$1.png"
}

windows() {
    wmctrl -l | cut -d' ' -f1 | sort
}

no_windows() {
    [ -z "$(windows)" ]
}

is_gone() {
    ! windows | grep -x "$1"
}

# The next three set $window.
is_called() {
    window=$(wmctrl -l | grep -m1 -E -- "$1" | cut -d' ' -f1) && [ -n "$window" ]
}

is_new() {
    window=$(windows | grep -m1 -vxF -- "$1") && [ -n "$window" ]
}

# opens WHAT KEY: the key brings up another window.
opens() {
    local before
    before=$(windows)
    xdotool key "$2"
    await "$1" is_new "$before"
    focus "$window"
}

focus() {
    wmctrl -i -a "$1"
    sleep 2
}

# closes WINDOW KEY
closes() {
    focus "$1"
    xdotool key "$2"
    await "a window to close at $2" is_gone "$1"
}
