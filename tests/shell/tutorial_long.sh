# The manual's own commands: the tutorial from start to end, and the comparisons of the split view.
. "$(dirname "$0")/common.sh"
. "$source_folder/tests/support/window.sh"
. "$source_folder/tests/support/tutorial.sh"

follow_tutorial 160x90
[ "$(png_size campfire.png)" = 160x90 ] && [ -s wind.png ] || die "a picture is missing"

expect 0 '^shower\.trigger +poke ' params campfire.scene
[ "$(table_of_values | wc -l)" -ge 10 ] || die "the table of values was not found"
while read -r path value; do
    grep -qE "^$path +$value  " out || die "$path was not saved as $value"
done < <(table_of_values)

sed -nE 's/.*`sootlight (.* --split .*)` \|$/\1/p' "$source_folder/docs/editing.md" >comparisons
[ "$(wc -l <comparisons)" = 4 ] || die "the comparisons were not found"
while read -r arguments; do
    eval "sootlight render $arguments --time 0.1 --size 64x32 --quality low -o split.png"
done <comparisons
