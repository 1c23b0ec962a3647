# The standard suite, and the benchmark in a window.
. "$(dirname "$0")/common.sh"

expect 0 "suite 'standard' version [0-9]+" bench --warmup 0.2 --frames 1 --runs 2 --size 160x90 \
    --json suite.json
jq -e '[.scenes[].name] == ["cpu_bound", "fill_bound", "vertex_bound"] and .suite.version >= 1 and
    (.scenes | all(.coverage > 0 and (.runs_ms | length) == 2 and .spread >= 0))' suite.json >/dev/null ||
    die "$(cat suite.json)"

mkfifo display
Xvfb -displayfd 3 -screen 0 320x200x24 -nolisten tcp 3>display 2>xvfb.log &
read -r number <display
export DISPLAY=:$number

printf 'format = 1\n[particles sparks]\nrate = 100\nspeed = 3\nspread = 20\nsize = 0.4\n' >jet.soot
small=(jet.soot --size 96x64 --quality low --frames 2 --runs 1 --draw gl)

expect 0 . bench "${small[@]}" --json offscreen.json
expect 1 'the picture is blank' bench "${small[@]}" --window --set stage.exposure=0
LD_PRELOAD=$(dirname "$sootlight")/tests/libforced_vsync.so \
    expect 0 'capped by vsync' bench "${small[@]}" --window --json window.json

jq -es '(.[0].machine.vsync_capped | not) and .[1].machine.vsync_capped and
    (.[0].scenes[0].coverage - .[1].scenes[0].coverage | fabs) < 0.001' offscreen.json window.json \
    >/dev/null || die "$(cat offscreen.json window.json)"
expect 0 . compare window.json window.json
grep -q 'capped by vsync' err || die "compare does not warn of the cap"

expect 0 . bench "${small[@]}" --draw cpu --window --json own.json
jq -es '.[0].machine.draw == "cpu" and (.[0].scenes[0].coverage - .[1].scenes[0].coverage | fabs) < 0.005' \
    own.json offscreen.json >/dev/null || die "$(cat own.json)"
