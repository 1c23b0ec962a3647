# The real window: editing, seeking, saving and reloading.
. "$(dirname "$0")/common.sh"
. "$source_folder/tests/support/window.sh"

# expect_hash TIME ARGUMENT...: the window, sent to that time, has the state that `sim` has there.
expect_hash() {
    enter ctrl+g "$1"
    state_hash
    [ "$said" = "$("$sootlight" sim --time "$@" --json | jq -r .hash)" ] || die "not the state of: $*"
}

# set_value SEARCH VALUE
set_value() {
    enter ctrl+f "$1"
    enter Return "$2"
}

printf '# Mine\r\nformat = 1\r\n[particles sparks]\r\nrate = 100  # a second\r\nlife = 2\r\nspeed = 3\r\n' >jet.soot
printf 'format = 1\n[camera]\n[object ground]\n[place jet]\neffect = jet.soot\n' >yard.scene
cp jet.soot original.soot

start yard yard.scene --size 320x200
for time in 5 1 3; do
    expect_hash "$time" yard.scene
done
press bracketleft comma comma period
state_hash
[ "$said" = "$("$sootlight" sim yard.scene --time 1.98 --json | jq -r .hash)" ] || die "stepping back"

enter ctrl+g 1000000
screenshot
press Escape
hear '^Stopped at'

# Tweak, undo, save, reopen.
press Right Right ctrl+z Down Right BackSpace
set_value temperature 900
press ctrl+z ctrl+z ctrl+y
set_value spread 25
enter ctrl+f 'size over'
press ctrl+n Right
changes=(--set sparks.rate=110 --set sparks.spread=25 --set 'sparks.size_over_life=0:1, 1:1.1')
expect_hash 2 yard.scene "${changes[@]}"
tweaked=$said
press ctrl+s
hear '^Saved jet.soot$'
quit
[ ! -s out ] || die "saved changes were printed: $(cat out)"
sed 's/= 100/= 110/' original.soot >expected.soot
printf 'spread = 25\r\nsize_over_life = 0:1, 1:1.1\r\n' >>expected.soot
cmp jet.soot expected.soot || die "the file became: $(cat jet.soot)"

start yard yard.scene --size 320x200
expect_hash 2 yard.scene
[ "$said" = "$tweaked" ] || die "the reopened file runs differently"

# A typo leaves the last good version running, and saving over it asks first.
set_value drag 2
press Tab
expect_hash 2 yard.scene --set sparks.drag=2
before_typo=$said
screenshot
unharmed=$said
sed -i 's/^life/lfie/' jet.soot
hear "^jet.soot:5: unknown key 'lfie'; did you mean 'life'"
state_hash
[ "$said" = "$before_typo" ] || die "a typo changed what runs"
screenshot
! cmp -s "$unharmed" "$said" || die "the error is not on screen"
press ctrl+s
hear 'jet.soot was edited outside'
press Escape

sed -i 's/^lfie = 2/life = 1/' jet.soot
hear '^Reloaded jet.soot'
grep -q 'life = 1' jet.soot && ! grep -q drag jet.soot || die "a save that was called off took place"
expect_hash 2 yard.scene --set sparks.drag=2

# A sprite that is named before it exists, and then changes.
printf 'texture = dot.png\r\n' >>jet.soot
hear "cannot read 'dot.png'"
cp "$source_folder/assets/sprites/star.png" new.png && mv new.png dot.png
hear '^Reloaded'
state_hash
screenshot
starry=$said
cp "$source_folder/assets/sprites/square.png" new.png && mv new.png dot.png
hear '^Reloaded dot.png'
state_hash
screenshot
! cmp -s "$starry" "$said" || die "the new sprite is not drawn"

# A limit on the size of files stands in for a full disk. The scene's file would fit.
printf '#%0100000d\r\n' 0 >>jet.soot
hear '^Reloaded jet.soot'
press v
cat jet.soot yard.scene >whole
prlimit --pid "$program" --fsize=50000:
press ctrl+s
hear "^Not saved.*cannot write 'jet.soot'"
enter ctrl+shift+s gone/copy
hear "^Not saved.*cannot write 'gone/copy.soot'"
press Escape
cat jet.soot yard.scene | cmp - whole || die "a failed save harmed a file"
[ -z "$(find . -name '*.part')" ] || die "a temporary file was left"
expect_hash 2 yard.scene --set sparks.drag=2 --set 'world.wind=0.5 0 0'
prlimit --pid "$program" --fsize=unlimited:
press ctrl+s
hear '^Saved jet.soot and yard.scene'
expect_hash 2 yard.scene

# A built-in scene is copied, and replaces a file of its name only when told to.
echo unrelated >classic.soot
press 0 space Left ctrl+s
hear '^classic.soot exists already'
[ "$(cat classic.soot)" = unrelated ] || die "an unrelated file was overwritten"
press Return
hear "^Saved classic.soot and classic.scene in $(pwd -P)/"
wait_for xdotool search --name '^Sootlight - classic \(/.*/classic.scene\)$'
quit
expect 0 '^count.value +0.9 ' params classic.scene

# With a split, the edited side runs as it would alone, and the other differs from it.
start yard yard.scene --size 320x200 --split sparks.gravity=0
expect_hash 1 yard.scene --set sparks.gravity=0
quit
expect 1 "^--split sparks.gravty=0: .*did you mean 'sparks.gravity'" run yard.scene --split sparks.gravty=0
