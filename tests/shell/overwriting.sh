# No command replaces its inputs, an effect or a scene, or a file that it was not named.
. "$(dirname "$0")/common.sh"

cp "$source_folder/assets/sprites/dot.png" skin.png
printf 'format = 1\n[particles p]\nrate = 50\ntexture = skin.png\n' >a.soot
printf 'format = 1\n[place a]\neffect = a.soot\n[probe low]\n[probe high]\nposition = 0 5 0\n' >a.scene
cp a.soot other.soot
cp a.soot effect.txt
ln -s a.soot link.csv
echo '{"rooms": 3}' >level.json
cksum ./* >"$scratch/.before"

small=(--size 64x36)
refused='will not write over'
expect 1 "$refused" bench a.soot --no-render --runs 1 --frames 1 --json other.soot
expect 1 "$refused" bench a.soot --no-render --runs 1 --frames 1 --csv a.scene
expect 1 "$refused" sim a.soot --time 1 --dump a.soot
expect 1 "$refused" sim a.scene --time 1 --dump link.csv
expect 1 "$refused" render a.soot --time 1 "${small[@]}" -o ./skin.png
expect 1 "$refused" bake a.soot --grid 2x2 --size 32x32 -o skin.png
expect 1 "$refused" bake a.soot --grid 2x2 --size 32x32 -o level.png
echo '[gd_scene format=3]' >"$scratch/.room.tscn"
expect 1 "$refused" bake a.soot --grid 2x2 --size 32x32 --godot 2d -o "$scratch/.room.png"
rm out err
cksum ./* | diff - "$scratch/.before" || die "a file was changed or left behind"

# What a command wrote, it may write again.
for _ in 1 2; do
    "$sootlight" bake a.soot --grid 2x2 --size 32x32 -o sheet.png >/dev/null 2>&1 || die "a bake was refused"
    "$sootlight" sim a.soot --time 1 --dump dump.csv >/dev/null || die "a dump was refused"
done

# Even after a bake that left it out; but not a scene that has been edited since.
again=(bake a.soot --grid 2x2 --size 32x32 -o sheet.png)
expect 0 clipped "${again[@]}" --godot 2d --normals
expect 0 clipped "${again[@]}"
grep -q "sheet.tscn' is from an earlier bake" err || die "no word of the stale scene: $(cat err)"
jq -e '.left_over.normal == "sheet_normal.png" and .sheets.normal == null' sheet.json >/dev/null
sed -i 's/$/\r/' sheet.tscn
expect 0 clipped "${again[@]}" --godot 2d --normals
sed -i '2i [node name="Mine" type="Node" parent="."]' sheet.tscn
expect 1 'has been edited' "${again[@]}" --godot 2d
grep -q Mine sheet.tscn || die "an edit was lost"

has_part() {
    [ -n "$(find . -name '*.part')" ]
}
printf 'format = 1\n[particles p]\nburst = 2000000\n' >large.soot
for signal in TERM HUP; do
    "$sootlight" sim large.soot --time 0.02 --dump long.csv >/dev/null 2>&1 &
    until has_part; do
        kill -0 $! || die "the dump ended too soon"
    done
    kill -$signal $!
    ! wait $! || die "an interrupted dump said that it was done"
    ! has_part && [ ! -e long.csv ] || die "an interrupted dump left a file"
done

expect 0 'low' sim a.scene --time 0.1
grep -q high out || die "only one probe shows"
printf '[world]\nwind = 1 0 0\n' >>other.soot
expect 1 '^other.soot:5: .*world' check other.soot
