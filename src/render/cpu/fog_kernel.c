// The smoke close around an eye that is inside it, as shaders/render/fog.frag marches it.
#include "render/cpu/sprites.h"

typedef struct fog_ray {
    w3 start, ray, lamps;
    wfloat stride, cells_per_stride;
    w4 sum;
} fog_ray;

WIDE void add_step(const easel *self, const soot_volume *volume, const placed_grid *grid,
                   fog_ray *along, int step) {
    const soot_draw_def *def = &self->list->shown.def;
    const float range = volume->fog_range;
    const v3 origin = v3_add_scaled(v3_sub(volume->origin, self->list->shown.camera.eye),
                                    (v3){0.125f, 0.25f, 0.5f}, self->time * range / 3.4f);
    const wfloat depth = along->stride * ((float)step + 0.5f);
    const w3 point = w3_add_scaled(along->start, along->ray, depth);
    const w3 noise =
        read_noise(&self->stock.flame_noise, w3_scale(w3_sub(point, w3_all(origin)),
                                                      w_all(3.4f / FLAME_NOISE_PERIOD / range)));
    const w4 light = read_grid(grid, w3_add_scaled(point, noise, w_all(0.5f * range)));
    if (!w_any(w_above(light.a, 0))) {
        return;
    }

    const wfloat share = volume->fog_share * w_fade_out(0.5f * range, range, depth);
    const wfloat lumps =
        w_positive(1.0f + w_mix(12, 4, w_smoothstep(0.2f, 0.7f, light.a)) * noise.x);
    const wfloat alpha =
        1.0f - w_rough_exp(-4.0f * light.a * light.a * along->cells_per_stride * share * lumps);
    w3 color = w3_plus(w3_add_scaled(w3_times(def->ambient_light, light.rgb.y), along->lamps,
                                     lamps_in_smoke(light)),
                       def->sun_light, light.rgb.x);
    color = w3_plus(color, volume->fire_color, 16.0f * w_square(w_square(light.rgb.z)));
    color = self->air.is_thermal
                ? w_thermal(&self->air, w_zero(), 6.0f * noise.y, w_all(1))
                : w3_mul(color, w3_times(volume->fog_albedo, w_positive(1.0f + 2.2f * noise.y)));
    along->sum = w4_add_scaled(along->sum, (w4){color, w_all(1)}, (1.0f - along->sum.a) * alpha);
}

WIDE fog_ray start_ray(const sprite_tile *into, int at, float range, float per_cell, int steps) {
    const draw_list *list = into->pass->shared->list;
    const w2 pixel = w_in_tile(at);
    const w2 place = {(pixel.x + (float)into->where->left) * (1 / (float)into->pass->view.width),
                      (pixel.y + (float)into->where->bottom) *
                          (1 / (float)into->pass->view.height)};
    fog_ray made = {.start = sight_start(&list->shown.camera, place),
                    .ray = sight_step(&list->shown.camera, place),
                    .stride = w_min(w_load(into->stage + at), w_all(range)) * (1 / (float)steps)};
    made.cells_per_stride = made.stride * w3_length(made.ray) * per_cell;
    for (int i = 0; i < list->lights.lamp_count; i++) {
        const w3 offset = toward_light(&list->lights, i, w3_scale(made.ray, 2.0f * made.stride));
        made.lamps =
            w3_add_scaled(made.lamps, light_arriving(&list->lights, i, offset), w_all(0.8f));
    }
    return made;
}

// A row of groups takes each step together, so that their reads overlap.
void KERNEL(draw_fog)(const sprite_tile *into, int volume) {
    enum {
        AT_ONCE = GROUP_HEIGHT * TILE_SIDE / LANES
    };
    const easel *self = into->pass->shared;
    const soot_volume *from = &self->list->shown.frame.volumes[volume];
    const placed_grid *grid = &into->pass->grids[volume].light;
    const bool only_counts = self->list->shown.def.pass == SOOT_PASS_OVERDRAW;
    const int steps = FOG_STEPS * (self->list->has_detail ? 2 : 1);
    for (int first = 0; first < into->where->height * TILE_SIDE; first += AT_ONCE * LANES) {
        fog_ray rays[AT_ONCE];
        for (int i = 0; i < AT_ONCE; i++) {
            rays[i] = start_ray(into, first + i * LANES, from->fog_range, grid->per_cell, steps);
            rays[i].sum.rgb.x = w_all(only_counts ? 1.0f : 0.0f);
        }
        for (int step = 0; !only_counts && step < steps; step++) {
            for (int i = 0; i < AT_ONCE; i++) {
                add_step(self, from, grid, &rays[i], step);
            }
        }
        for (int i = 0; i < AT_ONCE; i++) {
            slip_under(into->light, first + i * LANES, wi_all(~0U), rays[i].sum);
        }
    }
}
