// How an effect's flames move, as a smooth field. Neighbouring sprites must carry their noise alike
// or the sheet that they share would blur, so none can go by its own velocity.
#include "frame/frame.h"

#define RANGE_IN_DEVIATIONS 2.0f

static bool is_flame(const frame_layer *which) {
    return which->source->params->shading == SOOT_FLAME;
}

static float weight_of(const frame_layer *from, int index) {
    return from->sprites[index].size * sprite_alpha(&from->sprites[index]) *
           from->details[index].fuel;
}

// The velocities of local particles are already relative to their effect.
static v3 origin_velocity(const frame_plan *plan, const frame_layer *from) {
    const instance *owner = from->owner;
    return owner->motion && !owner->paused && from->source->params->space != SPACE_LOCAL
               ? body_velocity_at(owner->motion, v3_all(0),
                                  plan->world->step.length * owner->time_scale)
               : v3_all(0);
}

static void find_mean(const frame_plan *plan, const frame_effect *from, soot_volume *volume) {
    double total = 1e-30, sum[3] = {0}, squares = 0;
    for (const frame_layer *each = from->layers; each < from->layers + from->layer_count; each++) {
        const v3 carried = origin_velocity(plan, each);
        for (int i = 0; is_flame(each) && i < each->count; i++) {
            const v3 velocity = v3_sub(each->details[i].velocity, carried);
            const double weight = weight_of(each, i);
            total += weight;
            sum[0] += weight * velocity.x;
            sum[1] += weight * velocity.y;
            sum[2] += weight * velocity.z;
            squares += weight * v3_dot(velocity, velocity);
        }
    }
    const v3 mean = {(float)(sum[0] / total), (float)(sum[1] / total), (float)(sum[2] / total)};
    volume->flow_mean = mean;
    volume->flow_range =
        RANGE_IN_DEVIATIONS * sqrtf(maxf((float)(squares / total) - v3_dot(mean, mean), 1e-12f));
}

static void gather(const frame_plan *plan, const frame_effect *into, const cloud_grid *grid,
                   v3 mean) {
    cloud_clear(grid, into->flow_cells);
    for (const frame_layer *each = into->layers; each < into->layers + into->layer_count; each++) {
        const v3 usual = v3_add(mean, origin_velocity(plan, each));
        for (int i = 0; is_flame(each) && i < each->count; i++) {
            const float weight = weight_of(each, i);
            const v3 rest = v3_scale(v3_sub(each->details[i].velocity, usual), weight);
            cloud_stencil around;
            if (weight > 0 && cloud_stencil_at(grid, each->sprites[i].position, &around)) {
                cloud_add(into->flow_cells, &around, (cloud_cell){rest.x, rest.y, rest.z, weight});
            }
        }
    }
}

void frame_find_flow(const frame_plan *plan, int index, const cloud_extent *extent) {
    const frame_effect *into = &plan->effects[index];
    soot_volume *volume = &plan->volumes[index];
    find_mean(plan, into, volume);
    if (!extent) {
        return;
    }

    const cloud_grid grid = cloud_fit(extent, into->flow_budget);
    const float radius = cloud_mean_radius(extent), blur = 0.4f + radius / grid.cell_size;
    gather(plan, into, &grid, volume->flow_mean);
    const kernel_table *kernels = plan->world->step.kernels;
    kernels->cloud_blur(&grid, into->flow_cells, (cloud_cell){blur, blur, blur, blur});

    // Far from any flame it eases to the mean.
    kernels->frame->write_flow_grid(into->flow_cells, cloud_total(&grid), 1e-4f * radius,
                                    volume->flow_range, into->flow_texels);
    volume->flow = grid_for_host(&grid, into->flow_texels);
}
