// Makes the drawn hairs: smooths and lights the control hairs, then blends many from them.
#include "sim/view/frame.h"

enum {
    BEST_POINTS = 24,
    CHEAPEST_POINTS = 12,
    GRID_CELLS = 24000,
    HAIRS_PER_TASK = 512
};

#define CHEAPEST_SHARE 0.14f // Of the hairs.
#define WAVELENGTH_RADII 1.7f

void frame_take_hair(frame_hair *made, const hair *source, arena *from) {
    const size_t cells = cloud_max_cells(GRID_CELLS);
    *made = (frame_hair){.source = source};
    made->guides = ARENA_ARRAY(from, guide_point, source->strands->strands * BEST_POINTS);
    made->vertices = ARENA_ARRAY(from, soot_hair_vertex, source->params->hairs * BEST_POINTS);
    made->cells = ARENA_ARRAY(from, cloud_cell, cells);
    made->scratch = ARENA_ARRAY(from, float, 3 * cells);
}

// The cubic through b and c, with tangents from their neighbours.
static v3 spline(v3 a, v3 b, v3 c, v3 d, float t) {
    const v3 leaving = v3_add_scaled(b, v3_sub(c, a), 1.0f / 6),
             arriving = v3_add_scaled(c, v3_sub(b, d), 1.0f / 6);
    const v3 middle = v3_lerp(leaving, arriving, t);
    return v3_lerp(v3_lerp(v3_lerp(b, leaving, t), middle, t),
                   v3_lerp(middle, v3_lerp(arriving, c, t), t), t);
}

static void smooth_guide(const frame_hair *into, int strand, float moment) {
    const hair_params *params = into->source->params;
    const groom *all = into->source->strands;
    v3 control[MAX_HAIR_POINTS + 2];
    for (int point = 0, i = strand; point < all->points; point++, i += all->stride) {
        control[point + 1] =
            v3_lerp(groom_vector(all->previous, i), groom_vector(all->position, i), moment);
    }
    control[0] = v3_lerp(control[2], control[1], 2);
    control[all->points + 1] = v3_lerp(control[all->points - 1], control[all->points], 2);

    const transform *head = &into->source->motion->to;
    for (int i = 0; i < into->points; i++) {
        const float place = (float)(i * (all->points - 1)) / (float)(into->points - 1);
        const int span = mini((int)place, all->points - 2);
        const v3 *near = control + span;

        // A wave's phase comes from where the lock hangs at rest, so that neighbours wave together.
        const int index = span * all->stride + strand;
        const v3 rest =
            v3_sub(v3_lerp(groom_vector(all->rest, index),
                           groom_vector(all->rest, index + all->stride), place - (float)span),
                   params->position);
        const float drop = -rest.y / params->scalp.x;
        const float turns = drop / WAVELENGTH_RADII + 0.2f * (rest.x + rest.z) / params->scalp.x +
                            0.2f * random_unit(3, (uint32_t)strand);
        const v3 outward = v3_unit((v3){rest.x, 0, rest.z});
        const v3 sway = v3_add_scaled(v3_scale((v3){outward.z, 0, -outward.x}, sin_turns(turns)),
                                      outward, 0.7f * cos_turns(turns));
        into->guides[strand * into->points + i].position = v3_add_scaled(
            spline(near[0], near[1], near[2], near[3], place - (float)span),
            transform_direction(head, sway), params->wave * smoothstep(-0.2f, 1.2f, drop));
    }
}

// Hair shadows itself as smoke does.
static void light_guides(const frame_hair *into, v3 sun) {
    const hair_params *params = into->source->params;
    const int count = params->strands * into->points;
    cloud_extent extent = {0};
    for (int i = 0; i < count; i++) {
        cloud_weigh(&extent, into->guides[i].position, params->volume, 1);
    }
    for (int i = 0; i < count; i++) {
        cloud_measure(&extent, into->guides[i].position, 1);
    }
    const cloud_grid grid = cloud_fit(&extent, GRID_CELLS);
    const int total = cloud_total(&grid);
    const float area = 0.35f * (float)params->hairs * params->width * params->length / (float)count;
    memset(into->cells, 0, sizeof(cloud_cell) * (size_t)total);
    cloud_stencil around;
    for (int i = 0; i < count; i++) {
        if (cloud_stencil_at(&grid, into->guides[i].position, &around)) {
            cloud_add(into->cells, &around,
                      (cloud_cell){{area / (grid.cell_size * grid.cell_size)}});
        }
    }

    float *density = into->scratch, *depth = density + total, *sky = depth + total;
    for (int i = 0; i < total; i++) {
        density[i] = into->cells[i].channel[0];
    }
    cloud_find_sky(&grid, density, depth, sky);
    cloud_sweep(&grid, density, sun, depth);
    for (int i = 0; i < total; i++) {
        into->cells[i] =
            (cloud_cell){{1 - 1 / (1 + depth[i] * (0.3f + 0.25f * depth[i])), 1 - sky[i]}};
    }
    for (guide_point *each = into->guides; each < into->guides + count; each++) {
        const cloud_cell shade = cloud_stencil_at(&grid, each->position, &around)
                                     ? cloud_read(into->cells, &around)
                                     : (cloud_cell){{0}};
        each->sun = 1 - shade.channel[0];
        each->sky = 1 - shade.channel[1];
    }
}

