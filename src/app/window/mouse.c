// The mouse works the panel, moves draggable objects, and turns the camera.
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
                              (y - spot->area.y) / maxf(spot->area.height, 1)});
    }
}

static bool grab_object(window *self, float x, float y) {
    const shot *picture = &self->picture;
    const soot_view *view = &picture->view;
    const float across = 2 * (x - (float)picture->left) / (float)picture->width - 1;
    const float up = 1 - 2 * y / (float)picture->height;
    const v3 right = v3_cross(view->forward, view->up);
    const v3 ray =
        v3_unit(v3_add_scaled(v3_add_scaled(view->forward, right, across * view->tan_half_fov[0]),
                              view->up, up * view->tan_half_fov[1]));

    float distance;
    const node *object =
        across >= -1 ? scene_pick_node(window_scene(self), view->eye, ray, &distance) : NULL;
    if (!object || distance <= 0) {
        return false; // From inside an object, every drag would move it.
    }
    self->clock.dragged = (int)(object - window_scene(self)->nodes);
    self->clock.pull = v3_all(0);
    self->held.metres_per_pixel =
        2 * distance * v3_dot(ray, view->forward) * view->tan_half_fov[1] / (float)picture->height;
    return true;
}

static void press(window *self, Uint8 button, float x, float y) {
    const hot_spot *found = ui_spot_at(&self->paint, x, y);
    const hot_spot spot = found ? *found : (hot_spot){0};
    if (self->typing.kind != PROMPT_NONE && self->typing.kind != PROMPT_SEARCH &&
        spot.press != prompt_close) {
        prompt_close(self, -1);
    }
    editor_begin_step(&self->work);

    self->held = (grip){.spot = spot, .x = x, .y = y};
    if (!found) {
        self->held.kind =
            button == SDL_BUTTON_LEFT && grab_object(self, x, y) ? GRIP_OBJECT : GRIP_CAMERA;
    } else if (button == SDL_BUTTON_RIGHT) {
        point_at(self, &spot, POINTER_RIGHT_CLICK, x, y);
    } else if (button == SDL_BUTTON_LEFT && spot.press) {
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
    if (self->shows_panel && rect_holds(self->list_area, self->mouse[0], self->mouse[1])) {
        self->list.top -= ROWS_PER_NOTCH * notches;
    } else if (!ui_spot_at(&self->paint, self->mouse[0], self->mouse[1])) {
        camera_zoom(&self->camera, (float)notches);
    }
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
    self->mouse[0] = x;
    self->mouse[1] = y;

    if (moves) {
        move(self, x, y);
    } else if (event->type == SDL_MOUSEBUTTONDOWN) {
        press(self, event->button.button, x, y);
    } else {
        if (self->held.kind == GRIP_SPOT && !self->held.has_moved) {
            point_at(self, &self->held.spot, POINTER_CLICK, x, y);
        }
        self->held.kind = GRIP_NOTHING;
    }
}
