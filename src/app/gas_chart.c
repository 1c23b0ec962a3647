#include "app/gas_chart.h"

#include "app/sedov.h"
#include "app/ui/axis.h"
#include "stage/gas_scale.h"

#include <stdio.h>
#include <string.h>

#define BACKGROUND 0x0e1014d8U
#define RULE 0xffffff26U
#define BRIGHT 0xf2f2f2ffU
#define DIM 0x9aa0aaffU
#define MEASURED 0xffa94dffU
#define LAW 0x6fb7ffffU
#define DOUBLED_LAW 0x7fdca4ffU

enum {
    LETTERS = 36,
    LEGEND_LINES = 4,
    PLOT_LINES = 12,
    MOST_TICKS = 5,
    CURVE_PIECES = 48
};

typedef struct chart {
    overlay *sheet;
    text_metrics font;
    float left, width; // Within the margins.
} chart;

// `align` is 0 to start at x, and 1 to end there.
static void put_text(const chart *on, float x, float y, float align, uint32_t rgba,
                     const char *text) {
    const float start = x - align * (float)strlen(text) * on->font.advance;
    overlay_text(on->sheet, roundf(start), roundf(y), LETTERS, rgba, text);
}

static void put_number(const chart *on, float x, float y, float align, double value) {
    char text[24];
    snprintf(text, sizeof text, value >= 999.5 && value < 1e6 ? "%.0f" : "%.3g", value);
    put_text(on, x, y, align, DIM, text);
}

static uint32_t color_at(float share) {
    const float place = share * (GAS_COLOR_COUNT - 1);
    const int below = mini((int)place, GAS_COLOR_COUNT - 2);
    uint32_t rgba = 0;
    for (int shift = 0; shift < 32; shift += 8) {
        const float level =
            lerp((float)(gas_colors[below] >> shift & 255U),
                 (float)(gas_colors[below + 1] >> shift & 255U), place - (float)below);
        rgba |= (uint32_t)(level + 0.5f) << shift;
    }
    return rgba;
}

static void draw_legend(const chart *on, float top, const gas_scale *scale) {
    const bool in_thousands = scale->channel == 1 && scale->high >= 1e4f;
    const char *const titles[] = {"Density, kg/m3", in_thousands ? "Pressure, kPa" : "Pressure, Pa",
                                  "Temperature, K"};
    put_text(on, on->left, top, 0, BRIGHT, titles[scale->channel]);
    put_text(on, on->left + on->width, top, 1, DIM, scale->logarithmic ? "log scale" : "");

    const float bar = roundf(top + 1.25f * on->font.line), height = roundf(0.8f * on->font.line);
    for (int x = 0; x < (int)on->width; x++) {
        overlay_box(on->sheet, on->left + (float)x, bar, 1, height, color_at((float)x / on->width));
    }
    for (int tick = 0; tick <= 3; tick++) {
        const float share = (float)tick / 3, x = on->left + floorf(share * (on->width - 1));
        overlay_box(on->sheet, x, bar + height, 1, 0.25f * on->font.line, DIM);
        put_number(on, x, bar + height + 0.25f * on->font.line, tick % 3 ? 0.5f : share,
                   gas_scale_value(scale, share) / (in_thousands ? 1000.0f : 1.0f));
    }
}

typedef struct plot {
    float left, bottom, width, height;
    double longest, widest; // The time and the radius at the far ends.
} plot;

static void draw_piece(const chart *on, const plot *axes, soot_shock_record from,
                       soot_shock_record to, float width, uint32_t rgba) {
    const float per_second = axes->width / (float)axes->longest;
    const float per_metre = axes->height / (float)axes->widest;
    overlay_line(on->sheet, axes->left + from.time * per_second,
                 axes->bottom - from.radius * per_metre, axes->left + to.time * per_second,
                 axes->bottom - to.radius * per_metre, maxf(width * on->font.line, 1), rgba);
}

static void draw_axes(const chart *on, const plot *axes, double time_unit) {
    const double time_tick = round_up_for_axis(axes->longest / MOST_TICKS);
    const double radius_tick = round_up_for_axis(axes->widest / MOST_TICKS);
    for (int i = 0; i * time_tick <= axes->longest; i++) {
        const float x = roundf(axes->left + axes->width * (float)(i * time_tick / axes->longest));
        overlay_box(on->sheet, x, axes->bottom - axes->height, 1, axes->height, RULE);
        put_number(on, x, axes->bottom + 0.15f * on->font.line, 0.5f, i * time_tick / time_unit);
    }
    for (int i = 0; i * radius_tick <= axes->widest; i++) {
        const float y =
            roundf(axes->bottom - axes->height * (float)(i * radius_tick / axes->widest));
        overlay_box(on->sheet, axes->left, y, axes->width, 1, RULE);
        put_number(on, axes->left - 0.6f * on->font.advance, y - on->font.line / 2, 1,
                   i * radius_tick);
    }
}

