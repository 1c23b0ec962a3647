# Ranges, video and sheets, as a script would make them; and every way in which writing can fail.
. "$(dirname "$0")/common.sh"

printf 'format = 1\n[particles sparks]\nrate = 200\nlife = 1\nspeed = 4\nspread = 30\ndrag = 1\n' >jet.soot
printf 'format = 1\n[particles puff]\nburst = 40\nspeed = 1\nspread = 180\ngravity = 0\nposition = 0 3 0\n' >puff.soot
small=(--size 64x48 --quality low)
sheet=(--grid 2x2 --size 64x64 --from 0.1 --fps 5)

expect 2 'must be later' render jet.soot --from 2 --to 1 -o a.mp4
expect 2 'such as frames/%04d.png' render jet.soot --to 1 -o a.png
expect 2 'such as frames/%04d.png' render jet.soot --to 1 -o a.avi
expect 2 'a video needs --from' render jet.soot --time 1 -o a.mp4
expect 2 'for one picture' render jet.soot --time 1 --to 2 -o a.png
expect 1 "--split.*did you mean 'sparks.drag'" render jet.soot --time 1 --split sparks.darg=1 -o a.png
expect 2 'ends in .png' bake puff.soot -o a.jpg
expect 2 'too small' bake puff.soot --size 16x16 -o a.png
expect 2 'not both' bake puff.soot --to 1 --fps 9 -o a.png
expect 2 'for one shot' bake puff.soot --loop --times uneven -o a.png
expect 1 'nothing to bake' bake puff.soot --set puff.burst=0 -o a.png
expect 1 "cannot write 'gone/a.png'" bake puff.soot -o gone/a.png
expect 1 "cannot write 'gone/a.mp4'" render jet.soot --to 1 -o gone/a.mp4

# A frame is the same alone, in a range and in any part of one, with impostors too.
printf 'format = 1\n[camera]\nposition = 0 9 40\n[place jets]\neffect = jet.soot\ncount = 9\nspacing = 4\n' >jets.scene
"$sootlight" render jets.scene --from 0.3 --to 0.7 --fps 25 "${small[@]}" -o whole/%03d.png
"$sootlight" render jets.scene --from 0.54 --to 0.7 --fps 25 "${small[@]}" -o part/%03d.png
"$sootlight" render jets.scene --time 0.62 "${small[@]}" -o alone.png
[ "$(echo whole/* | tr -d 'a-z/.')" = "$(echo {008..017})" ] || die "the frames: $(ls whole)"
for frame in 014 015 016 017; do
    cmp whole/$frame.png part/$frame.png || die "frame $frame depends on the range"
done
cmp whole/016.png alone.png || die "a frame differs when drawn alone"
! cmp -s whole/016.png whole/017.png || die "nothing moves"

# Below the labels, each side of a split view is what that scene gives alone.
pixels() {
    ffmpeg -v error -i "$1" -vf "crop=$2" -f rawvideo -pix_fmt rgb24 - | cksum
}
"$sootlight" render jets.scene --time 1 --size 128x96 --split world.wind=9,0,0 -o split.png
"$sootlight" render jets.scene --time 1 --size 64x96 -o calm.png
"$sootlight" render jets.scene --time 1 --size 64x96 --set world.wind=9,0,0 -o windy.png
[ "$(pixels split.png 62:64:2:32)" = "$(pixels calm.png 62:64:2:32)" ] || die "the split's left side"
[ "$(pixels split.png 62:64:66:32)" = "$(pixels windy.png 62:64:2:32)" ] || die "the split's right side"
[ "$(pixels calm.png 62:64:2:32)" != "$(pixels windy.png 62:64:2:32)" ] || die "the wind does nothing"
[ "$(pixels split.png 62:32:2:0)" != "$(pixels calm.png 62:32:2:0)" ] || die "there is no label"

