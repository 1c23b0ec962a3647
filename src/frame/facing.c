// Which way a particle's form is turned.
#include "frame/former.h"

static v3 turned(v3 vector, v3 axis, float sine, float cosine) {
    const v3 across = v3_add_scaled(vector, axis, -v3_dot(vector, axis));
    return v3_add_scaled(v3_add_scaled(vector, across, cosine - 1), v3_cross(axis, vector), sine);
}

static transform axes_turned(transform axes, v3 about, float turns) {
    if (turns == 0) {
        return axes;
    }
    const float sine = sin_turns(turns), cosine = cos_turns(turns);
    return (transform){.x = turned(axes.x, about, sine, cosine),
                       .y = turned(axes.y, about, sine, cosine),
                       .z = turned(axes.z, about, sine, cosine)};
}

// With x level, so that a picture on a wall is upright.
static transform axes_facing(v3 normal) {
    const v3 level = {normal.z, 0, -normal.x};
    const v3 x = v3_length(level) > 1e-4f ? v3_unit(level) : (v3){1, 0, 0};
    return (transform){.x = x, .y = v3_cross(normal, x), .z = normal};
}

static transform axes_along(v3 height, v3 toward_eye) {
    const v3 across = v3_cross(height, toward_eye);
    const v3 x = v3_length(across) > 1e-6f ? v3_unit(across) : transform_around(height).x;
    return (transform){.x = x, .y = height, .z = v3_cross(x, height)};
}

static transform stood_up(transform lying) {
    return (transform){.x = lying.x, .y = lying.z, .z = v3_scale(lying.y, -1)};
}

transform former_fixed_axes(const former *self, int particle) {
    const pool *particles = self->from->source->particles;
    const int index = self->from->first + particle;
    transform birth = {.x = pool_vector(particles, FRAME_X, index),
                       .y = pool_vector(particles, FRAME_Y, index)};
    if (self->rewind.turns) {
        birth.x = transform_direction(&self->rewind.turn, birth.x);
        birth.y = transform_direction(&self->rewind.turn, birth.y);
    }
    birth.z = v3_cross(birth.x, birth.y);
    const transform own = axes_facing(v3_unit(self->params->axis));
    return (transform){.x = transform_direction(&birth, own.x),
                       .y = transform_direction(&birth, own.y),
                       .z = transform_direction(&birth, own.z)};
}

static transform tumbled(const former *self, int particle, transform axes, float turns,
                         bool starts_anywhere) {
    const uint32_t key = former_key(self, particle);
    if (starts_anywhere) {
        axes = axes_turned(axes_facing(random_direction(key, 0)), random_direction(key, 0),
                           random_unit(key, 2));
    }
    const float rate = range_at(self->params->tumble, random_unit(key, 3));
    return axes_turned(axes, random_direction(key, 4),
                       turns + rate * self->from->details[particle].age / 360);
}

transform former_axes(const former *self, int particle) {
    const particle_params *params = self->params;
    const soot_sprite *sprite = &self->from->sprites[particle];
    const soot_view *view = &self->plan->view;
    const bool is_mesh = params->mesh[0], is_cylinder = params_are(params, FORM_CYLINDER),
               stands = is_mesh || is_cylinder;
    const float angle = (float)sprite->angle / 65536;
    const int facing = params->facing != FACING_CAMERA                        ? params->facing
                       : is_cylinder                                          ? FACING_FIXED
                       : params->stretch > 0 && params_are(params, FORM_QUAD) ? FACING_VELOCITY
                                                                              : FACING_CAMERA;
    const float *stuck_to = self->from->source->particles->column[STUCK_TO];
    if (params_lie_down(params) && stuck_to[self->from->first + particle] > 0) {
        const transform flat = former_fixed_axes(self, particle);
        const transform lying =
            axes_turned(flat, flat.z, random_unit(former_key(self, particle), 2));
        return stands ? stood_up(lying) : lying;
    }
    if (facing == FACING_CAMERA && (is_mesh || params_tumble(params))) {
        return tumbled(self, particle, (transform){0}, angle, true);
    }

    const v3 heading = v3_unit(self->from->details[particle].velocity);
    transform axes = {.x = self->plan->right, .y = view->up, .z = v3_scale(view->forward, -1)};
    if (facing == FACING_AXIS || (facing == FACING_VELOCITY && params_are(params, FORM_QUAD))) {
        axes = axes_along(facing == FACING_AXIS ? former_fixed_axes(self, particle).z : heading,
                          former_toward_eye(self, sprite->position));
        axes = params_are(params, FORM_QUAD) ? axes
                                             : axes_turned(axes, stands ? axes.y : axes.z, angle);
    } else {
        axes = facing == FACING_FIXED      ? former_fixed_axes(self, particle)
               : facing == FACING_VELOCITY ? axes_facing(heading)
                                           : axes;
        axes = axes_turned(axes, axes.z, angle);
        axes = stands ? stood_up(axes) : axes;
    }
    return params_tumble(params) ? tumbled(self, particle, axes, 0, false) : axes;
}
