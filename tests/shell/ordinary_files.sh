# Files as people really save them give the clean file's result.
. "$(dirname "$0")/common.sh"

cat >clean.soot <<'END'
format = 1
# Sparks.
[particles sparks]
rate = 250.5
life = 0.5..1.25
position = 0.5 1.5 -2
speed = 3.25
spread = 20
shape = sphere
blend = additive
END
hash_of() {
    "$sootlight" sim "$1" --time 0.5 --json | jq -r .hash
}
clean=$(hash_of clean.soot)

# same WHAT: reads the file from standard input.
same() {
    cat >saved.soot
    ! cmp -s saved.soot clean.soot || die "$1: nothing was changed"
    [ "$(hash_of saved.soot)" = "$clean" ] || die "$1: read differently"
}
sed 's/$/\r/' clean.soot | same "CRLF"
tr '\n' '\r' <clean.soot | same "CR"
(printf '\xef\xbb\xbf' && cat clean.soot) | same "a byte-order mark"
(printf '\xff\xfe' && iconv -t UTF-16LE clean.soot) | same "UTF-16"
(printf '\xfe\xff' && iconv -t UTF-16BE clean.soot) | same "big-endian UTF-16"
LC_ALL=C sed 's/Sparks/\xe9tincelles \xe0 gogo/' clean.soot | same "a Latin-1 comment"
tr ' ' '\t' <clean.soot | same "tabs"
LC_ALL=C sed 's/ /\xc2\xa0/g' clean.soot | same "no-break spaces"
sed 's/^/    /' clean.soot | same "indentation"
tr a-z A-Z <clean.soot | sed 's/SPARKS]/sparks]/' | same "capitals"
sed 's/0.5 1.5 -2/0.5, 1.5, -2/' clean.soot | same "commas in a vector"
sed 's/0.5 1.5 -2/[0.5, 1.5, -2]/' clean.soot | same "brackets round a vector"
head -c -1 clean.soot | same "no last newline"

mkdir -p 'my effects/火 é+%25'
cp clean.soot 'my effects/火 é+%25/искры 1.soot'
printf 'format = 1\n[object ground]\n[place it]\neffect = %s\n' 'my effects\火 é+%25\искры 1.soot' >far.scene
[ "$(hash_of far.scene)" = "$clean" ] || die "backslashes, spaces and other scripts in a path"

for value in 'speed = 3,25' 'position = 1,5 2' 'position = 0,5 1,5 2,5' 'life = 0,5..1' 'life = 1.2..1,5' 'size_over_life = 0:1,5, 1:2' 'rate = 1,000'; do
    printf 'format = 1\n[particles p]\n%s\n' "$value" >comma.soot
    expect 1 '^comma.soot:3: .*write decimals with a point' check comma.soot
done

# The library's own tests, in a host that has chosen a locale with a decimal comma.
localedef -i de_DE -f ISO-8859-1 ./de_DE
[ "$(LOCPATH=$PWD LC_ALL=de_DE locale decimal_point)" = , ] || die "no German locale"
LOCPATH=$PWD LC_ALL=de_DE "$(dirname "$sootlight")/tests/test_text" >out 2>&1 || die "$(cat out)"
grep -q 'the decimal mark is ,' out || die "the locale was not used"
