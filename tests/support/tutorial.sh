# Does what docs/tutorial.md says, taking the commands and the steps from the page itself. It follows
# mouse.sh.

page=$source_folder/docs/tutorial.md

# Stands in for the program.
sootlight() {
    if [[ $1 == *.scene ]]; then
        start "${1%.scene}" "$@" --size 1280x720 --quality "$quality"
        press space
    else
        "$sootlight" "$@"
    fi
}

# A label that may have more after it, as "Save 3 changes" has.
click_button() {
    settle
    click "$(sed -nE "s/^[^ ]+ [^ ]+ ((Enter: )?$1( [0-9]+ changes?)?)\$/\1/Ip" "$scratch/screen" | tail -n 1)"
}

# follow_step SENTENCE
follow_step() {
    local name='\*\*([^*]+)\*\*' value='`([^`]+)`'
    if [[ $1 =~ ^Click\ $name,\ and\ then\ $name$ ]]; then
        click "${BASH_REMATCH[1]}"
        click "${BASH_REMATCH[2]}"
    elif [[ $1 =~ ^Click\ the\ field\ of\ $name,\ and\ then\ $name$ ]]; then
        click_field "${BASH_REMATCH[1]}"
        click "${BASH_REMATCH[2]}"
    elif [[ $1 =~ ^Click\ $name\ in\ the\ outline$ ]]; then
        click "${BASH_REMATCH[1]}" outline
    elif [[ $1 =~ ^Click\ $name,\ and\ pick\ (orange|blue)\  ]]; then
        click_field "${BASH_REMATCH[1]}"
        pick_hue "$([ "${BASH_REMATCH[2]}" = orange ] && echo 6 || echo 60)"
    elif [[ $1 =~ ^Click\ $name$ ]]; then
        click_button "${BASH_REMATCH[1]}"
    elif [[ $1 =~ ^Double-click\ $name\ in\ the\ outline,\ and\ type\ $value$ ]]; then
        locate "${BASH_REMATCH[1]}" outline
        xdotool mousemove --window "$window" "$x" "$y" click --repeat 2 --delay 20 1
        type_line "${BASH_REMATCH[2]}"
    elif [[ $1 =~ ^Set\ $name\ to\ $value$ ]]; then
        click_field "${BASH_REMATCH[1]}"
        type_line "${BASH_REMATCH[2]}"
    elif [[ $1 =~ ^Switch\ on\ $name$ ]]; then
        click_field "${BASH_REMATCH[1]}"
    elif [[ $1 =~ ^Open\ $name$ ]]; then
        open_group "${BASH_REMATCH[1]}"
    elif [[ $1 =~ ^Drag\ $name\ onto\ $name\  ]]; then
        drag_thing "${BASH_REMATCH[1]}" "${BASH_REMATCH[2]}"
    elif [[ $1 =~ ^Drag\ the\ handle\ $name\ .*(left|right)$ ]]; then
        locate "${BASH_REMATCH[1]}" picture
        drag "$x" "$y" "$((x + $([ "${BASH_REMATCH[2]}" = left ] && echo -90 || echo 180)))" "$y"
    elif [[ $1 =~ ^Drag\ the\ bar\ of\ $name\ .*\ by\ $value ]]; then
        drag_lane "${BASH_REMATCH[1]}" 2 "$(awk "BEGIN { print 2 + ${BASH_REMATCH[2]} }")"
    else
        die "the test cannot follow: $1"
    fi
}

# follow_tutorial QUALITY: `after_steps` is called while the window is still open.
follow_tutorial() {
    local line step is_command=0 is_open=0
    quality=$1
    while IFS= read -r -u 4 line; do
        if [ "$line" = '```sh' ] && [ "$is_open" = 1 ]; then
            hear '^Exported .*/firework.png$'
            after_steps
            quit
        fi
        if [[ $line == '```'* ]]; then
            is_command=$((!is_command))
        elif [ "$is_command" = 1 ]; then
            eval "$line"
        elif [[ $line =~ ^[0-9]+\.\ (.*) ]]; then
            step="${BASH_REMATCH[1]} "
            follow_step "${step%%. *}"
            is_open=1
        fi
    done 4<"$page"
}
