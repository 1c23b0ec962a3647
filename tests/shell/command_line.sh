# Every command, as a script would use it.
. "$(dirname "$0")/common.sh"

printf 'format = 1\n[particles sparks]\nrate = 100\nlife = 2\nspeed = 3\nspread = 20\n' >good.soot
printf 'format = 1\n[particles sparks]\nlfie = 2\n' >bad.soot

expect 0 '^sootlight [0-9]+\.[0-9]+\.[0-9]+$' --version
expect 0 'bench' --help
expect 0 '--warmup' bench --help
expect 0 '^explosion ' list
expect 0 '^sparks\.drag +0\.5 +1/s +0\.\.10000 ' params good.soot --set sparks.drag=0.5
expect 0 'good.soot: ok' check good.soot "$source_folder"/assets/*.s[co]*
expect 1 "^bad.soot:3: unknown key 'lfie'; did you mean 'life'\?$" check good.soot bad.soot
expect 1 "cannot read 'gone.scene'" check gone.scene
expect 1 "unknown scene 'fier'; did you mean 'fire'" sim fier --time 1
expect 1 "did you mean 'sparks.drag'" sim good.soot --time 1 --set sparks.darg=1
expect 1 'outside the limits' sim good.soot --time 1 --set sparks.life=-1
expect 1 'no display.*' fire
grep -q 'sootlight render' err && grep -q 'sootlight bench' err || die "no pointer to other commands"
printf 'format = 1\n[wrold]\n' >typo.scene
expect 1 "^typo.scene:2: .*did you mean 'world'" check typo.scene
printf '[panel]\nfirst = world.wind, sparks.rate, sparks.lfie\n' | cat good.soot - >featured.soot
expect 1 "^featured.soot:8: unknown parameter 'sparks.lfie'; did you mean 'sparks.life'" check featured.soot

mkdir elsewhere
expect 0 '^Saved mine.soot and mine.scene' new mine --from classic
cmp mine.soot "$source_folder/assets/classic.soot" || die "the copy differs"
expect 1 'mine.soot exists already' new mine --from good.soot
expect 1 "cannot write 'gone/mine.soot'" new gone/mine
expect 1 "unknown scene 'fier'" new other --from fier
expect 2 'something is missing' new
cp "$source_folder/assets/sprites/dot.png" .
expect 0 . new 'elsewhere/my #1' --from good.soot --set sparks.texture=dot.png
expect 0 'ok$' check 'elsewhere/my #1.scene'

expect 2 "did you mean 'render'" rendr
expect 2 "did you mean '--time'" sim good.soot --tme 1
expect 2 'needs --time' sim good.soot
expect 2 'needs a number' sim good.soot --time -1
expect 2 'from 0.5 to 4,' run --panel-scale 0.3
expect 2 'from 0 to 2147483647,' sim good.soot --time 1 --seed -1
expect 2 'needs a size' render good.soot --time 1 --size 0x9 -o a.png
expect 2 'PATH=VALUE' sim good.soot --time 1 --set sparks.drag
expect 2 'does not apply' list --time 1

expect 0 . sim good.soot --time 3 --json --dump dump.csv
jq -e '.time == 3 and .steps == 180 and (.hash | test("^[0-9a-f]{16}$")) and
       .layers == [{name: "sparks", alive: 200, born: 300, dropped: 0}]' out >/dev/null || die "$(cat out)"
hash=$(jq -r .hash out)
[ "$(wc -l <dump.csv)" = 201 ] || die "the dump has the wrong number of rows"
grep -q '^layer,id,x,y,z,vx,vy,vz,age,life,size,temperature' dump.csv || die "the dump's header"
expect 0 "$hash" sim good.soot --time 3 --simd scalar --threads 3
expect 0 . sim good.soot --time 3 --seed 2
! grep -q "$hash" out || die "the seed changes nothing"
expect 0 . new hot --from good.soot --set sparks.temperature=900
expect 0 "$hash" sim hot.soot --time 3 --set sparks.temperature=air
expect 0 . sim hair --time 0 --dump hair.csv
grep -qE '^hair,[0-9]+,([^,]+,){6},,,,1,1,,,$' hair.csv || die "the hair's dump"

"$sootlight" render good.soot --time 1 --size 101x57 -o 'a b%d.png'
[ "$(png_size 'a b%d.png')" = 101x57 ] || die "the picture's size"
"$sootlight" render good.soot --time 1 --size 101x57 --threads 1 -o again.png
cmp 'a b%d.png' again.png || die "two pictures of one moment differ"
expect 1 'cannot write' render good.soot --time 1 -o gone/a.png
expect 1 'cannot write' sim good.soot --time 1 --dump /dev/full
echo earlier >log
"$sootlight" sim good.soot --time 1 --dump /dev/stdout >>log
[ "$(head -n 1 log)" = earlier ] && grep -q '^layer,id' log || die "a dump to a redirected stream"
printf 'format = 1\n[object a]\nfile = a.obj\n' >shapeless.scene
expect 0 'with 1 warning' check shapeless.scene
grep -q 'shapeless.scene:3: warning: .*shape = mesh' err || die "no warning of the idle file"

# Two seconds of warm-up and 60 frames end at the state that `sim` gave for three.
expect 0 '^good +200 ' bench good.soot --frames 60 --runs 2 --size 64x64 --json report.json --csv frames.csv
jq -e --arg hash "$hash" '.format == 1 and (.machine | has("cpu") and has("threads") and has("simd")
       and has("renderer") and has("software_renderer")) and (.scenes[0] | .hash == $hash and
       .frames == 60 and .particles == 200 and (.fps * .frame_ms.mean - 1000 | fabs) < 0.01 and
       (.stages_ms | keys) == ["draw", "prepare", "present", "simulate", "upload"] and
       ((.stages_ms | add) - .frame_ms.mean | fabs) < 0.001 and .stages_ms.draw > 0 and
       .frame_ms.median <= .frame_ms.p99)' report.json >/dev/null || die "$(cat report.json)"
[ "$(wc -l <frames.csv)" = 121 ] || die "the CSV has the wrong number of rows"
expect 0 . bench good.soot --frames 60 --no-render --json report.json
jq -e --arg hash "$hash" '.scenes[0] | .hash == $hash and .stages_ms.draw == 0' report.json >/dev/null

# Only Mesa can be told to be older than it is.
expect 0 . bench good.soot --size 32x32 --frames 1 --runs 1 --warmup 0.5 --draw gl
if grep -q Mesa out; then
    MESA_GL_VERSION_OVERRIDE=2.1 expect 1 'needs OpenGL 3.3' render good.soot --time 0 --draw gl -o old.png

    # Left to itself, it then draws on the processor.
    MESA_GL_VERSION_OVERRIDE=2.1 "$sootlight" render good.soot --time 0.5 --size 64x36 -o old.png
    "$sootlight" render good.soot --time 0.5 --size 64x36 --draw cpu -o own.png
    cmp old.png own.png || die "without OpenGL 3.3, the processor did not draw"
fi

"$sootlight" params --markdown | cmp - "$source_folder/docs/parameters.md" ||
    die "docs/parameters.md is stale; run scripts/docs"
[ -z "$(find . -name '*.part')" ] || die "a temporary file was left"
