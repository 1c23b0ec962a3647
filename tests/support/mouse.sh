# Works the window with the mouse, finding each control by its text. It follows window.sh, and runs a
# copy of the program that writes down what it shows (see reading_eye.c).
sootlight=$(dirname "$sootlight")/tests/sootlight_read

# find_text TEXT [picture|timeline|outline|tools|inspector]: prints the middle of the topmost such text.
find_text() {
    awk -v wanted="$1" -v part="${2:-}" '
        BEGIN { region = "picture" }
        { text = $0; sub(/^[^ ]+ [^ ]+ /, "", text) }
        text == "Scenes" { region = "top" }
        text ~ /^[0-9.]+ s$/ && !timed { region = "timeline"; timed = 1 }
        region == "timeline" && text == "Add" { region = "outline" }
        text == "search" || text == "Export a" { region = "inspector" }
        { here = text ~ /^(turn|size)$/ && before ~ /^(move|turn)$/ ? "tools" : region; before = text }
        text == wanted && (part == "" || part == here) { found = $1 " " $2 }
        END { if (found != "") print found; exit found == "" }' "$scratch/screen"
}

shows() {
    find_text "$@" >/dev/null
}

lacks() {
    ! shows "$@"
}

# Waits until the window has drawn all that came before.
settle() {
    for _ in 1 2; do
        rm -f "$scratch/screen"
        press Shift_L
        wait_for test -e "$scratch/screen"
    done
}

# Leaves the place in `x` and `y`.
locate() {
    settle
    wait_for shows "$@"
    read -r x y < <(find_text "$@")
}

click_at() {
    xdotool mousemove --window "$window" "$1" "$2" click "${3:-1}"
}

click() {
    locate "$@"
    click_at "$x" "$y"
}

drag() {
    xdotool mousemove --window "$window" "$1" "$2" mousedown 1 \
        mousemove --window "$window" $((($1 + $3) / 2)) $((($2 + $4) / 2)) \
        mousemove --window "$window" "$3" "$4" mouseup 1
}

# drag_thing NAME PARENT, in the outline.
drag_thing() {
    locate "$1" outline
    drag "$x" "$y" $(find_text "$2" outline)
}

# The inspector is scrolled from its top until it shows this.
scroll_to() {
    local top
    settle
    read -r x y < <(find_text search || find_text video)
    top="$((x - 200)) $((y + 100))"
    if lacks "$1" inspector; then
        xdotool mousemove --window "$window" $top click --repeat 30 --delay 1 4
        settle
    fi
    for _ in $(seq 30); do
        shows "$1" inspector && return
        click_at $top 5
        settle
    done
    die "the inspector has no '$1': $(cat "$scratch/screen")"
}

# Clicks the field of this key, which lies below the search button.
click_field() {
    scroll_to "$1"
    local column=$x
    locate "$1" inspector
    click_at "$column" "$y"
}

open_group() {
    scroll_to "$1"
    click "$1" inspector
}

# pick_hue PERCENT: the strip lies left of the colour's sliders, whose spacing gives the scale.
pick_hue() {
    locate r inspector
    click_at $(find_text g inspector | awk -v top="$y" -v share="$1" '{
        unit = ($2 - top) / 1.57
        printf "%d %d", $1 - (9.55 - 8.4 * share / 100) * unit, top + 6.2 * unit }')
}

# The x at which the timeline has this time.
x_of_time() {
    echo "$(find_text 0 timeline) $(find_text 10 timeline)" |
        awk -v time="$1" '{ printf "%d", $1 + ($3 - $1) * time / 10 + 0.5 }'
}

# drag_lane NAME FROM TO, in seconds.
drag_lane() {
    locate "$1" timeline
    drag "$(x_of_time "$2")" "$y" "$(x_of_time "$3")" "$y"
}

type_line() {
    settle
    xdotool type --delay 2 -- "$1"
    press Return
}