static v3 random_offset(uint32_t key, uint32_t first) {
    return (v3){random_unit(key, first) - 0.5f, random_unit(key, first + 1) - 0.5f,
                random_unit(key, first + 2) - 0.5f};
}

static void blend_hair(const frame_hair *into, int index) {
    const hair_params *params = into->source->params;
    const hair_blend *blend = &into->source->strands->blends[index];
    const uint32_t key = random_bits(4, (uint32_t)index);
    const float wild = random_unit(key, 0);
    const float frizz = 2 * params->frizz * (wild > 0.97f ? 4.0f : 1.0f);
    const v3 stray = v3_scale(random_offset(key, 1), frizz),
             bow = v3_scale(random_offset(key, 4), 3 * frizz);
    const float reach = (float)(into->points - 1) * (1 - 0.2f * wild * wild);
    const float tint = 0.5f * (random_unit(key, 7) + random_unit(5, (uint32_t)blend->source[0]));
    soot_hair_vertex *vertices = into->vertices + (size_t)index * (size_t)into->points;

    for (int i = 0; i < into->points; i++) {
        const float along = (float)i / (float)(into->points - 1);
        const int span = mini((int)(along * reach), into->points - 2);
        const float within = along * reach - (float)span;
        const guide_point *own = &into->guides[blend->source[0] * into->points + span];
        const v3 centre = v3_lerp(own[0].position, own[1].position, within);

        // A neighbour that has blown far away is let go, or the gap would fill with fuzz.
        v3 position = v3_add_scaled(v3_add_scaled(centre, stray, along), bow, along * (1 - along));
        for (int source = 1; source < HAIR_SOURCES; source++) {
            const guide_point *other = &into->guides[blend->source[source] * into->points + span];
            const v3 offset = v3_sub(v3_lerp(other[0].position, other[1].position, within), centre);
            const float hold =
                1 / (1 + along * 4 * v3_dot(offset, offset) / (params->scalp.x * params->scalp.x));
            position = v3_add_scaled(position, offset,
                                     blend->weight[source] * hold * (1 - params->clumping * along));
        }
        vertices[i] = (soot_hair_vertex){
            .position = position,
            .along = (uint8_t)(255 * along),
            .sun = (uint8_t)(255 * clampf(own->sun, 0, 1)),
            .sky = (uint8_t)(255 * clampf(own->sky, 0, 1)),
            .tint = (uint8_t)(255 * tint),
        };
    }
}

static void blend_some(void *context, int task) {
    const frame_hair *into = context;
    for (int index = task * HAIRS_PER_TASK; index < mini((task + 1) * HAIRS_PER_TASK, into->hairs);
         index++) {
        blend_hair(into, index);
    }
}

soot_hair_batch frame_build_hair(const frame_plan *plan, frame_hair *into) {
    const hair_params *params = into->source->params;
    const float share = power(CHEAPEST_SHARE, plan->view.economy);
    into->points = (int)lerp(BEST_POINTS, CHEAPEST_POINTS, plan->view.economy);
    into->hairs = mini((int)ceilf((float)params->hairs * share), params->hairs);
    for (int strand = 0; strand < params->strands; strand++) {
        smooth_guide(into, strand, world_shown_moment(plan->world));
    }
    light_guides(into, plan->view.sun);
    tasks_run(&plan->world->step.tasks, blend_some, into,
              (into->hairs + HAIRS_PER_TASK - 1) / HAIRS_PER_TASK);

    const float *tint = params->color.channel;
    return (soot_hair_batch){into->vertices,
                             into->hairs,
                             into->points,
                             params->width / power(share, 0.8f),
                             {tint[0], tint[1], tint[2], tint[3]}};
}
