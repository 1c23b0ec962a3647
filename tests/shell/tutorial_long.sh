# The manual's own commands: the tutorial from start to end, and the comparisons of the split view.
. "$(dirname "$0")/common.sh"
. "$source_folder/tests/support/window.sh"
. "$source_folder/tests/support/mouse.sh"
. "$source_folder/tests/support/tutorial.sh"

after_steps() {
    press Escape
}

follow_tutorial low
[ "$(png_size firework.png)" = 1920x1080 ] && [ -s wind.png ] || die "a picture is missing"

# What the window exported is what the command draws from the saved files.
"$sootlight" render firework.scene --time 2.45 --size 1920x1080 --draw cpu -o again.png
cmp firework.png again.png || die "the export differs from the command's picture"

expect 0 'ok' check firework.scene
[ ! -s err ] || die "the result has warnings: $(cat err)"
expect 0 . params firework.scene
for wanted in 'shell.speed +10..11' 'shell.color +#ff[6-9a].40ff' 'shell.position +-[0-9.]+ 0 0' 'burst.parent +shell' \
    'burst.inherit_color +on' 'burst.texture +builtin:sprites/star.png' 'trail.parent +burst' 'flash.parent +shell' \
    'shell2.position +[0-9.]+ 0 0' 'shell2.color +#40..ffff' 'shell2.start +0.4' 'trail2.parent +burst2'; do
    grep -qE "^$wanted " out || die "no $wanted in: $(cat firework.soot)"
done

sed -nE 's/.*`sootlight (.* --split .*)` \|$/\1/p' "$source_folder/docs/editing.md" >comparisons
[ "$(wc -l <comparisons)" = 4 ] || die "the comparisons were not found"
while read -r arguments; do
    eval "sootlight render $arguments --time 0.1 --size 64x32 --quality low -o split.png"
done <comparisons