static void draw_law(const chart *on, const plot *axes, double radius_at_end, uint32_t rgba) {
    soot_shock_record last = {0};
    for (int i = 1; i <= CURVE_PIECES; i++) {
        const double share = pow((double)i / CURVE_PIECES, 2);
        const soot_shock_record next = {(float)(share * axes->longest),
                                        (float)(radius_at_end * pow(share, 0.4))};
        draw_piece(on, axes, last, next, 0.07f, rgba);
        last = next;
    }
}

static void draw_key(const chart *on, float top, uint32_t rgba, const char *name, double radius) {
    const float middle = top + on->font.line / 2;
    overlay_line(on->sheet, on->left, middle, on->left + 2 * on->font.advance, middle, 2, rgba);
    put_text(on, on->left + 3 * on->font.advance, top, 0, rgba, name);

    char text[24];
    snprintf(text, sizeof text, "%#.3g m", radius);
    put_text(on, on->left + on->width, top, 1, rgba, text);
}

static void draw_plot(const chart *on, float top, const soot_gas_volume *gas) {
    const float line = on->font.line;
    const soot_shock_record now = gas->shocks[gas->shock_count - 1];
    const double factor = sedov_factor(gas->gamma);
    const double law = sedov_radius(factor, gas->energy, gas->density, now.time);
    const double doubled = sedov_radius(factor, 2.0 * gas->energy, gas->density, now.time);

    // The axes leave room ahead, and grow with the blast.
    const double ahead = 1.15, growth = pow(ahead, 0.4);
    const plot axes = {.left = on->left + 5 * on->font.advance,
                       .bottom = top + (PLOT_LINES - 4.3f) * line,
                       .width = on->width - 6 * on->font.advance,
                       .height = (PLOT_LINES - 5.8f) * line,
                       .longest = ahead * now.time,
                       .widest = growth * fmax(doubled, now.radius)};
    const bool in_milliseconds = axes.longest < 1;
    put_text(on, on->left, top, 0, BRIGHT,
             in_milliseconds ? "Shock radius, m, over time, ms" : "Shock radius, m, over time, s");

    draw_axes(on, &axes, in_milliseconds ? 1e-3 : 1);
    draw_law(on, &axes, growth * law, LAW);
    draw_law(on, &axes, growth * doubled, DOUBLED_LAW);
    for (int i = 1; i < gas->shock_count; i++) {
        draw_piece(on, &axes, gas->shocks[i - 1], gas->shocks[i], 0.14f, MEASURED);
    }

    draw_key(on, top + (PLOT_LINES - 3) * line, MEASURED, "Simulated", now.radius);
    draw_key(on, top + (PLOT_LINES - 2) * line, LAW, "Sedov-Taylor, free air", law);
    draw_key(on, top + (PLOT_LINES - 1) * line, DOUBLED_LAW, "On the ground (2E)", doubled);
}

float gas_chart_draw(overlay *sheet, text_metrics font, const shot *picture) {
    gas_scale scale;
    if (!gas_scale_of(picture, &scale)) {
        return 0;
    }
    const soot_gas_volume *gas = picture->frame.gases;
    for (size_t i = 1; i < picture->frame.gas_count; i++) {
        gas = picture->frame.gases[i].energy > gas->energy ? &picture->frame.gases[i] : gas;
    }

    const bool has_plot = gas->shock_count > 0;
    const float margin = roundf(0.6f * font.line), width = roundf(LETTERS * font.advance);
    const float height = (has_plot ? LEGEND_LINES + PLOT_LINES : LEGEND_LINES - 0.6f) * font.line;
    const chart on = {sheet, font, (float)(picture->left + picture->width) - width - 2 * margin,
                      width};
    const float top = roundf((float)(picture->top + picture->height) - height - 2 * margin);

    overlay_box(sheet, on.left - margin, top - margin, width + 2 * margin, height + 2 * margin,
                BACKGROUND);
    draw_legend(&on, top, &scale);
    if (has_plot) {
        draw_plot(&on, top + LEGEND_LINES * font.line, gas);
    }
    return height + 3 * margin;
}
