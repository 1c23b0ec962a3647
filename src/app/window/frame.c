// One frame of the window: the scene, once or side by side, and all that goes over it.
#include "app/gas_chart.h"
#include "app/window/panel.h"

#define FONT_POINTS 15.0f
#define USUAL_SCREEN_HEIGHT 1080.0f

// Pixels per point cover HiDPI where the system reports it. Where it does not, a tall screen gives
// it away; and a tall window is most likely on a projector.
static float font_height(window *self, int width, int height) {
    int points_wide;
    SDL_DisplayMode desktop = {0};
    SDL_GetWindowSize(self->screen.window, &points_wide, NULL);
    SDL_GetDesktopDisplayMode(SDL_GetWindowDisplayIndex(self->screen.window), &desktop);
    self->density = (float)width / (float)maxi(points_wide, 1);

    const float wanted = maxf(self->density, (float)desktop.h / USUAL_SCREEN_HEIGHT);
    const float scale = maxf(minf(wanted, (float)height / 600), (float)height / 800);
    return minf(FONT_POINTS * maxf(scale, 0.75f) * self->zoom, (float)width / (PANEL_WIDTH + 2));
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

// The two sides share what lies to the right of `left`.
static bool draw_split(window *self, shot whole, int left, error *problem) {
    shot *right = &self->picture, other = whole;
    other.moving = false; // What the renderer keeps from frame to frame would be the other side's.
    other.canvas_width = whole.width;
    other.width = maxi((whole.width - left + 1) / 2, 1);
    other.left = whole.width - 2 * other.width;
    *right = other;
    right->left += other.width;

    // Each side shows as much from left to right as it would with no panel beside it.
    camera_params camera = self->camera;
    const float widening = (float)whole.width / (float)(2 * other.width);
    camera.fov = 360 / PI * atanf(widening * tanf(camera.fov * PI / 360));

    overlay *sheet = self->paint.sheet;
    overlay_box(sheet, 0, 0, (float)other.left, (float)whole.height, 0x08090bffU);
    if (!draw_picture(self, &self->comparison.left, &camera, &other, problem) ||
        !draw_picture(self, &self->work.playing, &camera, right, problem)) {
        return false;
    }
    overlay_box(sheet, (float)right->left - 1, 0, 2, (float)whole.height, 0x08090bffU);
    return true;
}

static void draw_captions(window *self, rect *room) {
    const float gap = ui_size(&self->paint, MARGIN), width = (float)self->picture.width;
    const rect right = {(float)self->picture.left + gap, room->y, width - 2 * gap, room->height};
    const rect sides[] = {{right.x - width, right.y, right.width, right.height}, right};
    rect_take_top(room, bars_draw_captions(self, sides) + gap);
}

// Leaves in `room` the part of the window that is still free.
static void draw_interface(window *self, rect *room) {
    ui *paint = &self->paint;
    if (self->shows_panel) {
        panel_draw(self, rect_take_left(room, ui_size(paint, PANEL_WIDTH)));
        rect_take_left(room, ui_size(paint, MARGIN));
        if (room->width > 14 * paint->unit) {
            bars_draw_timeline(self, room);
            bars_draw_tools(self, room);
        }
    }
    if (self->comparison.left.scene) {
        draw_captions(self, room);
    }

    // Its corner is the window's, also where the picture is the right half of a split.
    shot to_the_edge = self->picture;
    to_the_edge.width += to_the_edge.left;
    gas_chart_draw(paint->sheet, overlay_use_size(paint->sheet, TEXT_NORMAL), &to_the_edge);

    rect right = *room;
    guides_draw_legends(self, &right);
    plots_draw(self, right);
    const bool has_cards = self->shown & (SHOW_AIR | SHOW_OVERDRAW | SHOW_COST | SHOW_FORCES);
    if (has_cards && room->width > 2 * ui_size(paint, CHART_WIDTH)) {
        rect_take_right(room, ui_size(paint, CHART_WIDTH + CARD_GAP));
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
    const float margin = ui_size(paint, MARGIN);
    const rect all =
        rect_inset((rect){0, 0, (float)whole.width, (float)whole.height}, margin, margin);

    // A clip has no panel in it, so it must not leave room for one.
    const float beside_panel = ui_size(paint, PANEL_WIDTH) + 2 * margin;
    const bool leaves_room = self->shows_panel && !self->records && all.width > 2 * beside_panel;
    self->picture = whole;
    if (self->comparison.left.scene
            ? !draw_split(self, whole, leaves_room ? (int)beside_panel : 0, problem)
            : !draw_picture(self, &self->work.playing, &self->camera, &self->picture, problem)) {
        return false;
    }
    self->is_rehearsed = true;
    const double finished =
        gpu_clock_poll_ms(&self->gpu) / 1000 * (self->comparison.left.scene ? 2 : 1);
    self->gpu_seconds = finished > 0 ? finished : self->gpu_seconds;
    if (gpu_clock_measures(&self->gpu)) {
        self->graphs.seconds[PHASE_DRAW] = self->gpu_seconds;
    }
    plots_sample(self);

    if (self->records && !self->clock.paused && !self->clock.seeking) {
        overlay_draw(paint->sheet, self->screen.drawer);
        capture_clip_frame(self);
    }

    rect room = all;
    draw_interface(self, &room);
    room = room.width > 20 * paint->unit ? room : all;
    bars_draw_fault(self, &room);
    bars_draw_offer(self, &room);
    if (self->help_from >= 0) {
        overlay_box(paint->sheet, 0, 0, (float)whole.width, (float)whole.height, 0x00000090U);
        help_draw(self, all);
    }
    prompt_draw(self, room);
    overlay_draw(paint->sheet, self->screen.drawer);

    // A screenshot waits for the scene to warm up, and leaves out the message of the moment.
    if (self->wants_screenshot && !self->clock.warming) {
        self->wants_screenshot = false;
        capture_screenshot(self);
    }
    bars_draw_message(self, room);
    overlay_draw(paint->sheet, self->screen.drawer);
    return true;
}
