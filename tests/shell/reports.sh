# The reports of `bench`, and what `compare` makes of them. No check here depends on a real time.
. "$(dirname "$0")/common.sh"

holds() {
    jq -e "$1" "$2" >/dev/null || die "not so in $2: $1: $(cat "$2")"
}

printf 'format = 1\n[particles sparks]\nrate = 100\nlife = 1\nspeed = 3\nspread = 20\nsize = 0.4\n' >jet.soot
unseen=(--no-render --frames 2 --runs 2)
seen=(--size 48x32 --quality low --frames 2 --runs 1)

# ---- Sweeps
expect 0 '^jet sparks.rate=400 +4\.00 ' bench jet.soot "${unseen[@]}" --set sparks.rate=7 \
    --sweep 'sparks.rate=100, 200,400' --json sweep.json --csv sweep.csv
holds '[.scenes[] | [.sweep, .particles]] ==
    [["sparks.rate=100", 100], ["sparks.rate=200", 200], ["sparks.rate=400", 400]]' sweep.json
[ "$(grep -c ',sparks.rate=200$' sweep.csv)" = 4 ] || die "the sweep in the CSV"
expect 0 'wind=\(1, 0, 0\)' bench jet.soot "${unseen[@]}" --sweep 'world.wind=0 0 0,(1, 0, 0)'
expect 0 'threads=3' bench jet.soot "${unseen[@]}" --sweep threads=1,3 --json threads.json
holds '.scenes[0].hash == .scenes[1].hash' threads.json

expect 2 'an empty value' bench jet.soot --sweep sparks.rate=1,,2
expect 2 '^sootlight: --sweep has an empty value' bench --sweep sparks.rate=1,
expect 2 'whole numbers from 1' bench jet.soot --sweep threads=1,0
expect 2 'only once' bench jet.soot --sweep sparks.rate=1 --sweep sparks.life=1
expect 1 "did you mean 'sparks.rate'" bench jet.soot --sweep sparks.rtae=1,2
expect 1 'outside the limits' bench jet.soot --sweep sparks.life=1,-1

# ---- A run must draw what it times
expect 1 '^jet: the picture is blank' bench jet.soot "${seen[@]}" --set stage.exposure=0 --json blank.json
expect 1 'none of the live particles shows' bench jet.soot "${seen[@]}" --set 'sparks.color=1 1 1 0'
[ ! -e blank.json ] || die "a failed run wrote a report"

# Under another name, Mesa's software renderer is trusted with timer queries.
force_gl_renderer=Disguised expect 0 . bench jet.soot "${seen[@]}" --json timers.json
holds '.machine.renderer != "Disguised" or (.scenes[0].gpu_ms > 0 and (.machine.software_renderer | not))' \
    timers.json
holds '.machine.draw == "gl"' timers.json

# ---- Who drew
for draw in gl cpu; do
    expect 0 . bench jet.soot "${seen[@]}" --draw $draw --json $draw.json
    holds ".machine.draw == \"$draw\"" $draw.json
done
jq '.scenes[0].frame_ms.mean *= 1000' gl.json >slow_gl.json
jq 'del(.machine.draw)' slow_gl.json >released.json
expect 0 'Drawn by: gl -> cpu' compare slow_gl.json cpu.json
expect 0 'Drawn by: gl -> cpu' compare released.json cpu.json
expect 2 'auto|gl|cpu' bench jet.soot --draw vulkan

# ---- Names stay text
hostile=('<b onclick="x">&.soot' '=1+1.soot' ' @a;=b,c.soot' $'caf\xe9\n.soot')
for name in "${hostile[@]}"; do cp jet.soot "$name"; done
expect 0 . bench "${hostile[@]}" "${seen[@]}" --draw gl --html page.html --csv names.csv --json names.json

holds '[.scenes[].name] == ["<b onclick=\"x\">&", "=1+1", " @a;=b,c", "caf??"]' names.json
holds '(.scenes | all(.coverage > 0)) and (.machine.build | test("GCC|Clang"))' names.json
if grep -q llvmpipe names.json; then
    holds '.machine.software_renderer and .scenes[0].gpu_ms == null' names.json
    grep -q 'software rendering' out && grep -q 'Software rendering' page.html || die "no warning"
fi

! grep -qE '(^|[,;])"? *[=+@-]' names.csv || die "a formula in: $(cat names.csv)"
[ "$(wc -l <names.csv)" = 9 ] || die "a name broke a row"

