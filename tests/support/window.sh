# Drives the real window, on an X server of its own, with real key presses. It follows common.sh.

wait_for() {
    for _ in $(seq ${SOOTLIGHT_TEST_PATIENCE:-4000}); do
        "$@" >/dev/null 2>&1 && return
        sleep 0.03
    done
    die "timed out on: $*: $(cat err)"
}

Xvfb -displayfd 3 -screen 0 1280x720x24 -nolisten tcp -noreset 3>display 2>xvfb.log &
wait_for test -s display
export DISPLAY=:$(cat display)

titled() {
    xdotool search --name "^Sootlight - $1( \(.*\))?\$"
}

# start TITLE ARGUMENT...
start() {
    "$sootlight" "${@:2}" --draw "${SOOTLIGHT_TEST_DRAW:-auto}" >"$scratch/out" 2>"$scratch/err" &
    program=$!
    heard=0
    wait_for titled "$1"
    window=$(titled "$1")
    wait_for xdotool windowfocus --sync "$window"
    state_hash
}

quit() {
    xdotool key Escape
    wait "$program" || die "the window ended with status $?: $(cat err)"
}

press() {
    xdotool key "$@"
}

# enter KEY TEXT: opens a prompt with the key, and answers it.
enter() {
    press "$1"
    xdotool type --delay 2 -- "$2"
    press Return
}

has_said() {
    tail -n "+$((heard + 1))" "$scratch/err" | grep -qE -- "$1"
}

# Waits until the window prints a line that matches, after the last such, and leaves it in `said`.
hear() {
    wait_for has_said "$1"
    said=$(tail -n "+$((heard + 1))" "$scratch/err" | grep -nE -- "$1" | sed -n 1p)
    heard=$((heard + ${said%%:*}))
    said=${said#*:}
}

# These two leave their result in `said`, once the window has handled all the keys before them.
screenshot() {
    press F12
    hear '^Saved sootlight-'
    said=${said#Saved }
}

state_hash() {
    press ctrl+43 # H, on any layout.
    hear ' hash '
    said=${said##* }
}
