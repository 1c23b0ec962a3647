# Does what docs/tutorial.md says, taking the commands and the values from the page itself. It follows
# window.sh.

page=$source_folder/docs/tutorial.md

table_of_values() {
    sed -nE 's/^\| `([a-z_.]+)` \| `([^`]+)` \|.*/\1 \2/p' "$page"
}

# Stands in for the program. A command that opens the window goes on to the page's table.
sootlight() {
    if [[ $1 != *.scene ]]; then
        "$sootlight" "$@"
        return
    fi
    start "${1%.scene}" "$@" --size 160x100
    press space
    while read -r path value; do
        enter ctrl+f "$path"
        enter Return "$value"
    done < <(table_of_values)
    press ctrl+s
    hear '^Saved '
    quit
}

# follow_tutorial [SIZE]: pictures are drawn at that size, if one is given.
follow_tutorial() {
    sed -n '/^```sh$/,/^```$/{/^```/d;p}' "$page" | sed -E "${1:+s/--size [0-9x]+/--size $1/}" >commands
    . ./commands
}
