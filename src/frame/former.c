#include "frame/former.h"

#include <assert.h>

enum {
    FEWEST_BAND_SEGMENTS = 12
};

soot_rib *former_add_rib(const former *self, int particle, v3 position, v3 side, float along) {
    frame_plan *plan = self->plan;
    const soot_sprite *sprite = &self->from->sprites[particle];
    assert(plan->rib_count < plan->most_ribs);
    soot_rib *added = &plan->ribs[plan->rib_count++];
    *added = (soot_rib){.position = position,
                        .along = along,
                        .side = side,
                        .from = -1,
                        .erosion = self->from->details[particle].erosion,
                        .temperature = sprite->temperature};
    memcpy(added->color, sprite->color, sizeof added->color);
    return added;
}

// The sorted follow the other sprites that wait to be sorted. The rest go in front of the unsorted.
void former_join(const former *self, int particle) {
    frame_plan *plan = self->plan;
    sprite_order *order = &plan->order;
    const soot_rib *last = &plan->ribs[plan->rib_count - 1];
    soot_sprite sprite = self->from->sprites[particle];
    soot_sprite_detail detail = self->from->details[particle];
    const v3 span = v3_sub(last->position, last[-1].position);
    sprite.position = v3_add_scaled(last[-1].position, span, 0.5f);
    sprite.size = sqrtf(maxf(v3_dot(span, span), 4 * v3_dot(last->side, last->side)));
    detail.rib = (float)(plan->rib_count - 2);
    if (self->is_sorted) {
        order->ids[order->count] = former_key(self, particle);
        order->unsorted[order->count] = sprite;
        order->unsorted_details[order->count++] = detail;
    } else {
        *--plan->sprites[UNSORTED_DETAILED] = sprite;
        *--plan->details[UNSORTED_DETAILED] = detail;
        plan->counts[UNSORTED_DETAILED]++;
    }
}

void former_feather_end(const former *self, soot_rib *rib) {
    if (self->params->feather > 0) {
        rib->color[3] =
            (uint16_t)((float)rib->color[3] *
                       smoothstep(0, self->params->feather, 1 - fabsf(2 * rib->along - 1)));
    }
}

// Its origin is the form's centre.
typedef struct placed_form {
    transform axes;
    float width, height;
} placed_form;

static placed_form place_form(const former *self, int particle) {
    const particle_params *params = self->params;
    const soot_sprite *sprite = &self->from->sprites[particle];
    const float life = self->from->source->particles->column[LIFE][self->from->first + particle];
    placed_form made = {
        former_axes(self, particle),
        sprite->size * (params->aspect == UNSET ? 1 : params->aspect) *
            curve_at(&params->width_over_life, self->from->details[particle].age / life),
        sprite->size};
    const v3 pivot = v3_mul(params->pivot, (v3){made.width, made.height, made.width});
    made.axes.origin = v3_sub(sprite->position, transform_direction(&made.axes, pivot));
    return made;
}

static void form_quad(const former *self, int particle) {
    const soot_sprite_detail *detail = &self->from->details[particle];
    placed_form quad = place_form(self, particle);

    // A streak spreads the same light over its length.
    const float streak = self->params->mesh[0] ? 0
                                               : v3_dot(detail->velocity, quad.axes.y) *
                                                     minf(self->params->stretch, detail->age);
    const float opacity = streak == 0 ? 1 : 1 / sqrtf(1 + fabsf(streak) / quad.height);
    const v3 centre = v3_add_scaled(quad.axes.origin, quad.axes.y, -streak / 2),
             side = v3_scale(quad.axes.y, (quad.height + fabsf(streak)) / 2);
    for (int edge = 0; edge < 2; edge++) {
        soot_rib *added = former_add_rib(
            self, particle, v3_add_scaled(centre, quad.axes.x, ((float)edge - 0.5f) * quad.width),
            side, (float)edge);
        added->color[3] = (uint16_t)((float)added->color[3] * opacity);
    }
    former_join(self, particle);
}

// An arc is centred on a ring's top, and on a cylinder's front.
static void form_band(const former *self, int particle) {
    const particle_params *params = self->params;
    const placed_form band = place_form(self, particle);
    const float share_of_view =
        band.width / (v3_length(v3_sub(band.axes.origin, self->plan->view.eye)) + 1e-9f);
    const int count = (int)clampf(150 * sqrtf(share_of_view), FEWEST_BAND_SEGMENTS, BAND_SEGMENTS);
    for (int i = 0; i <= count; i++) {
        const float along = (float)i / (float)count;
        const float turns =
            i == count && params->arc == 360 ? -0.5f : (along - 0.5f) * params->arc / 360;
        const float across = sin_turns(turns) * band.width / 2, ahead = cos_turns(turns) / 2;
        v3 middle, side;
        if (params->form == FORM_RING) {
            const v3 rim = {across, ahead * band.height, 0};
            middle = v3_scale(rim, 1 - params->band / 2);
            side = v3_scale(rim, params->band / 2);
        } else {
            const v3 foot = {across, 0, ahead * band.width};
            middle = v3_scale(foot, (params->flare + 1) / 2);
            side = v3_add_scaled((v3){0, band.height / 2, 0}, foot, (params->flare - 1) / 2);
        }
        soot_rib *added = former_add_rib(self, particle, transform_point(&band.axes, middle),
                                         transform_direction(&band.axes, side), along);
        if (params->arc < 360) {
            former_feather_end(self, added);
        }
        if (i > 0) {
            former_join(self, particle);
        }
    }
}

void frame_form_layer(frame_plan *plan, const frame_layer *from) {
    const instance *owner = from->owner;
    const particle_params *params = from->source->params;
    former self = {plan,        from,
                   params,      owner->emitters[from->source->index].group == SORTED_DETAILED,
                   owner->pose, {.turns = false}};
    if (owner->motion && owner->motion->moved) {
        self.pose = body_pose_at(owner->motion, frame_moment_of(plan, owner));
        const transform shown = transform_from_pose(self.pose);
        self.rewind = params->space == SPACE_LOCAL ? carriage_between(&owner->motion->to, &shown)
                                                   : self.rewind;
    }
    if (params_are_ribbon(params)) {
        form_ribbons(&self);
        return;
    }
    void (*const form)(const former *, int) = from->source->form == SOOT_QUAD   ? form_quad
                                              : from->source->form == SOOT_BAND ? form_band
                                                                                : form_beam;
    for (int i = 0; i < from->count; i++) {
        if (from->sprites[i].size > 0) {
            form(&self, i);
        }
    }
}
