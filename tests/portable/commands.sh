# The commands, on any system, with paths as its users write them.
# Usage: commands.sh PROGRAM [REFERENCE]. The reference is another build, which must agree with it.
reference=${2:-}
. "$(dirname "$0")/../shell/common.sh" "$1" "$(cd "$(dirname "$0")/../.." && pwd)"

# Windows gets a drive letter and backslashes.
if command -v cygpath >/dev/null; then
    native() { cygpath -w "$1"; }
    slash='\'
else
    native() { echo "$1"; }
    slash=/
fi

folder="Zoë's 火 effects"
mkdir -p "$folder/mes pièces"
whole=$(native "$PWD/$folder")

expect 0 '^sootlight [0-9]' --version
expect 0 '^explosion ' list
expect 2 "did you mean 'render'" rendre

# ---- Files that name files
expect 0 'feu' new "$whole${slash}feu" --from torch
[ -s "$folder/feu.scene" ] || die "new made: $(ls -R)"
cp "$source_folder/assets/sprites/puff.png" "$folder/mes pièces/étoile.png"
cd "$folder/mes pièces"
printf 'mtllib métal.mtl\nusemtl red\nv -9 1 -9\nv 9 1 -9\nv 0 1 9\nf 1 2 3\n' >étagère.obj
printf 'newmtl red\nKd 1 0 0\n' >métal.mtl
printf '\0\0\0\0%.0s' {1..3} >données.bin
printf '\0\0\200\77\0\0\0\0\0\0\0\0\0\0\0\0\0\0\200\77\0\0\0\0' >>données.bin
cat >三角.gltf <<'END'
{"asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
 "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
 "buffers": [{"uri": "donn%C3%A9es.bin", "byteLength": 36}], "bufferViews": [{"buffer": 0, "byteLength": 36}],
 "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}]}
END
printf '%s\r\n' 'format = 1' '[particles drops]' 'burst = 50' 'life = 9' 'position = 0 2 0' 'size = 0.3' \
    'collide = on' 'bounce = 0' 'texture = étoile.png' >pluie.soot
cd ../..
cat >"$folder/cour.scene" <<'END'
format = 1
[object shelf]
shape = mesh
file  = mes pièces\étagère.obj
[object flag]
shape = mesh
file  = mes pièces/三角.gltf
[place rain]
effect = mes pièces\pluie.soot
END
scene=$whole${slash}cour.scene
expect 0 '' check "$scene" "$folder${slash}feu.scene"
[ ! -s err ] || die "check complained: $(cat err)"
expect 0 'drops' sim "$scene" --time 3 --dump "$whole${slash}état.csv"
awk -F, 'NR == 1 { for (i = 1; i <= NF; i++) if ($i == "y") y = i } NR > 1 && $y > 0.99 { held++ } END { exit held != 50 }' \
    "$folder/état.csv" || die "the shelf did not hold the drops: $(head -n 3 "$folder/état.csv")"
expect 1 'pièces/absent.soot' sim "$whole${slash}mes pièces${slash}absent.soot" --time 1

# ---- What it writes
small=(--size 64x48 --draw cpu)
for _ in new replaced; do
    "$sootlight" render "$scene" --time 1 "${small[@]}" -o "$whole${slash}vue ☃.png"
    [ "$(png_size "$folder/vue ☃.png")" = 64x48 ] || die "no picture"
done
"$sootlight" render "$scene" --to 0.1 --fps 20 "${small[@]}" -o "$whole${slash}défilé${slash}%02d.png"
[ -s "$folder/défilé/01.png" ] || die "no frames"
"$sootlight" bake muzzle --draw cpu --grid 2x2 --size 64x64 -o "$whole${slash}planche é.png"
[ -s "$folder/planche é.json" ] || die "no sheet: $(ls "$folder")"
"$sootlight" render "$scene" --to 0.1 --fps 20 "${small[@]}" -o "$whole${slash}mon \$film & 火.mp4"
[ -s "$folder/mon \$film & 火.mp4" ] || die "no video"
expect 0 'cour' bench "$scene" "${small[@]}" --frames 2 --runs 1 --json "$whole${slash}mesuré.json"
expect 0 'cour' compare "$whole${slash}mesuré.json" "$folder/mesuré.json"
[ -z "$(find . -name '*.part*' -o -name '*.tmp*')" ] || die "something was left behind: $(ls -AR)"

# ---- One result everywhere
[ -n "$reference" ] || exit 0
for name in $("$reference" list | cut -d ' ' -f 1); do
    hash=$("$reference" sim "$name" --time 0.5 --json | jq -r .hash)
    expect 0 "$hash" sim "$name" --time 0.5 --json
done
for name in fire hair; do
    "$sootlight" render $name --time 1 "${small[@]}" -o ours.png
    "$reference" render $name --time 1 "${small[@]}" -o theirs.png
    cmp ours.png theirs.png
done
