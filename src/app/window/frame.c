// One frame of the window: the scene, once or side by side, and all that goes over it.
#include "app/gas_chart.h"
#include "app/window/dialogs/recents.h"
#include "app/window/guides/guides.h"
#include "app/window/panels/panel.h"

#define BACKDROP 0x08090bffU
#define NARROWEST_PICTURE 16.0f // Units, beside both panels.
#define NOTED_AFTER 1.0         // Seconds into a scene, when it has something to show.
#define FONT_POINTS 15.0f
#define USUAL_SCREEN_HEIGHT 1080.0f

// Pixels per point cover HiDPI where the system reports it. Where it does not, a tall screen gives
// it away; and a tall window is most likely on a projector.
static float font_height(window *self, int width, int height) {
    int points_wide;
    SDL_DisplayMode desktop = {0};
    SDL_GetWindowSize(self->screen.window, &points_wide, NULL);
    const int screen = SDL_GetWindowDisplayIndex(self->screen.window);
    SDL_GetDesktopDisplayMode(screen, &desktop);
    self->density = (float)width / (float)maxi(points_wide, 1);

    const float wanted =
        maxf(self->density * display_magnification(screen), (float)desktop.h / USUAL_SCREEN_HEIGHT);
    const float scale = maxf(minf(wanted, (float)height / 600), (float)height / 800);
    return minf(FONT_POINTS * maxf(scale, 0.75f) * self->zoom,
                (float)width / (INSPECTOR_WIDTH + 10));
}

// Adds the time since `*mark` to a phase, and moves the mark on.
static void charge(window *self, frame_phase phase, double *mark) {
    const double now = clock_now();
    self->graphs.seconds[phase] += now - *mark;
    *mark = now;
}

static bool draw_picture(window *self, player *from, const camera_params *camera, shot *picture,
                         error *problem) {
    if (!self->is_rehearsed && !player_rehearse(from, camera, *picture, self->screen.drawer,
                                                self->quality.adapts, problem)) {
        return false;
    }

    double mark = clock_now();
    if (!player_prepare(from, camera, picture, problem)) {
        return false;
    }
    charge(self, PHASE_PREPARE, &mark);
    renderer_upload(self->screen.drawer, picture);
    charge(self, PHASE_UPLOAD, &mark);
    gpu_clock_start(&self->gpu);
    const bool drawn = renderer_draw(self->screen.drawer, picture, problem);
    gpu_clock_stop(&self->gpu);
    if (!drawn) {
        return false;
    }

    // A software renderer shares the processor, so waiting for it costs nothing, and times it.
    if (self->quality.is_software) {
        renderer_wait(self->screen.drawer);
    }
    charge(self, PHASE_DRAW, &mark);

    guides_draw(self, picture);
    return true;
}

// Where each part of the window goes. One that is not shown has no size.
typedef struct layout {
    rect all, top_bar, inspector, outline, time_bar, plots, picture;
} layout;

// Where there is no room for that, they lie over the picture.
static void dock_plots(const window *self, layout *parts) {
    const float width = ui_size(&self->paint, CHART_WIDTH + 2 * MARGIN);
    if ((self->shown & (SHOW_COST | SHOW_FORCES)) && !self->exporting.is_open && !self->records &&
        parts->picture.width > width + ui_size(&self->paint, NARROWEST_PICTURE)) {
        parts->plots = rect_take_right(&parts->picture, width);
    }
}

static layout lay_out(window *self, rect all) {
    const ui *paint = &self->paint;
    layout parts = {.all = all, .picture = all};
    rect *room = &parts.picture;
    if (!self->shows_panel) {
        dock_plots(self, &parts);
        return parts;
    }
    parts.top_bar =
        rect_take_top(room, minf(ui_size(paint, TOP_BAR_HEIGHT), floorf(all.height / 4)));
    parts.inspector =
        rect_take_right(room, minf(ui_size(paint, INSPECTOR_WIDTH), floorf(0.72f * all.width)));
    parts.time_bar =
        rect_take_bottom(room, minf(time_bar_height(self, *room), floorf(room->height / 2)));

    // In a narrow window, the outline shares the inspector's column.
    if (self->is_editing && !self->exporting.is_open) {
        parts.outline = room->width > ui_size(paint, OUTLINE_WIDTH + NARROWEST_PICTURE)
                            ? rect_take_left(room, ui_size(paint, OUTLINE_WIDTH))
                            : rect_take_top(&parts.inspector, floorf(0.35f * all.height));
    }
    dock_plots(self, &parts);
    return parts;
}

