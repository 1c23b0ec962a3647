# Draws an SVG plot. Each line of input is one of:
#   x LOW HIGH log|linear TICK...     y LOW HIGH log|linear TICK...
#   line|dots|rings COLOUR NAME...    which starts a series; two numbers then add a point to it
# The variables title, x_label and y_label give the words.
function place(axis, value,    share) {
    share = logarithmic[axis] ? log(value / low[axis]) / log(high[axis] / low[axis]) \
                              : (value - low[axis]) / (high[axis] - low[axis])
    return sprintf("%.1f", axis == "x" ? LEFT + share * WIDTH : BOTTOM - share * HEIGHT)
}

function text(x, y, anchor, words, extra) {
    printf "<text x='%s' y='%s' text-anchor='%s'%s>%s</text>\n", x, y, anchor, extra, words
}

function mark(x, y) {
    if (style == "rings") {
        printf "<circle cx='%s' cy='%s' r='3.5' fill='none' stroke='%s' stroke-width='1.5'/>\n", x, y, colour
    } else {
        printf "<circle cx='%s' cy='%s' r='2' fill='%s'/>\n", x, y, colour
    }
}

function end_series() {
    if (points != "") {
        printf "<polyline points='%s' fill='none' stroke='%s' stroke-width='1.5'/>\n", points, colour
    }
    points = ""
}

BEGIN {
    LEFT = 56; WIDTH = 364; BOTTOM = 266; HEIGHT = 232
    print "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 440 360' width='440' height='360'" \
          " font-family='sans-serif' font-size='12' fill='#222'>"
    print "<rect width='440' height='360' fill='#fff'/>"
    text(LEFT, 21, "start", title, " font-size='14' font-weight='bold'")
    text(LEFT + WIDTH / 2, BOTTOM + 33, "middle", x_label)
    text(HEIGHT / 2 - BOTTOM, 18, "middle", y_label, " transform='rotate(-90)'")
}

$1 == "x" || $1 == "y" {
    low[$1] = $2; high[$1] = $3; logarithmic[$1] = $4 == "log"
    for (i = 5; i <= NF; i++) {
        at = place($1, $i)
        if ($1 == "x") {
            printf "<path d='M%s %d v-%d' stroke='#ddd'/>\n", at, BOTTOM, HEIGHT
            text(at, BOTTOM + 16, "middle", $i)
        } else {
            printf "<path d='M%d %s h%d' stroke='#ddd'/>\n", LEFT, at, WIDTH
            text(LEFT - 6, at + 4, "end", $i)
        }
    }
    next
}

$1 ~ /^(line|dots|rings)$/ {
    end_series()
    style = $1; colour = $2
    x = LEFT + (series % 2) * 190; y = BOTTOM + 56 + int(series / 2) * 18; series++
    if (style == "line") {
        printf "<path d='M%d %d h16' stroke='%s' stroke-width='1.5'/>\n", x, y - 4, colour
    } else {
        mark(x + 8, y - 4)
    }
    sub(/^[a-z]+ [^ ]+ /, "")
    text(x + 22, y, "start", $0)
    next
}

$1 >= low["x"] && $1 <= high["x"] {
    if (style == "line") {
        points = points place("x", $1) "," place("y", $2) " "
    } else {
        mark(place("x", $1), place("y", $2))
    }
}

END {
    end_series()
    print "</svg>"
}
