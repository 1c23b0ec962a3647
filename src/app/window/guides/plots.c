#include "app/window/window.h"

#include <string.h>

#define SAMPLE_SECONDS 0.05f
#define SHOWN_SECONDS (TRACE_POINTS * SAMPLE_SECONDS)
#define FREEZING 273.15f
#define HOTTEST_CELSIUS 1000.0f
#define TEST_WIND 2.0f // m/s

// Units
#define CHART_HEIGHT 9.0f
#define LOWEST_CHART 6.0f

enum {
    TEMPERATURES = 21
};

void plots_forget(plots *old) {
    wind_tunnel_free(&old->tunnel);
    memset(old, 0, sizeof *old);
}

static void trace_add(trace *to, chart_point point) {
    if (to->count == TRACE_POINTS) {
        memmove(to->points, to->points + 1, sizeof point * (size_t)--to->count);
    }
    to->points[to->count++] = point;
}

// Drops what lies ahead of `time`, after a seek back. Returns whether a new point is due.
static bool trace_rewind(trace *which, float time) {
    while (which->count > 0 && which->points[which->count - 1].x > time) {
        which->count--;
    }
    return which->count == 0 || time - which->points[which->count - 1].x >= SAMPLE_SECONDS;
}

static bool load_tunnel(window *self) {
    plots *graphs = &self->graphs;
    const int selected = param_list_selected(&self->list);
    const unsigned edits = self->work.edits + self->work.openings;
    if (graphs->tunnel.world && graphs->tunnel_param == selected && graphs->tunnel_edits == edits) {
        return true;
    }
    graphs->tunnel_param = selected;
    graphs->tunnel_edits = edits;
    return wind_tunnel_load(&graphs->tunnel, window_scene(self), selected);
}

void plots_sample(window *self) {
    plots *graphs = &self->graphs;
    if (!self->clock.paused && !self->clock.seeking) {
        chart_point frame = {0};

        // Presenting is left out, since in the window it is a wait for vsync.
        for (int phase = 0; phase < PHASE_PRESENT; phase++) {
            frame.y[phase] = (float)(1000 * graphs->seconds[phase]);
        }
        trace_add(&graphs->frames, frame);
    }

    const soot_world_info info = scene_info(window_scene(self));
    const float time = (float)info.time, speed = v3_length(info.wind);
    if (trace_rewind(&graphs->particles, time)) {
        trace_add(&graphs->particles, (chart_point){time, {(float)info.particles}});
    }
    if (trace_rewind(&graphs->wind, time)) {
        trace_add(&graphs->wind, (chart_point){time, {speed}});
    }
    if (trace_rewind(&graphs->grain, time) && load_tunnel(self)) {
        const forces felt = wind_tunnel_measure(&graphs->tunnel, speed, info.temperature);
        trace_add(&graphs->grain, (chart_point){time, {felt.drag, felt.lift}});
    }
}

static chart against_time(const window *self, const trace *values, chart which) {
    which.points = values->points;
    which.count = values->count;
    which.to = maxf((float)timeline_now(&self->clock), SHOWN_SECONDS);
    which.from = which.to - SHOWN_SECONDS;
    which.x_unit = "s";
    which.is_live = true;
    return which;
}

static chart frame_chart(trace *frames) {
    for (int i = 0; i < frames->count; i++) {
        frames->points[i].x = (float)(i + 1 - frames->count);
    }
    return (chart){.title = "Frame time",
                   .unit = "ms",
                   .x_unit = "frames",
                   .names = {"simulate", "prepare", "upload", "draw"},
                   .points = frames->points,
                   .count = frames->count,
                   .from = -TRACE_POINTS,
                   .stacked = true,
                   .is_live = true};
}

static chart temperature_chart(window *self, chart_point points[TEMPERATURES]) {
    const float weight = v3_length(scene_info(window_scene(self)).gravity);
    for (int i = 0; i < TEMPERATURES; i++) {
        const float celsius = HOTTEST_CELSIUS * (float)i / (TEMPERATURES - 1);
        const forces felt =
            wind_tunnel_measure(&self->graphs.tunnel, TEST_WIND, FREEZING + celsius);
        points[i] = (chart_point){celsius, {felt.drag, felt.lift, felt.buoyancy, weight}};
    }
    return (chart){.title = "Forces by temperature, in a 2 m/s wind",
                   .unit = "N/kg",
                   .x_unit = "\xc2\xb0"
                             "C",
                   .names = {"drag", "lift", "buoyancy of gas", "weight"},
                   .points = points,
                   .count = TEMPERATURES,
                   .to = HOTTEST_CELSIUS};
}

void plots_draw(window *self, rect room) {
    plots *graphs = &self->graphs;
    chart charts[5];
    int count = 0;
    if (self->shown & SHOW_COST) {
        charts[count++] = frame_chart(&graphs->frames);
        charts[count++] =
            against_time(self, &graphs->particles,
                         (chart){.title = "Particles", .unit = "", .names = {"alive"}});
    }

    chart_point by_temperature[TEMPERATURES];
    char title[3 * NAME_MAX_BYTES];
    if ((self->shown & SHOW_FORCES) && load_tunnel(self)) {
        snprintf(title, sizeof title, "Held in that wind: %s", graphs->tunnel.subject);
        charts[count++] = against_time(self, &graphs->wind,
                                       (chart){.title = "Wind", .unit = "m/s", .names = {"speed"}});
        charts[count++] =
            against_time(self, &graphs->grain,
                         (chart){.title = title, .unit = "N/kg", .names = {"drag", "lift"}});
        charts[count++] = temperature_chart(self, by_temperature);
    }

    // They shrink to fit one column, and past that take another.
    ui *paint = &self->paint;
    const float gap = ui_size(paint, CARD_GAP);
    const float height = clampf(floorf((room.height + gap) / (float)maxi(count, 1)) - gap,
                                ui_size(paint, LOWEST_CHART), ui_size(paint, CHART_HEIGHT));
    rect column = {0};
    for (int i = 0; i < count; i++) {
        if (column.height < height) {
            column = rect_take_right(&room, ui_size(paint, CHART_WIDTH));
            rect_take_right(&room, gap);
        }
        if (column.width > 10 * paint->unit) {
            chart_draw(paint, rect_take_top(&column, height), &charts[i]);
            rect_take_top(&column, gap);
        }
    }
}
