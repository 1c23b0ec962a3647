#include "render/smoke_map.h"

#include <string.h>

#define BLOB_DEVIATIONS 2.8f
#define EXTINCTION 1.2f // Matches a blob's shadow to a grid's.

// The map's axes: across, along, and toward the sun.
typedef struct map_frame {
    v3 centre, axes[3];
    float reach;
} map_frame;

// A body of smoke as the sun sees it, in reaches.
typedef struct outline {
    v3 centre, half_size;
} outline;

static bool is_mapped(const lighting *lights, const soot_frame *frame, size_t index) {
    const soot_volume *volume = &frame->volumes[index];
    return (int)index != lights->smoke_volume && (volume->light.cells || volume->smoke.peak > 0);
}

// The columns of the inverse of its axes: one standard deviation, in three directions.
static void find_spreads(const soot_blob *blob, v3 spreads[3]) {
    const v3 *axes = blob->axes;
    const float per_volume = 1 / v3_dot(axes[0], v3_cross(axes[1], axes[2]));
    for (int i = 0; i < 3; i++) {
        spreads[i] = v3_scale(v3_cross(axes[(i + 1) % 3], axes[(i + 2) % 3]), per_volume);
    }
}

static v3 in_axes(const v3 axes[3], v3 offset) {
    return (v3){v3_dot(offset, axes[0]), v3_dot(offset, axes[1]), v3_dot(offset, axes[2])};
}

static outline outline_of(const map_frame *map, const soot_volume *volume) {
    const v3 half = v3_scale(grid_size(&volume->light), 0.5f);
    v3 spreads[3] = {{half.x, 0, 0}, {0, half.y, 0}, {0, 0, half.z}}, sum = {0};
    if (!volume->light.cells) {
        find_spreads(&volume->smoke, spreads);
    }
    for (int i = 0; i < 3; i++) {
        const v3 part = in_axes(map->axes, spreads[i]);
        sum = v3_add(sum,
                     volume->light.cells ? v3_max(part, v3_scale(part, -1)) : v3_mul(part, part));
    }
    if (!volume->light.cells) {
        sum = v3_scale((v3){sqrtf(sum.x), sqrtf(sum.y), sqrtf(sum.z)}, BLOB_DEVIATIONS);
    }
    const v3 centre =
        volume->light.cells ? v3_add(volume->light.corner, half) : volume->smoke.centre;
    return (outline){v3_scale(in_axes(map->axes, v3_sub(centre, map->centre)), 1 / map->reach),
                     v3_scale(sum, 1 / map->reach)};
}

// By moments, so that it moves smoothly. False if there is no smoke.
static bool fit_map(map_frame *map, const lighting *lights, const soot_frame *frame) {
    double total = 0, sum[3] = {0}, squares = 0;
    for (size_t i = 0; i < frame->volume_count; i++) {
        if (is_mapped(lights, frame, i)) {
            const outline body = outline_of(map, &frame->volumes[i]);
            const float size = v3_dot(body.half_size, body.half_size);
            const double looks = size / (size + v3_dot(body.centre, body.centre) + 1e-30f),
                         weight = looks * looks;
            total += weight;
            for (int axis = 0; axis < 3; axis++) {
                sum[axis] += weight * v3_axis(body.centre, axis);
            }
            squares += weight * ((double)body.centre.x * body.centre.x +
                                 (double)body.centre.y * body.centre.y + size);
        }
    }
    if (!(total > 0)) {
        return false;
    }
    for (int axis = 0; axis < 3; axis++) {
        map->centre = v3_add_scaled(map->centre, map->axes[axis], (float)(sum[axis] / total));
    }
    map->reach =
        (float)sqrt(fmax((squares - (sum[0] * sum[0] + sum[1] * sum[1]) / total) / total, 1e-12));
    return true;
}

// The middle half of the map's side spans one reach each way.
static float texel_at(float place) {
    return SMOKE_MAP_SIDE * (0.5f + 0.5f * place / (1 + fabsf(place)));
}

static float place_of(int texel) {
    const float share = (float)(2 * texel + 1) / SMOKE_MAP_SIDE - 1;
    return share / (1 - fabsf(share));
}

