# The real window: making things with the keyboard alone, and the controls that the tutorial leaves out.
. "$(dirname "$0")/common.sh"
. "$source_folder/tests/support/window.sh"
. "$source_folder/tests/support/mouse.sh"

# saved_has PATTERN...: saves, and finds each among the parameters.
saved_has() {
    press ctrl+s
    hear '^Saved |no changes'
    "$sootlight" params mine.scene >saved
    for wanted in "$@"; do
        grep -qE -- "^$wanted " saved || die "no $wanted in: $(cat mine.soot mine.scene)"
    done
}

"$sootlight" new mine --from blank >/dev/null
start mine mine.scene --size 960x540 --quality low
press space
settle
lacks Add && lacks Undo && shows wind || die "the window did not open for watching: $(cat screen)"

# The keyboard.
press Insert
hear '^Added layer$'
enter ctrl+F2 spray
enter ctrl+p dots
hear '^Moved spray$'
press ctrl+u
hear '^Added spray2$'
press Delete
enter ctrl+a vortex
enter ctrl+a 'from a built'
enter Shift_L fireworks
enter Shift_L crackle
hear '^Added crackle$'
enter ctrl+f dots.shape
press shift+Return Down Return
enter ctrl+f dots.color
enter Return '#ff0000'
press ctrl+Up
saved_has 'spray.parent +dots' 'vortex.kind +vortex' 'crackle.parent +none' 'dots.shape +sphere' 'dots.color +#ff4000ff'
! grep -q spray2 mine.soot || die "Delete left the layer"

# A digit goes to the row that was just chosen, and to a vector's chosen part.
enter ctrl+f dots.rate
enter 2 5
enter ctrl+f dots.position
press Down
enter 0 .5
saved_has 'dots.rate +25' 'dots.position +0 0.5 0'

# A field has a selection and the clipboard.
enter ctrl+f dots.life
press Return ctrl+a
xdotool type '1..23'
press shift+Left ctrl+x Home Delete ctrl+v End BackSpace
enter 4 ''
saved_has 'dots.life +3..4'

# An edit made while paused shows at once.
enter ctrl+g 0.5
enter ctrl+f dots.spread
enter 6 0
state_hash
[ "$said" = "$("$sootlight" sim mine.scene --time 0.5 --set dots.spread=60 --json | jq -r .hash)" ] ||
    die "the edit was not replayed"

# Files are completed, and a mistyped path stays to be mended.
mkdir art
cp "$source_folder/assets/sprites/star.png" art/twinkle.png
enter ctrl+o art/twnkle.png
locate art/twnkle.png
press ctrl+a
xdotool type ar
press Tab
xdotool type t
press Tab Return
hear '^dots.texture = art/twinkle.png$'

# A colour's knob is taken at its very end.
click_field color
locate a inspector
drag "$(($(find_text 1.00 inspector | cut -d' ' -f1) - 25))" "$y" "$((x + 20))" "$y"
saved_has 'dots.color +#ff4000[0-4].'

# A click in the picture selects, and the handles turn and size.
enter ctrl+a box
hear '^Added box$'
locate x picture
read -r box_x box_y < <(echo "$(find_text y picture) $y" | cut -d' ' -f1,3)
click world outline
click_at "$((box_x + 4))" "$box_y"
locate box inspector
click size tools
locate y picture
drag "$x" "$y" "$x" "$((y - 59))"
click turn tools
settle
drag "$((box_x + 41))" "$((box_y - 41))" "$((box_x + 26))" "$((box_y - 56))"
saved_has 'box.extent +1 (1\.9.*|2|2\.0.*) 1' 'box.rotation +0 0 (1[5-9]|2[0-5])'

# A bar's end sets the duration.
click dots outline
drag_lane dots 10 4
saved_has 'dots.duration +4'

# An edit outside that replaces mine says so on screen until it is answered.
enter ctrl+f dots.rate
enter 7 0
state_hash
sed -i 's/= 25$/= 33/' mine.soot
hear 'Its dots.rate replaces yours'
click 'Bring mine back (Ctrl+Z)'
saved_has 'dots.rate +70'

# An export can be cancelled, and then leaves nothing. A sheet moves before it is written.
press ctrl+x
wait_for grep -q 'Frame .* of 64' screen
press Down Down
enter 2 56x256
press Up Up Return
hear '^Exported .*/mine-sheet.png$'
[ "$(png_size mine-sheet.png)" = 256x256 ] && [ -s mine-sheet.json ] || die "the sheet is not as asked"
if command -v ffprobe >/dev/null; then
    press Left Return
    wait_for grep -qE 'Frame [0-9]+ of 150' screen
    press Escape
    hear '^Cancelled'
    [ -z "$(find . -name '*.mp4*')" ] || die "a cancelled video left a file"
    press Down Down
    enter 1 60x90
    press Down Down
    enter 0 .2
    press Down Down Return
    hear '^Exported .*/mine.mp4$'
    [ "$(ffprobe -v error -show_entries stream=width,nb_frames -of csv=p=0 mine.mp4)" = 160,6 ] || die "the video is not as asked"
fi
press Escape

# The browser leads to the built-in scenes and back to recent files. A scene shows its own keys.
click Scenes
click flares
wait_for titled flares
locate 'F: salvo'
press F8
click mine.scene
wait_for titled mine
quit

# At any scale, a drag to the far end of the first row's slider gives its top value.
printf 'format = 1\n[particles sparks]\nrate = 1000\n' >jet.soot
for factor in 1 1.5 2; do
    start jet jet.soot --size 760x400 --panel-scale "$factor"
    press space
    screenshot
    [ "$(png_size "$said")" = 760x400 ] || die "the scale changed the window's size"
    locate 1000 inspector
    drag "$x" "$y" 759 "$y"
    quit
    [ "$(cat out)" = "--set sparks.rate=5000" ] || die "at scale $factor, the drag gave: $(cat out)"
done
