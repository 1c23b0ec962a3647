# The window of a Windows build, under wine: as by a double click, on a scaled display; saving and
# reloading. Usage: window.sh PROGRAM REFERENCE
reference=$2
. "$(dirname "$0")/../shell/common.sh" "$1" "$(cd "$(dirname "$0")/../.." && pwd)"
. "$source_folder/tests/support/window.sh"

# Its processes keep the display that they started with.
wineserver --kill --wait || true
trap 'wineserver --kill; kill $(jobs -p) 2>/dev/null || true; rm -rf "$scratch"' EXIT

start explosion --size 320x200
first=$said
plays() {
    state_hash
    [ "$said" != "$first" ]
}
wait_for plays
quit

mkdir 'Zoë 火'
printf 'format = 1\r\n[particles sparks]\r\nrate = 100\r\nlife = 2\r\nspeed = 3\r\n' >'Zoë 火/jet é.soot'
wine reg add 'HKCU\Control Panel\Desktop' /v LogPixels /t REG_DWORD /d 192 /f >/dev/null
start 'jet é' "$(cygpath -w "$PWD/Zoë 火/jet é.soot")" --size 480x320
wine reg delete 'HKCU\Control Panel\Desktop' /v LogPixels /f >/dev/null
screenshot
[ "$(png_size "$said")" = 960x640 ] || die "at 200%, the picture is $(png_size "$said")"

press Right ctrl+s
hear '^Saved .*jet é.soot$'
grep -q $'^rate = 110\r$' 'Zoë 火/jet é.soot' || die "it saved: $(cat Zoë*/*)"

sed -i 's/life = 2/life = 1/' 'Zoë 火/jet é.soot'
hear '^Reloaded .*jet é.soot'
enter ctrl+g 2
state_hash
[ "$said" = "$("$reference" sim 'Zoë 火/jet é.soot' --time 2 --json | jq -r .hash)" ] || die "another hash"
quit