static shot shot_within(shot whole, rect area) {
    shot part = whole;
    part.left = (int)area.x;
    part.top = (int)area.y;
    part.width = maxi((int)area.width, 1);
    part.height = maxi((int)area.height, 1);
    if (part.width != whole.width || part.height != whole.height) {
        part.canvas_width = whole.width;
        part.canvas_height = whole.height;
    }
    return part;
}

// A picture between panels shows as much from left to right as the whole window would.
static camera_params camera_for(const window *self, shot whole, rect area) {
    camera_params camera = self->camera;
    const float widening = (float)whole.width / (float)whole.height * area.height / area.width;
    if (widening > 1) {
        camera.fov = 360 / PI * atanf(minf(widening, 2) * tanf(camera.fov * PI / 360));
    }
    return camera;
}

static bool draw_split(window *self, shot whole, rect area, error *problem) {
    const camera_params camera = camera_for(self, whole, area);
    shot other = shot_within(whole, rect_take_left(&area, floorf(area.width / 2)));
    other.moving = false; // What the renderer keeps from frame to frame would be the other side's.
    self->picture = shot_within(whole, area);
    if (!draw_picture(self, &self->comparison.left, &camera, &other, problem) ||
        !draw_picture(self, &self->work.playing, &camera, &self->picture, problem)) {
        return false;
    }
    overlay_box(self->paint.sheet, area.x - 1, area.y, 2, area.height, BACKDROP);
    return true;
}

// What is to be exported is shown in its own shape, and with the camera as it is.
static bool draw_export(window *self, shot whole, rect area, error *problem) {
    const bool is_covered = export_covers_picture(&self->exporting);
    const rect frame = is_covered
                           ? (rect){area.x, area.y, minf(area.width, 8), minf(area.height, 8)}
                           : rect_fit(area, export_aspect(&self->exporting));
    const float right = frame.x + frame.width, bottom = frame.y + frame.height;
    overlay *sheet = self->paint.sheet;
    overlay_box(sheet, area.x, area.y, area.width, frame.y - area.y, BACKDROP);
    overlay_box(sheet, area.x, bottom, area.width, area.y + area.height - bottom, BACKDROP);
    overlay_box(sheet, area.x, area.y, frame.x - area.x, area.height, BACKDROP);
    overlay_box(sheet, right, area.y, area.x + area.width - right, area.height, BACKDROP);
    self->picture = shot_within(whole, frame);
    return draw_picture(self, &self->work.playing, &self->camera, &self->picture, problem);
}

// A clip has no panel in it, so it must not leave room for one.
static bool draw_scene(window *self, shot whole, const layout *parts, error *problem) {
    const rect area = self->records ? parts->all : parts->picture;
    if (self->exporting.is_open && !self->records) {
        return draw_export(self, whole, area, problem);
    }
    if (self->comparison.left.scene) {
        return draw_split(self, whole, area, problem);
    }
    const camera_params camera = camera_for(self, whole, area);
    self->picture = shot_within(whole, area);
    return draw_picture(self, &self->work.playing, &camera, &self->picture, problem);
}

static void draw_captions(window *self, rect *room) {
    const float gap = ui_size(&self->paint, MARGIN), width = (float)self->picture.width;
    const rect right = {(float)self->picture.left + gap, room->y, width - 2 * gap, room->height};
    const rect sides[] = {{right.x - width, right.y, right.width, right.height}, right};
    rect_take_top(room, notices_draw_captions(self, sides) + gap);
}

