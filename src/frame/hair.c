// Makes one layer's batch of hair.
#include "frame/frame.h"

enum {
    GRID_CELLS = 9000,
    CURVES_PER_TASK = 64,
    FEWEST_POINTS = 10
};

#define CHEAPEST_POINTS 0.33f // As a share of the best.

void frame_take_hair(frame_hair *made, const hair *source, const collider_set *colliders,
                     arena *from) {
    const groom *all = source->strands;
    const int points = source->params->drawn_points;
    const size_t cells = cloud_room(GRID_CELLS),
                 pieces = (size_t)all->wisp_count * (size_t)(points - 1);
    const size_t row = round_up((size_t)points, MAX_LANES);
    *made = (frame_hair){.source = source, .near = hair_find_obstacles(source, colliders)};
    made->walls = made->near.end_slot > 0
                      ? ARENA_ARRAY(from, soot_hair_wall, all->wisp_count * points)
                      : NULL;
    made->guides = ARENA_ARRAY(from, float, (size_t)all->strands *GUIDE_ROWS *row);
    made->locks = ARENA_ARRAY(from, float, (size_t)all->lock_count *LOCK_ROWS *row);
    made->wisps = ARENA_ARRAY(from, soot_wisp_point, all->wisp_count * points);
    made->skin = ARENA_ARRAY(from, soot_capsule, MAX_SKIN_CAPSULES);
    made->cells = ARENA_ARRAY(from, cloud_cell, cells);
    made->scratch = ARENA_ARRAY(from, float, 3 * cells);
    made->depths = ARENA_ARRAY(from, float, pieces);
    made->pieces = ARENA_ARRAY(from, soot_hair_piece, pieces);
    depth_sort_take_memory(&made->sort, from, pieces);
}

typedef struct curve_job {
    const frame_hair *into;
    void (*make)(const frame_hair *into, int index);
    int count;
} curve_job;

static void make_some_curves(void *context, int task) {
    const curve_job *job = context;
    for (int i = task * CURVES_PER_TASK; i < mini((task + 1) * CURVES_PER_TASK, job->count); i++) {
        job->make(job->into, i);
    }
}

static void make_curves(const scheduler *tasks, curve_job job) {
    tasks_run(tasks, make_some_curves, &job, (job.count + CURVES_PER_TASK - 1) / CURVES_PER_TASK);
}

// Hair hides the sky from itself as smoke does. The control hairs stand for all of it.
static cloud_grid find_sky(const frame_hair *into) {
    const hair_params *params = into->source->params;
    const groom *all = into->source->strands;
    cloud_extent extent = {0};
    for (int pass = 0; pass < 2; pass++) {
        for (int i = 0; i < all->strands * into->points; i += 5) {
            const v3 position = guide_position(into, i / into->points, i % into->points);
            if (pass == 0) {
                cloud_weigh(&extent, position, all->spacing, 1);
            } else {
                cloud_measure(&extent, position, 1);
            }
        }
    }
    const cloud_grid grid = cloud_fit(&extent, GRID_CELLS);
    const float width = (float)params->hairs * params->width / (float)all->strands;

    cloud_clear(&grid, into->cells);
    for (int i = 0; i < all->points * all->stride; i++) {
        const v3 position =
            v3_lerp(groom_vector(all->previous, i), groom_vector(all->position, i), into->moment);
        cloud_stencil around;
        if (all->length[i] > 0 && cloud_stencil_at(&grid, position, &around)) {
            cloud_add(
                into->cells, &around,
                (cloud_cell){0.3f * width * all->length[i] / (grid.cell_size * grid.cell_size)});
        }
    }
    into->step->kernels->cloud_find_sky(&grid, into->cells,
                                        cloud_light_within(into->scratch, &grid));
    return grid;
}

static void shade_guides(const frame_hair *into) {
    const cloud_grid grid = find_sky(into);
    const cloud_light light = cloud_light_within(into->scratch, &grid);
    for (int strand = 0; strand < into->source->strands->strands; strand++) {
        float *sky = guide_curve(into, strand) + (ptrdiff_t)GUIDE_SKY * into->row_length;
        for (int i = 0; i < into->points; i++) {
            sky[i] = cloud_sky_at(&grid, light, guide_position(into, strand, i));
        }
    }
}

