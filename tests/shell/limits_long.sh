# Past a limit, every command refuses under a 2 GB cap, and names the file and the limit.
. "$(dirname "$0")/common.sh"
ulimit -v 2000000

# refused FILE PATTERN
refused() {
    expect 1 "$1.*$2" check "$1"
    expect 1 "$1.*$2" params "$1"
    expect 1 "$1.*$2" sim "$1" --time 1
    expect 1 "$1.*$2" render "$1" --time 1 -o a.png
    expect 1 "$1.*$2" bake "$1" -o a.png
    expect 1 "$1.*$2" bench "$1" --no-render
    expect 1 "$1.*$2" run "$1"
}

# write FILE TEXT
write() {
    printf "format = 1\n$2\n" >"$1"
}

little_endian() {
    for number; do
        printf "$(printf '\\x%02x' $((number & 255)) $((number >> 8 & 255)) $((number >> 16 & 255)) $((number >> 24)))"
    done
}

write large.soot '' && truncate -s 17M large.soot
refused large.soot 'limit of 16 MiB'
write layers.soot "$(printf '[particles p%d]\\n' $(seq 257))"
refused layers.soot 'limit of 256 layers'
write sections.scene "$(printf '[probe p%d]\\n' $(seq 4097))"
refused sections.scene 'limit of 4096'
write particles.soot '[particles p]\nrate = 1e8'
refused particles.soot 'limit of 20000000'
write nested.soot "[particles p0]\n$(for i in $(seq 9); do printf '[particles p%d]\\nparent = p%d\\n' "$i" $((i - 1)); done)"
refused nested.soot 'limit of 8'
write cells.soot '[air]\ncell = 0.01'
refused cells.soot 'limit of 4000000'
write gas.soot '[gas g]\ncount = 1e9'
refused gas.soot 'limit'
write hairs.soot '[hair h]\nhairs = 1e7'
refused hairs.soot 'limits, 0 to 200000'
write million.soot '[particles p]\nburst = 1e6'
write copies.scene '[place a]\neffect = million.soot\ncount = 4000'
refused copies.scene 'limit of 1536 MiB'

for value in nan inf -inf 1e999; do
    write number.soot "[particles p]\nspeed = $value"
    refused number.soot ':3: speed'
done
printf 'format = 2\n' >newer.soot
refused newer.soot 'needs a newer Sootlight'

# The files that a file names.
(printf BM && little_endian 0 0 54 40 20000 20000 $((24 << 16 | 1)) 0 0 0 0 0 0) >vast.bmp
write image.soot '[particles p]\ntexture = vast.bmp'
refused image.soot 'vast.bmp.*limit of 16384'
(printf HAIR && little_endian 70000 140000 2 1) >many.hair && truncate -s $((128 + 140000 * 12)) many.hair
write strands.soot '[hair h]\nfile = many.hair'
refused strands.soot 'many.hair.*limit of 65535'

(head -c 80 /dev/zero && little_endian 5000001) >dense.stl && truncate -s $((84 + 50 * 5000001)) dense.stl
printf 'ply\nformat binary_little_endian 1.0\nelement vertex 3\nproperty float x\nelement face 900000000\nend_header\n' >dense.ply
awk 'BEGIN { print "v 0 0 0\nv 1 0 0\nv 0 1 0"; for (i = 0; i <= 2500000; i++) print "f 1 2 3 1" }' >dense.obj
printf '{"accessors": [{"count": 900000000}], "meshes": [{"primitives": [{"indices": 0}]}]}' >dense.gltf
for mesh in dense.{stl,ply,obj,gltf}; do
    write mesh.scene "[object m]\nshape = mesh\nfile = $mesh"
    refused mesh.scene "$mesh.*(limit of 5000000|needs assimp)"
done
