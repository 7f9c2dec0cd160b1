# shellcheck shell=bash disable=SC2154
# A GM's evening with an installed Shipyard, the same on every system. It uses keys and commands
# only, and knows nothing of the file formats. It needs root.sh and screen.sh, and from the caller:
#   shipyard, shipyard_cli   functions that run the programs as the GM, in the GM's home folder
#   $home                    that folder, in the root
#   $samples                 the installed ships/battles folder, as those programs would name it

SAMPLE=zerospace-first-contact.toml
BATTLE="First contact.*Shipyard"
START_PAGE=" Shipyard$"

start() {
    shipyard "$@" </dev/null 2>&1 | cat >>"$proof/app.log" &
}

# at TITLE: the main window, once it is called that.
at() {
    await "a window called $1" is_called "$1"
    main=$window
    focus "$main"
}

programs() {
    pgrep --ns "$keeper" --nslist pid "$@"
}

has_ended() {
    ! programs --full 'shipyard(\.exe)?( |"|$)'
}

# If a bot has acted since the battle was saved, the app asks, and Enter saves it again.
quit() {
    focus "$main"
    xdotool key ctrl+q
    sleep 3
    no_windows || xdotool key Return
    await "the app to quit" has_ended
}

crash() {
    sleep 2 # an autosave may be a second behind
    "${entering[@]}" bash -c "kill -KILL $(xdotool getwindowpid "$main")"
    await "the killed app and its workers to end" has_ended
    await "its windows to go" no_windows
}

# play COUNT: presses Enter, and lets the bots act. The dice may end a battle in five presses.
play() {
    focus "$main"
    for _ in $(seq "$1"); do
        xdotool key Return
        sleep 4
    done
}

# Sets $file to the GM's file of that name.
has_file() {
    file=$(find "$root$home" -type f -name "$1" -path '*/Documents/*' -print -quit) && [ -s "$file" ]
}

save_as() {
    opens "the dialog that saves $1" ctrl+s
    xdotool key Home shift+End type "$1"
    closes "$window" Return
    await "$1" has_file "$1"
}

differs() {
    ! cmp --silent "$1" "$2"
}

# saves_progress FILE: Ctrl+S changes it, and it is still a battle.
saves_progress() {
    cp "$1" "$proof/before.toml"
    focus "$main"
    xdotool key ctrl+s
    await "the battle to be saved with what was played" differs "$1" "$proof/before.toml"
    shipyard_cli pack "${1#"$root$home/"}" -o saved.pdf | cat >/dev/null || fail "$1 does not open"
}

pdf_mentions() {
    pdftotext "$1" - | grep -i "$2" >/dev/null
}

use_commands() {
    shipyard_cli forecast "$samples/$SAMPLE" --runs 20 --workers 2 --json |
        grep '"runs": 20' >/dev/null || fail "the command gave no forecast"
    shipyard_cli sheet Frigate -o sheet.pdf | cat >/dev/null
    pdf_mentions "$root$home/sheet.pdf" Frigate || fail "the sheet has no text"
    cp "$root$home/sheet.pdf" "$proof"
    say "The command line forecasts and prints."
}

# With the app at its start page. COMMAND... opens a file, as the desktop would.
open_sample() {
    local first=$main
    "$@" "$samples/$SAMPLE" </dev/null 2>&1 | cat >>"$proof/app.log" &
    at "$BATTLE"
    [ "$(windows)" = "$first" ] || fail "the file did not open in the window that was there"
    look sample
    say "A file opens in the running window."
}

# With the sample open. Sets $battle to the file that it is saved in, and quits.
play_sample() {
    local before
    before=$(windows)
    xdotool key F6
    await "the forecast's workers" programs --full -- --multiprocessing-fork
    await "the forecast" is_new "$before"
    sleep 15
    look forecast
    closes "$window" Escape

    play 1
    look begun

    opens "the players' screen" F5
    sleep 2
    look players-screen
    wmctrl -i -c "$window"
    await "the players' screen to close" is_gone "$window"

    focus "$main"
    opens "the table pack" ctrl+p
    local pack=$window
    sleep 5
    save_as pack.pdf
    pdf_mentions "$file" "First contact" || fail "the table pack has no text"
    cp "$file" "$proof"
    look pack
    closes "$pack" Escape

    focus "$main"
    save_as evening.toml
    battle=$file
    quit
    say "It forecasts in workers, puts up the players' screen, and saves a PDF and a battle."
}

play_on_and_crash() {
    start "${battle#"$root$home/"}"
    at "$BATTLE"
    look reopened
    play 2
    look turn
    crash
}

recover() {
    start
    at "$START_PAGE"
    sleep 2
    look offered-back
    xdotool key Return
    at "$BATTLE"
    look recovered
    saves_progress "$battle"
    quit
    say "It recovers the turn that was played before it was killed."
}

met_no_error() {
    ! grep -r Traceback --include='*.log' "$proof/app.log" "$root$home" || fail "the app met an error"
}

listing() {
    find "$1" -type f -printf '%p %s %T@\n' | sort
}