grep -q '&#60;b onclick=&#34;x&#34;&#62;&#38;' page.html || die "the name is not on the page"
! grep -qE '<b on|<script|href=|url\(|src="[^d]' page.html || die "the page has markup or links"
[ "$(grep -c '<polyline' page.html) $(grep -c '<img' page.html)" = "4 4" ] || die "the page's figures"
grep -m 1 '<img' page.html | sed 's/.*base64,//; s/">//' | base64 -d >thumbnail.png
[ "$(png_size thumbnail.png)" = 48x32 ] || die "the thumbnail"

# ---- compare
# timed NAME RUNS_OF_SCENE...: the sweep's report, with these times.
timed() {
    jq --argjson runs "[$2, $3, $4]" '.scenes |= [to_entries[] | $runs[.key] as $ms | .value |
        .runs_ms = $ms | .frame_ms.mean = ($ms | add / length)]' sweep.json >"$1.json"
}
steady='[9.9, 10, 10.1, 10, 10]'
timed base "$steady" "$steady" "$steady"
timed slow "$steady" '[11.9, 12, 12.1, 12, 12]' "$steady"
timed noisy "$steady" '[7, 17, 12, 9, 15]' "$steady"
timed fast '[5, 5]' '[2.5, 2.5]' '[10, 10]'
timed lone '[10]' '[11]' '[10]'
timed lone_slow '[10]' '[20]' '[10]'

expect 0 '^geometric mean +1\.000 .* same' compare base.json base.json
expect 3 'Regression: 1 of 3' compare base.json slow.json
grep -qE 'rate=200 .* 1\.200 +1\.188 to 1\.212 +slower' out || die "$(cat out)"
expect 0 . compare base.json slow.json --threshold 25
expect 0 'rate=200 .* 1\.200 .* within noise' compare base.json noisy.json
expect 0 '^geometric mean +0\.500 .* faster' compare base.json fast.json
expect 0 'within noise' compare base.json lone.json
expect 3 'one run' compare base.json lone_slow.json

# edited STATUS PATTERN FILTER
edited() {
    jq "$3" base.json >edited.json
    expect "$1" "$2" compare base.json edited.json
}
edited 0 'Threads: [0-9]+ -> 999' '.machine.threads = 999 | .scenes |= reverse | .added_later = 1'
edited 0 'Version: .* -> 99' '.machine.version = "99" | .scenes[0].hash = "0"'
edited 1 'different work: .*particles' '.machine.version = "99" | .scenes[0].particles = 50'
edited 1 'different work: .*hash of the state' '.scenes[0].hash = "0"'
edited 1 'different work: the suite' '.suite = {name: "other", version: 1}'
edited 1 "only the first has 'jet sparks.rate=100'" 'del(.scenes[0])'
edited 1 'only the second has' '.scenes += [.scenes[0]]'
edited 1 'edited.json: format 2 is newer' '.format = 2'
edited 1 'edited.json: scene 2: frame_ms.mean must be' '.scenes[1].frame_ms.mean = 0'
edited 1 'edited.json: scene 1: each of runs_ms' '.scenes[0].runs_ms = ["fast"]'
edited 1 'edited.json: scene 1: particles must be' '.scenes[0].particles = -1'
sed 's/"particles":[^,]*/"particles": 1e999/' base.json >endless.json
expect 1 'endless.json: scene 1: particles must be' compare endless.json endless.json
edited 1 'not a report' '.scenes = []'

expect 0 . bench jet.soot "${unseen[@]}" --json jet.json
for other in --frames=3 --warmup=1 --seed=2 --size=64x64 --quality=low --set=sparks.brightness=2; do
    expect 0 . bench jet.soot "${unseen[@]}" "$other" --json other.json
    expect 1 'timed different work' compare jet.json other.json
done
expect 0 . bench jet.soot "${unseen[@]}" --runs 3 --simd scalar --threads 1 --json other.json
jq '.scenes[0].frame_ms.mean /= 1000' other.json >quick.json
expect 0 'Instruction set|^scene' compare jet.json quick.json --threshold 1000

head -n 5 base.json >short.json
expect 1 '^short.json:[56]: this is not valid JSON' compare base.json short.json
expect 1 "cannot read 'gone.json'" compare gone.json base.json
expect 2 'something is missing' compare base.json