# A name is only a name.
odd="-i \"a\" 'b' \$(touch hacked) %s%n:火 é+"
for clip in mp4:64x48 mp4:65x47 webm:64x48 gif:64x48; do
    size=${clip#*:} name=$odd.${clip%:*}
    "$sootlight" render jet.soot --from 0.5 --to 1.1 --fps 20 --size "$size" --quality low -o "$name"
    ffprobe -v error -count_frames -show_streams -show_format -of json "file:$name" >probe.json
    [[ $clip == gif:* ]] || jq -e '.streams[0].pix_fmt == "yuv420p"' probe.json >/dev/null || die "$clip: $(cat probe.json)"
    jq -e --arg size "${size/65x47/66x48}" '(.format.duration | tonumber - 0.6 | fabs) < 0.011 and (.streams[0] |
        "\(.width)x\(.height)" == $size and .r_frame_rate == "20/1" and .nb_read_frames == "12")' \
        probe.json >/dev/null || die "$clip: $(cat probe.json)"
done
"$sootlight" render jet.soot --to 0.1 --fps 10 "${small[@]}" -o "$odd%25d/$odd%02d.png"
[ -f "$odd%25d/${odd}00.png" ] && [ ! -e hacked ] || die "a name was interpreted"

PATH=/nonexistent "$sootlight" render jet.soot --to 1 -o none.mp4 2>err && die "no ffmpeg, and no failure"
grep -q 'apt install ffmpeg' err && [ ! -e none.mp4 ] || die "without ffmpeg: $(cat err)"

# The same seed gives the same sheet on any number of threads.
expect 0 'clipped +0\.[0-9]%' bake puff.soot "${sheet[@]}" --threads 1 -o "$odd.png"
[ ! -s err ] || die "a needless warning: $(cat err)"
jq -e --arg name "$odd.png" '.sheets.color == $name and .grid == [2, 2] and .loop == false' -- "$odd.json" >/dev/null
ffmpeg -v error -err_detect crccheck+explode -i "file:$odd.png" -f null - || die "the sheet is damaged"
expect 0 . bake puff.soot "${sheet[@]}" --threads 8 -o same.png
cmp -- "$odd.png" same.png || die "the sheet depends on the threads"
expect 0 . bake puff.soot "${sheet[@]}" --seed 2 -o other.png
! cmp -s same.png other.png || die "the seed changes nothing"
expect 0 . bake jet.soot --grid 2x2 --size 64x64 --fps 5 --width 0.3 -o cut.png
grep -q 'clipped' err && grep -q 'Try --loop' err || die "no warnings: $(cat err)"

# A disk that fills up: here, a limit of 1 KiB on any file.
mkdir kept
for name in old.mp4 old.gif 0.png; do
    echo precious >kept/$name
done
expect 0 . bake puff.soot --grid 2x2 --size 32x32 --to 1 -o kept/old.png
before=$(cksum kept/*)
fails_to_write() {
    (ulimit -f 1 && MESA_SHADER_CACHE_DISABLE=true expect 1 'cannot write' "$@")
}
fails_to_write bake puff.soot --grid 2x2 --size 128x128 --to 1 -o kept/old.png
fails_to_write render jet.soot --to 0.3 "${small[@]}" -o kept/old.mp4
fails_to_write render jet.soot --to 0.3 "${small[@]}" -o kept/%d.png

# Ctrl+C, once a terminal shows the progress.
interrupt() {
    local status=0
    : >terminal
    { until grep -q "$2.* left" terminal || [ -e ended ]; do sleep 0.05; done; printf '\003'; } |
        { env --default-signal=INT SHELL=/bin/sh script -qec "exec '$sootlight' $1" /dev/null >terminal || status=$?; echo $status >ended; } || true
    [ "$(cat ended)" = 130 ] || die "Ctrl+C in $1: status $(cat ended): $(tail -c 200 terminal)"
    rm ended
}
interrupt 'render jet.soot --to 9000 --size 64x48 -o kept/old.gif' Frame
interrupt 'bake puff.soot --grid 64x64 --to 1 --supersample 8 -o kept/old.png' Baking
[ "$(cksum kept/*)" = "$before" ] || die "a file was harmed or left: $(ls -l kept)"
[ -z "$(find . -name '*.part')" ] || die "a temporary file was left"