// A piece's rank is its number, so that is all that has to be kept.
static void scatter_pieces(void *context, size_t first, const uint32_t *slots, int count) {
    const frame_hair *into = context;
    for (int i = 0; i < count; i++) {
        into->sort.ranks[first + slots[i]] = first + (size_t)i;
    }
}

static void deliver_pieces(void *context, size_t first, const uint32_t *slots, size_t count) {
    const frame_hair *into = context;
    const uint32_t segments = (uint32_t)into->points - 1;
    for (size_t i = 0; i < count; i++) {
        const uint32_t item = (uint32_t)into->sort.ranks[slots[i]];
        into->pieces[first + i] =
            (soot_hair_piece){(uint16_t)(item / segments), (uint16_t)(item % segments)};
    }
}

// Whole strands cannot be sorted: dark inner hair would streak the top. Returns the wisps' bounds.
static bounds sort_pieces(frame_hair *into, const frame_plan *plan) {
    const int wisp_count = into->source->strands->wisp_count;
    depth_sort *sort = &into->sort;
    bounds box = bounds_empty();
    float nearest = INFINITY, farthest = -INFINITY, *depth = into->depths;
    for (const soot_wisp_point *line = into->wisps; line < into->wisps + wisp_count * into->points;
         line += into->points) {
        box = bounds_including(box, line->position);
        for (int i = 1; i < into->points; i++, depth++) {
            *depth = v3_dot(
                v3_sub(v3_lerp(line[i - 1].position, line[i].position, 0.5f), plan->view.eye),
                plan->view.forward);
            nearest = minf(*depth, nearest);
            farthest = maxf(*depth, farthest);
            box = bounds_including(box, line[i].position);
        }
    }
    sort->count = (size_t)(depth - into->depths);
    sort->depths = into->depths;
    sort->nearest = nearest;
    sort->farthest = farthest;
    sort->scatter = scatter_pieces;
    sort->deliver = deliver_pieces;
    sort->user = into;
    depth_sort_run(sort, &plan->world->step);
    return box;
}

soot_hair_batch frame_build_hair(const frame_plan *plan, frame_hair *into) {
    const hair *from = into->source;
    const hair_params *params = from->params;
    const groom *all = from->strands;
    const step_context *step = &plan->world->step;
    if (!params->visible || all->wisp_count == 0 || into->owner->showing < SHOW_SMALL) {
        return (soot_hair_batch){0};
    }
    const int cheaper =
        (int)((float)params->drawn_points * lerp(1, CHEAPEST_POINTS, plan->view.economy));
    into->points = maxi(cheaper, mini(FEWEST_POINTS, params->drawn_points));
    into->row_length = (int)round_up((size_t)into->points, MAX_LANES);
    into->step = step;
    into->moment = frame_moment_of(plan, into->owner);
    into->head = transform_from_pose(body_pose_at(from->motion, into->moment));
    hair_place_skin(&into->near, &step->colliders, into->moment, into->skin);

    make_curves(&step->frame_tasks, (curve_job){into, guide_tessellate, all->strands});
    shade_guides(into);
    make_curves(&step->frame_tasks, (curve_job){into, lock_blend, all->lock_count});
    make_curves(&step->frame_tasks, (curve_job){into, wisp_blend, all->wisp_count});
    const bounds box = sort_pieces(into, plan);

    const float *own = params->color.channel, *tint = into->owner->tint.channel;
    const v3 shade = soot_recolor((v3){own[0], own[1], own[2]}, (v3){tint[0], tint[1], tint[2]});
    return (soot_hair_batch){.wisps = into->wisps,
                             .hairs = all->hairs,
                             .wisp_count = all->wisp_count,
                             .points = into->points,
                             .hairs_per_wisp = all->hairs_per_wisp,
                             .pieces = into->pieces,
                             .piece_count = (int)into->sort.count,
                             .effect = into->owner->id,
                             .walls = into->walls,
                             .skin = into->skin,
                             .skin_count = into->near.skin_count,
                             .low = box.low,
                             .high = box.high,
                             .spacing = all->spacing,
                             .axes = {into->head.x, into->head.y, into->head.z},
                             .technique = (soot_hair_technique)params->technique,
                             .shading = (soot_hair_shading)params->shading,
                             .color = {shade.x, shade.y, shade.z, own[3] * tint[3]},
                             SOOT_HAIR_NUMBERS(COPY_NUMBER)};
}