// Leaves in `room` the part of the picture that is still free.
static void draw_over_picture(window *self, rect plots_dock, rect *room) {
    ui *paint = &self->paint;
    if (window_shows_handles(self)) {
        handles_draw(self);
    }
    if (self->comparison.left.scene && !self->exporting.is_open) {
        draw_captions(self, room);
    }

    // The gas's chart has the lower right corner, and the plots keep above it.
    shot to_the_edge = self->picture;
    to_the_edge.width += (int)plots_dock.width;
    overlay_box(paint->sheet, plots_dock.x, plots_dock.y, plots_dock.width, plots_dock.height,
                BACKDROP);
    rect cards = *room;
    cards.width += plots_dock.width;
    rect_take_bottom(
        &cards,
        gas_chart_draw(paint->sheet, overlay_use_size(paint->sheet, TEXT_SMALL), &to_the_edge));
    guides_draw_legends(self, &cards);
    plots_draw(self, cards);
}

static void draw_panels(window *self, const layout *parts) {
    if (export_covers_picture(&self->exporting)) {
        export_draw_preview(self, parts->picture);
    }
    if (!self->shows_panel) {
        return;
    }
    top_bar_draw(self, parts->top_bar);
    time_bar_draw(self, parts->time_bar);
    if (parts->outline.width > 0) {
        outline_panel_draw(self, parts->outline);
    }
    (self->exporting.is_open ? export_draw_form : inspector_draw)(self, parts->inspector);
    overlay_box(self->paint.sheet, parts->inspector.x, parts->inspector.y, 1,
                parts->inspector.height, BACKDROP);
}

static void after_scene(window *self) {
    self->is_rehearsed = true;
    const double finished =
        gpu_clock_poll_ms(&self->gpu) / 1000 * (self->comparison.left.scene ? 2 : 1);
    self->gpu_seconds = finished > 0 ? finished : self->gpu_seconds;
    if (gpu_clock_measures(&self->gpu)) {
        self->graphs.seconds[PHASE_DRAW] = self->gpu_seconds;
    }
    plots_sample(self);

    const bool is_under_way = self->clock.paused || timeline_now(&self->clock) >= NOTED_AFTER;
    if (!self->is_noted && is_under_way && !self->clock.seeking && !self->exporting.is_open) {
        self->is_noted = true;
        recents_note(editor_path(&self->work), self->screen.drawer, &self->picture);
    }
    if (self->records && !self->clock.paused && !self->clock.seeking) {
        renderer_draw_overlay(self->screen.drawer, self->paint.sheet);
        capture_clip_frame(self);
    }
}

bool window_draw(window *self, error *problem) {
    const bool is_sharp = window_is_sharpened(self);
    shot whole = {.level = is_sharp ? QUALITY_HIGH : self->quality.level,
                  .thrift = is_sharp ? 0 : self->quality.thrift,
                  .moving = !self->clock.paused && !self->clock.seeking,
                  .pass = self->shown & SHOW_OVERDRAW ? PASS_OVERDRAW : PASS_PICTURE};
    display_begin_frame(&self->screen, &whole.width, &whole.height);
    whole.width = maxi(whole.width, 2);
    whole.height = maxi(whole.height, 1);

    ui *paint = &self->paint;
    ui_begin(paint, font_height(self, whole.width, whole.height));
    const layout parts = lay_out(self, (rect){0, 0, (float)whole.width, (float)whole.height});
    if (!draw_scene(self, whole, &parts, problem)) {
        return false;
    }
    after_scene(self);

    const float margin = ui_size(paint, MARGIN);
    const rect all = rect_inset(parts.all, margin, margin);
    rect room = rect_inset(parts.picture, margin, margin);
    draw_over_picture(self, parts.plots, &room);
    draw_panels(self, &parts);
    room = room.width > 20 * paint->unit ? room : all;
    notices_draw(self, &room);
    if (self->help_from >= 0) {
        overlay_box(paint->sheet, 0, 0, (float)whole.width, (float)whole.height, 0x00000090U);
        help_draw(self, all);
    }
    prompt_draw(self, all);
    renderer_draw_overlay(self->screen.drawer, paint->sheet);

    // A screenshot waits for the scene to warm up, and leaves out the message of the moment.
    if (self->wants_screenshot && !self->clock.warming) {
        self->wants_screenshot = false;
        capture_screenshot(self);
    }
    if (self->typing.style <= PROMPT_SEARCH && self->help_from < 0) {
        notices_draw_message(self, room);
        renderer_draw_overlay(self->screen.drawer, paint->sheet);
    }
    return true;
}
