# The real window: scenes, keys, the camera and the mouse.
. "$(dirname "$0")/common.sh"
. "$source_folder/tests/support/window.sh"

looks_like() {
    screenshot
    cmp -s "$1" "$said"
}

looks_unlike() {
    ! looks_like "$1"
}

start explosion --size 160x100
for scene in 2:fire 3:smoke 4:flares 5:hair 6:cabin 7:engine 8:screen 9:blast 0:classic Next:fountain 1:explosion Next:fire Prior:explosion; do
    press "${scene%:*}"
    wait_for titled "${scene#*:}"
done
quit
[ ! -s out ] || die "changes were printed, though none was made: $(cat out)"

printf 'format = 1\n[particles sparks]\nrate = 1000\nlife = 2\nspeed = 3\nspread = 20\n' >jet.soot
start jet jet.soot --size 480x320
press space Right Right shift+Left Down Right v v shift+g t shift+j n ctrl+m
quit
expected="--set sparks.rate=1198 --set sparks.life=2.2 --set sparks.temperature=343"
expected+=" --set 'sparks.color=#e6ffffff' --set sparks.texture=builtin:sprites/puff.png"
expected+=" --set 'world.gravity=0 -8.829 0' --set 'world.wind=1 0 0'"
[ "$(cat out)" = "$expected" ] || die "the changes were printed as: $(cat out)"
eval "\"\$sootlight\" sim jet.soot --time 0.1 $(cat out)" >/dev/null

start jet jet.soot --size 320x200 --quality low
press space r Tab period period period period period period
screenshot
first=$said
press r period period period period period
looks_unlike "$first" || die "five steps look like six"
press period
looks_like "$first" || die "a restart did not repeat the run"

for key in ctrl+m ctrl+1 ctrl+2 ctrl+3 ctrl+4 ctrl+5 ctrl+6 Tab F7; do
    press "$key"
    state_hash
    looks_unlike "$first" || die "$key shows nothing"
    press "$key"
    looks_like "$first" || die "$key does not switch off again"
done

xdotool mousemove --window "$window" 200 100 mousedown 1 mousemove_relative 30 10 mouseup 1
looks_unlike "$first" || die "dragging did not orbit"
press c
looks_like "$first" || die "the camera did not go back"
xdotool keydown w
wait_for looks_unlike "$first"
xdotool keyup w

has_size() {
    screenshot
    [ "$(png_size "$said")" = "$1" ]
}
xdotool windowsize --sync "$window" 400 225
wait_for has_size 400x225

if command -v ffprobe >/dev/null; then
    press F9 space
    state_hash
    press F9
    hear '^Saved .*mp4'
    [ "$(ffprobe -v error -show_entries stream=width,height,r_frame_rate -of csv=p=0 "${said#Saved }")" = 400,224,30/1 ] ||
        die "the clip's size or rate"
fi
quit

# The door covers the view until the scene's own key opens it, or it is dragged away.
printf 'format = 1\n[camera]\n[stage]\nclouds = 0\n[trigger open]\nkey = O\n[object door]\nshape = box\n' >door.scene
printf 'extent = 9 9 1\nposition_keys = 0: 0 0 0, 0.03: 99 0 0\ntrigger = open\ndraggable = on\n' >>door.scene
start door door.scene --size 160x100 --quality low
press Tab space r
screenshot
closed=$said
press o period period
looks_unlike "$closed" || die "the key did not open the door"
press o period period period
looks_like "$closed" || die "the key did not close the door"
xdotool mousemove --window "$window" 80 60 mousedown 1 mousemove_relative 30 0 mouseup 1
looks_like "$closed" || die "dragging the door turned the camera"
press period period
looks_unlike "$closed" || die "the door did not follow the mouse"
quit

# Keys go by position, and Ctrl with a letter by its name. Each layout gives the code of its Z.
for layout in fr:25 de:29 ru:52; do
    setxkbmap "${layout%:*}"
    start jet jet.soot --size 160x100
    press 55 55 "ctrl+${layout#*:}" 19 # V twice, undo, and the digit 0.
    wait_for titled classic
    quit
    [ "$(cat out)" = "--set 'world.wind=0.5 0 0'" ] || die "with $layout, the keys gave: $(cat out)"
done

expect 0 '^jet ' bench jet.soot --window --frames 5 --size 200x100 --json report.json
jq -e '.scenes[0].stages_ms.present > 0' report.json >/dev/null || die "$(cat report.json)"