// As soot_smoke_shadow() reads the largest: where the ray toward the sun enters the grid.
static float depth_through_grid(const soot_grid *grid, v3 point, v3 sun) {
    const v3 start =
        v3_sub(v3_scale(v3_sub(point, grid->corner), 1 / grid->cell_size), v3_all(0.5f));
    const int sides[3] = {grid->width, grid->height, grid->depth};
    float entry = -INFINITY, share[3];
    for (int axis = 0; axis < 3; axis++) {
        const float heading = v3_axis(sun, axis) + 1e-9f;
        entry = maxf(entry,
                     ((heading > 0 ? 1 : (float)sides[axis] - 2) - v3_axis(start, axis)) / heading);
    }
    const int strides[3] = {4, 4 * sides[0], 4 * sides[0] * sides[1]};
    const uint8_t *cell = grid->cells;
    for (int axis = 0; axis < 3; axis++) {
        const float place = v3_axis(start, axis) + entry * v3_axis(sun, axis);
        if (!(place >= 0 && place < (float)(sides[axis] - 1))) {
            return 0;
        }
        share[axis] = place - floorf(place);
        cell += (ptrdiff_t)place * strides[axis];
    }
    float lines[4];
    for (int i = 0; i < 4; i++) {
        const uint8_t *line = cell + i % 2 * strides[1] + i / 2 * strides[2];
        lines[i] = lerp(line[0], line[4], share[0]);
    }
    const float level =
        lerp(lerp(lines[0], lines[1], share[1]), lerp(lines[2], lines[3], share[1]), share[2]);
    return -2 * logf(maxf(level, 1) / 255);
}

// A blob from the sun: a Gaussian with this inverse covariance.
typedef struct blot {
    float xx, xy, yy, peak;
} blot;

// It is widened to a texel, and keeps its mass.
static blot blot_of(const map_frame *map, const soot_blob *blob, outline *body) {
    const float per_side = 1.2f / SMOKE_MAP_SIDE;
    const float x = 1 + fabsf(body->centre.x), y = 1 + fabsf(body->centre.y);
    float xx = powf(per_side * x * x, 2), xy = 0, yy = powf(per_side * y * y, 2);
    v3 spreads[3];
    find_spreads(blob, spreads);
    const float mass = blob->peak * fabsf(v3_dot(spreads[0], v3_cross(spreads[1], spreads[2])));
    for (int i = 0; i < 3; i++) {
        const v3 part = v3_scale(in_axes(map->axes, spreads[i]), 1 / map->reach);
        xx += part.x * part.x;
        xy += part.x * part.y;
        yy += part.y * part.y;
    }
    body->half_size.x = BLOB_DEVIATIONS * sqrtf(xx);
    body->half_size.y = BLOB_DEVIATIONS * sqrtf(yy);
    const float area = maxf(xx * yy - xy * xy, 1e-4f * xx * yy);
    return (blot){yy / area, -xy / area, xx / area,
                  EXTINCTION * sqrtf(2 * PI / area) * mass / (map->reach * map->reach)};
}

static float depth_through_blot(const blot *from, float x, float y) {
    const float square = from->xx * x * x + 2 * from->xy * x * y + from->yy * y * y;
    const float left = maxf(1 - square / (BLOB_DEVIATIONS * BLOB_DEVIATIONS), 0);
    return from->peak * left * left * left;
}

static void add_volume(smoke_map texels, const map_frame *map, const float *places,
                       const soot_volume *volume) {
    outline body = outline_of(map, volume);
    const blot flat = volume->light.cells ? (blot){0} : blot_of(map, &volume->smoke, &body);
    const v3 low = v3_sub(body.centre, body.half_size), high = v3_add(body.centre, body.half_size);
    const v3 each = {1, body.centre.z, 0.6f * body.half_size.z};
    if (!v3_is_finite(v3_add(low, high))) {
        return;
    }

    // The outermost texels stay clear, since they stand for all that lies beyond.
    const int left = maxi((int)texel_at(low.x), 1),
              right = mini((int)texel_at(high.x), SMOKE_MAP_SIDE - 2);
    for (int y = maxi((int)texel_at(low.y), 1);
         y <= mini((int)texel_at(high.y), SMOKE_MAP_SIDE - 2); y++) {
        const v3 row = v3_add_scaled(map->centre, map->axes[1], places[y] * map->reach);
        for (int x = left; x <= right; x++) {
            const float depth =
                volume->light.cells
                    ? depth_through_grid(&volume->light,
                                         v3_add_scaled(row, map->axes[0], places[x] * map->reach),
                                         map->axes[2])
                    : depth_through_blot(&flat, places[x] - body.centre.x,
                                         places[y] - body.centre.y);
            texels[y][x] = v3_add_scaled(texels[y][x], each, minf(depth, 8));
        }
    }
}

void smoke_map_paint(smoke_map map, lighting *lights, const soot_frame *frame, v3 eye) {
    const transform around = transform_around(lights->sun);
    map_frame fitted = {eye, {around.x, v3_cross(lights->sun, around.x), lights->sun}, 1};
    if (!fit_map(&fitted, lights, frame)) {
        return;
    }
    lights->smoke_map_centre = v3_sub(fitted.centre, eye);
    lights->smoke_map_reach = fitted.reach;
    lights->smoke_map_across = fitted.axes[0];

    float places[SMOKE_MAP_SIDE];
    for (int i = 0; i < SMOKE_MAP_SIDE; i++) {
        places[i] = place_of(i);
    }
    memset(map, 0, sizeof(smoke_map));
    for (size_t i = 0; i < frame->volume_count; i++) {
        if (is_mapped(lights, frame, i)) {
            add_volume(map, &fitted, places, &frame->volumes[i]);
        }
    }
}
