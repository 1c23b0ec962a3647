#include "app/ui/chart.h"

#include "app/ui/axis.h"

static const uint32_t series_colors[MAX_SERIES] = {UI_BLUE, UI_ACCENT, UI_GREEN, UI_VIOLET};

static float height_of(const chart *which, int point, int series) {
    float height = 0;
    for (int i = which->stacked ? 0 : series; i <= series; i++) {
        height += which->points[point].y[i];
    }
    return height;
}

// The next of 1, 2, 5, 10 and so on that holds every value.
static float find_top(const chart *which) {
    float highest = 0.01f;
    for (int series = 0; series < MAX_SERIES && which->names[series]; series++) {
        for (int i = 0; i < which->count; i++) {
            highest = which->points[i].x < which->from ? highest
                                                       : maxf(highest, height_of(which, i, series));
        }
    }
    return (float)round_up_for_axis(highest);
}

static void draw_legend(ui *paint, rect line, const chart *which) {
    for (int series = 0; series < MAX_SERIES && which->names[series]; series++) {
        const text_style style = SMALL(series_colors[series]);
        rect_take_left(&line, ui_text(paint, line, style, "%s ", which->names[series]));
        if (which->is_live && which->count > 0) {
            const double latest = which->points[which->count - 1].y[series];
            const int decimals = latest >= 10 || latest == 0 ? 0 : latest >= 1 ? 1 : 2;
            rect_take_left(&line,
                           ui_text(paint, line, SMALL(UI_BRIGHT), "%.*f ", decimals, latest));
        }
    }
}

static void draw_series(ui *paint, rect graph, const chart *which, int series, float top) {
    const float bottom = graph.y + graph.height;
    for (int i = 1; i < which->count; i++) {
        if (which->points[i - 1].x < which->from) {
            continue;
        }
        float x[2], y[2];
        for (int end = 0; end < 2; end++) {
            const float along =
                (which->points[i - end].x - which->from) / (which->to - which->from);
            x[end] = graph.x + graph.width * along;
            y[end] = bottom - graph.height * clampf(height_of(which, i - end, series) / top, 0, 1);
        }
        if (which->stacked) {
            overlay_box(paint->sheet, x[1], y[0], x[0] - x[1], bottom - y[0],
                        series_colors[series]);
        } else {
            overlay_line(paint->sheet, x[0], y[0], x[1], y[1], 0.11f * paint->unit,
                         series_colors[series]);
        }
    }
}

void chart_draw(ui *paint, rect area, const chart *which) {
    const float line = ui_size(paint, 1.15f), top = find_top(which);
    rect inside = ui_card(paint, area);
    rect title = rect_take_top(&inside, line);
    rect_take_right(&title, ui_text(paint, title, SMALL_RIGHT(UI_FAINT), " %s", which->unit));
    ui_text(paint, title, SMALL(UI_BRIGHT), "%s", which->title);
    draw_legend(paint, rect_take_top(&inside, line), which);

    rect_take_top(&inside, line / 2);
    rect axis = rect_take_bottom(&inside, line);
    rect scale = rect_take_left(&inside, ui_size(paint, 3.3f));
    rect_take_left(&axis, scale.width);
    rect_take_right(&scale, ui_size(paint, 0.4f));
    for (int i = 0; i <= 2; i++) {
        const float y = inside.y + inside.height * (float)i / 2;
        const double level = (double)top * (2 - i) / 2;
        ui_rule(paint, inside.x, y, inside.width);
        if (i != 1 || inside.height > 2 * line) {
            ui_text(paint, (rect){scale.x, y - line / 2, scale.width, line}, SMALL_RIGHT(UI_FAINT),
                    "%.4g%s", level >= 1e4 ? level / 1000 : level, level >= 1e4 ? "k" : "");
        }
    }
    ui_text(paint, axis, SMALL(UI_FAINT), "%.0f", (double)which->from);
    ui_text(paint, axis, SMALL_RIGHT(UI_FAINT), "%.0f %s", (double)which->to, which->x_unit);

    // From the top of a stack down, so that each band covers the lower part of the one before.
    for (int series = MAX_SERIES - 1; series >= 0; series--) {
        if (which->names[series]) {
            draw_series(paint, inside, which, series, top);
        }
    }
}
