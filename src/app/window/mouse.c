// The mouse works the panels, selects in the picture, moves draggable objects and turns the camera.
#include "app/window/guides/guides.h"
#include "app/window/input.h"
#include "scene/drag.h"

#define RADIANS_PER_POINT 0.005f
#define CLICK_SLACK 3.0f // Points that a click may move by.

enum {
    ROWS_PER_NOTCH = 3
};

static void point_at(window *self, const hot_spot *spot, pointer_phase phase, float x, float y) {
    if (spot->point) {
        spot->point(self, spot,
                    (pointer){phase, (x - spot->area.x) / maxf(spot->area.width, 1),
                              (y - spot->area.y) / maxf(spot->area.height, 1), self->held.is_double,
                              SDL_GetModState() & KMOD_SHIFT});
    }
}

static bool grab_object(window *self, float x, float y) {
    const shot *picture = &self->picture;
    const soot_view *view = &picture->view;
    const v3 ray = view_ray(picture, x, y);

    float distance;
    const node *object = rect_holds(view_area(picture), x, y)
                             ? scene_pick_node(window_scene(self), view->eye, ray, &distance)
                             : NULL;
    if (!object || distance <= 0) {
        return false; // From inside an object, every drag would move it.
    }
    self->clock.dragged = (int)(object - window_scene(self)->nodes);
    self->clock.pull = v3_all(0);
    self->held.metres_per_pixel = view_pixel_size(picture, distance * v3_dot(ray, view->forward));
    return true;
}

static void press(window *self, const SDL_MouseButtonEvent *event, float x, float y) {
    const Uint8 button = event->button;
    const hot_spot *found = ui_spot_at(&self->paint, x, y);
    const hot_spot spot = found ? *found : (hot_spot){0};
    editor_begin_step(&self->work);

    self->held = (grip){.spot = spot,
                        .x = x,
                        .y = y,
                        .is_double = event->clicks == 2,
                        .is_left = button == SDL_BUTTON_LEFT};
    self->clicked = button == SDL_BUTTON_RIGHT ? (rect){x, y, 1, 1} : spot.area;
    if (!found) {
        self->takes_digits = false;
        self->held.kind =
            button == SDL_BUTTON_LEFT && grab_object(self, x, y) ? GRIP_OBJECT : GRIP_CAMERA;
    } else if (button == SDL_BUTTON_RIGHT) {
        point_at(self, &spot, POINTER_RIGHT_CLICK, x, y);
    } else if (button == SDL_BUTTON_LEFT && spot.press) {
        self->takes_digits = self->takes_digits && self->typing.style != PROMPT_NONE;
        spot.press(self, spot.argument);
    } else if (button == SDL_BUTTON_LEFT) {
        self->held.kind = GRIP_SPOT;
        point_at(self, &spot, POINTER_PRESS, x, y);
    }
}

static void move(window *self, float x, float y) {
    grip *held = &self->held;
    const float across = x - held->x, down = y - held->y;
    if (!held->has_moved && hypotf(across, down) < CLICK_SLACK * self->density) {
        return;
    }
    held->has_moved = true;
    held->x = x;
    held->y = y;

    if (held->kind == GRIP_SPOT) {
        point_at(self, &held->spot, POINTER_DRAG, x, y);
    } else if (held->kind == GRIP_CAMERA) {
        const float radians = RADIANS_PER_POINT / self->density;
        camera_turn(&self->camera, radians * across, -radians * down);
    } else if (held->kind == GRIP_OBJECT) {
        const soot_view *view = &self->picture.view;
        const v3 shift =
            v3_add_scaled(v3_scale(v3_cross(view->forward, view->up), across), view->up, -down);
        self->clock.pull = v3_add_scaled(self->clock.pull, shift, held->metres_per_pixel);
    }
}

static void turn_wheel(window *self, int notches) {
    const float *mouse = self->paint.mouse;
    int *top = ui_scroll_at(&self->paint, mouse[0], mouse[1]);
    if (top) {
        *top -= (self->typing.choices.cell_width > 0 ? 1 : ROWS_PER_NOTCH) * notches;
    } else if (rect_holds(view_area(&self->picture), mouse[0], mouse[1])) {
        camera_zoom(&self->camera, (float)notches);
    }
}

static void release(window *self, float x, float y) {
    const grip held = self->held;
    self->held.kind = GRIP_NOTHING;
    self->clicked = held.spot.area;
    if (held.kind == GRIP_SPOT) {
        point_at(self, &held.spot, held.has_moved ? POINTER_DROP : POINTER_CLICK, x, y);
    } else if (held.kind != GRIP_NOTHING && held.is_left && !held.has_moved &&
               window_shows_handles(self)) {
        picking_select(self, x, y);
    }
}

// What is under the mouse is lit, so the picture changes when that does.
static void hover(window *self, float x, float y) {
    ui *paint = &self->paint;
    self->needs_redraw =
        self->needs_redraw ||
        ui_spot_at(paint, x, y) != ui_spot_at(paint, paint->mouse[0], paint->mouse[1]);
    paint->mouse[0] = x;
    paint->mouse[1] = y;
}

void input_use_mouse(window *self, const SDL_Event *event) {
    if (event->type == SDL_MOUSEWHEEL) {
        turn_wheel(self, event->wheel.y);
        return;
    }

    // The mouse reports points, and the panel is laid out in pixels.
    const bool moves = event->type == SDL_MOUSEMOTION;
    const float x = self->density * (float)(moves ? event->motion.x : event->button.x);
    const float y = self->density * (float)(moves ? event->motion.y : event->button.y);
    hover(self, x, y);

    if (moves) {
        move(self, x, y);
    } else if (event->type == SDL_MOUSEBUTTONDOWN) {
        press(self, &event->button, x, y);
    } else {
        release(self, x, y);
    }
}
