# The real window, on its own X server, with real key presses.
. "$(dirname "$0")/common.sh"

wait_for() {
    for _ in $(seq 600); do
        "$@" >/dev/null 2>&1 && return
        sleep 0.1
    done
    die "timed out on: $*"
}

Xvfb -displayfd 3 -screen 0 1000x700x24 -nolisten tcp 3>display 2>xvfb.log &
wait_for test -s display
export DISPLAY=:$(cat display)

titled() {
    xdotool search --name "^Sootlight - $1\$"
}

# start TITLE ARGUMENT...
start() {
    "$sootlight" "${@:2}" >out 2>err &
    program=$!
    wait_for titled "$1"
    window=$(titled "$1")
    wait_for xdotool windowfocus --sync "$window"
}

quit() {
    xdotool key Escape
    wait "$program" || die "the window ended with status $?: $(cat err)"
}

# Prints the file's name, once the window has handled all the keys before it.
screenshot() {
    local count
    count=$(grep -c Saved err || true)
    xdotool key F12
    wait_for sh -c "[ \$(grep -c Saved err) -gt $count ]"
    sed -n 's/^Saved //p' err | tail -n 1
}

start explosion --size 480x320
for scene in 2:fire 3:smoke 4:flares 5:hair 6:cabin 7:engine 8:screen 0:classic Next:fountain 1:explosion Next:fire Prior:explosion; do
    xdotool key "${scene%:*}"
    wait_for titled "${scene#*:}"
done
quit
[ ! -s out ] || die "changes were printed, though none was made: $(cat out)"

printf 'format = 1\n[particles sparks]\nrate = 1000\nlife = 2\nspeed = 3\nspread = 20\n' >jet.soot
start jet jet.soot --size 480x320
xdotool key Right Right shift+Left Down Down Right v v shift+g t shift+j n
quit
expected="--set sparks.rate=1198 --set sparks.start=0.1 --set sparks.temperature=343"
expected+=" --set 'sparks.color=#e6ffffff' --set sparks.texture=builtin:sprites/puff.png"
expected+=" --set 'world.gravity=0 -8.829 0' --set 'world.wind=1 0 0'"
[ "$(cat out)" = "$expected" ] || die "the changes were printed as: $(cat out)"
eval "\"\$sootlight\" sim jet.soot --time 0.1 $(cat out)" >/dev/null

start cabin cabin --size 320x200
xdotool key space Tab r
before=$(screenshot)
xdotool keydown w sleep 0.5 keyup w keydown q sleep 0.3 keyup q
sleep 4.2
! cmp -s "$before" "$(screenshot)" || die "the camera did not walk"
quit

# A message on screen would spoil the comparisons, so each picture waits for the last to fade.
still() {
    sleep 4.2
    screenshot
}

start jet jet.soot --size 480x320 --quality high
xdotool key space r Tab period period period period period period
first=$(screenshot)
xdotool key r period period period period period
! cmp -s "$first" "$(still)" || die "five steps look like six"
xdotool key period
cmp "$first" "$(still)" || die "a restart did not repeat the run"
xdotool mousemove --window "$window" 300 200 mousedown 1 mousemove_relative 30 0 mousemove_relative 30 10 mouseup 1
! cmp -s "$first" "$(still)" || die "dragging did not orbit"
xdotool key c Tab
! cmp -s "$first" "$(still)" || die "the panel is not drawn"
xdotool windowsize --sync "$window" 800 450
sleep 0.5
[ "$(png_size "$(screenshot)")" = 800x450 ] || die "the picture did not follow the window's size"
quit

# A scene's own key: the door covers the view until it is opened.
printf 'format = 1\n[camera]\n[trigger open]\nkey = O\n[object door]\nshape = box\nextent = 9 9 1\n' >door.scene
printf 'position_keys = 0: 0 0 0, 0.05: 99 0 0\ntrigger = open\n' >>door.scene
start door door.scene --size 160x100 --quality low
xdotool key Tab
closed=$(screenshot)
xdotool key o
! cmp -s "$closed" "$(still)" || die "the key did not open the door"
xdotool key o
cmp "$closed" "$(still)" || die "the key did not close the door"
quit

expect 0 '^jet ' bench jet.soot --window --frames 5 --size 200x100 --json report.json
jq -e '.scenes[0].stages_ms.present > 0' report.json >/dev/null || die "$(cat report.json)"
