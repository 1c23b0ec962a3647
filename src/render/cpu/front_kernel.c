// A shock front bends the light from what is behind it, as in shaders/render/gas_front.frag.
#include "render/cpu/sprites.h"
#include "render/cpu/warp.h"
#include "render/front.h"

typedef struct shock {
    const soot_gas_volume *volume;
    const float *excess;
    v3 corner, size, cell, per_cell, last,
        charge;     // `last` is in cells from the middle of the first.
    bounds pressed; // Around all that is inside the front.
    float reach;    // The same, from the charge.
} shock;

typedef struct wide_ray {
    w3 start, direction;
} wide_ray;

typedef struct crossing {
    wfloat entry, crest, crest_at;
} crossing;

static wfloat excess_at(const shock *of, w3 point) {
    const uint32_t width = (uint32_t)of->volume->width,
                   plane = width * (uint32_t)of->volume->height;
    const w3 place = cell_within(
        w3_sub(w3_mul(w3_sub(point, w3_all(of->corner)), w3_all(of->per_cell)), w3_of(w_all(0.5f))),
        of->last);
    const w3 whole = W3_EACH(w_whole, place), share = w3_sub(place, whole);
    const wint index =
        w_truncate(whole.x) + w_truncate(whole.y) * width + w_truncate(whole.z) * plane;
    wfloat lines[4];
    for (uint32_t i = 0; i < 4; i++) {
        wint pair[2];
        wi_gather_pairs(of->excess + i % 2 * width + i / 2 * plane, index, pair);
        lines[i] = w_lerp(w_from_bits(pair[0]), w_from_bits(pair[1]), share.x);
    }
    return w_lerp(w_lerp(lines[0], lines[1], share.y), w_lerp(lines[2], lines[3], share.y),
                  share.z);
}

WIDE w3 along_ray(const wide_ray *ray, wfloat distance) {
    return w3_add_scaled(ray->start, ray->direction, distance);
}

// A cubic B-spline from eight linear reads.
static wfloat smooth_excess_at(const shock *of, w3 point) {
    const wfloat places[3] = {point.x, point.y, point.z};
    wfloat sides[3][2], weights[3][2], sum = w_zero();
    for (int axis = 0; axis < 3; axis++) {
        const float cell = v3_axis(of->cell, axis);
        const wfloat f = w_fraction((places[axis] - v3_axis(of->corner, axis)) * (1 / cell) - 0.5f),
                     g = 1.0f - f;
        const wfloat second = 2.0f / 3 - f * f * (1.0f - 0.5f * f);
        weights[axis][0] = g * g * g * (1.0f / 6) + second;
        weights[axis][1] = 1.0f - weights[axis][0];
        sides[axis][0] = places[axis] + cell * (second / weights[axis][0] - 1.0f - f);
        sides[axis][1] = places[axis] + cell * (f * f * f * (1.0f / 6) / weights[axis][1] + g);
    }
    for (int i = 0; i < 8; i++) {
        sum += weights[0][i & 1] * weights[1][i >> 1 & 1] * weights[2][i >> 2] *
               excess_at(of, (w3){sides[0][i & 1], sides[1][i >> 1 & 1], sides[2][i >> 2]});
    }
    return sum;
}

// Where a ray enters a box, and where it leaves.
WIDE w2 through_box(const wide_ray *ray, bounds box) {
    const w3 per_ray = {1.0f / (ray->direction.x + 1e-12f), 1.0f / (ray->direction.y + 1e-12f),
                        1.0f / (ray->direction.z + 1e-12f)};
    const w3 low = w3_mul(w3_sub(w3_all(box.low), ray->start), per_ray),
             high = w3_mul(w3_sub(w3_all(box.high), ray->start), per_ray);
    return (w2){w_positive(w3_largest(w3_min(low, high))), w3_smallest(w3_max(low, high))};
}

// The part of a ray that may be inside the front.
WIDE w2 through_front(const shock *of, const wide_ray *ray) {
    const w2 boxed = through_box(ray, of->pressed);
    const w3 offset = w3_sub(w3_all(of->charge), ray->start);
    const wfloat nearest = w3_dot(offset, ray->direction);
    const w3 aside = w3_add_scaled(offset, ray->direction, -nearest);
    const wfloat half = w_sqrt(w_positive(of->reach * of->reach - w3_dot(aside, aside)));
    return (w2){w_max(boxed.x, nearest - half), w_min(boxed.y, nearest + half)};
}

// It takes the shader's steps, but only those within `wanted`.
static crossing march(const shock *of, const wide_ray *ray, w2 whole, w2 wanted, wint going) {
    const wfloat far = whole.y,
                 stride = w_max(w_all(of->cell.x), (far - whole.x) * (1.0f / FRONT_STEPS));
    wfloat at = whole.x + stride * w_whole(w_clamp((wanted.x - whole.x) / stride, 0, FRONT_STEPS));
    wfloat before = excess_at(of, along_ray(ray, at));
    crossing found = {w_all(-1), before, at};
    for (int step = 0; step <= FRONT_STEPS && w_any(going); step++) {
        const wfloat last = at;
        at = w_min(at + stride, far);
        const wfloat now = excess_at(of, along_ray(ray, at));
        found.entry = w_select(going & w_below(found.entry, 0) & w_above(now, 0),
                               w_lerp(last, at, w_saturate(-before / (now - before))), found.entry);
        const wint rises = going & w_less(found.crest, now);
        found.crest = w_select(rises, now, found.crest);
        found.crest_at = w_select(rises, at, found.crest_at);
        going &= w_less(at, wanted.y) & (rises | w_below(found.entry, 0));
        before = now;
    }
    if (!w_any(w_above(found.crest, -0.3f))) {
        return found;
    }

    const wfloat back = excess_at(of, along_ray(ray, found.crest_at - stride));
    const wfloat ahead = excess_at(of, along_ray(ray, found.crest_at + stride));
    const wfloat shift = w_clamp(
        0.5f * (ahead - back) / w_max(2.0f * found.crest - back - ahead, w_all(1e-6f)), -1, 1);
    found.crest_at = w_min(found.crest_at + stride * shift, far);
    found.entry = w_select(w_below(found.entry, 0), found.crest_at, found.entry);
    found.crest = w_select(w_above(found.crest, -0.3f),
                           smooth_excess_at(of, along_ray(ray, found.crest_at)), found.crest);
    return found;
}

WIDE w3 inward_at(const shock *of, w3 point) {
    wfloat slopes[3];
    for (int axis = 0; axis < 3; axis++) {
        const w3 step = w3_all(v3_along(axis, v3_axis(of->cell, axis)));
        slopes[axis] = (excess_at(of, w3_add(point, step)) - excess_at(of, w3_sub(point, step))) *
                       v3_axis(of->per_cell, axis);
    }
    return w3_unit((w3){slopes[0], slopes[1], slopes[2]});
}

// It fades where the wave is being absorbed, which is everywhere but the floor.
WIDE wfloat strength_at(const shock *of, const wide_ray *ray, const crossing *found) {
    const w3 crest =
        along_ray(ray, w_lerp(found->crest_at, found->entry, w_smoothstep(0, 2, found->crest)));
    const w3 room = w3_min(w3_sub(crest, w3_all(v3_sub(of->corner, (v3){0, of->size.y, 0}))),
                           w3_sub(w3_all(v3_add(of->corner, of->size)), crest));
    const float band = maxf(of->volume->absorb, of->cell.x);
    return of->volume->refraction * w_smoothstep(0.4f * band, 1.5f * band, w3_smallest(room)) *
           w_smoothstep(0, 0.08f, found->crest);
}

static warped bend(const easel *self, const void *job, w2 pixel) {
    const shock *of = job;
    const lens *camera = &self->list->shown.camera;
    const float width = (float)self->canvas.width, height = (float)self->canvas.height;
    const w2 place = {pixel.x * (1 / width), pixel.y * (1 / height)};
    const wide_ray ray = {sight_start(camera, place), w3_unit(sight_step(camera, place))};
    const wfloat stage = canvas_distance(self, pixel);
    w2 whole = through_box(&ray, (bounds){of->corner, v3_add(of->corner, of->size)}),
       wanted = through_front(of, &ray);
    whole.y = w_min(whole.y, stage / w3_along(ray.direction, camera->forward));
    wanted.y = w_min(wanted.y, whole.y);
    warped made = {pixel, w_all(1), w_less(whole.x, whole.y) & w_less(wanted.x, wanted.y)};
    if (!w_any(made.moves)) {
        return made;
    }
    const crossing found = march(of, &ray, whole, wanted, made.moves);
    const wfloat strength = strength_at(of, &ray, &found);
    made.moves &= w_above(found.crest, 0) & w_above(strength, 0);
    if (!w_any(made.moves)) {
        return made;
    }

    const w3 point = along_ray(&ray, found.entry), inward = inward_at(of, point);
    const wfloat grazing = w_square(1.0f - w_abs(w3_dot(inward, ray.direction)));
    const wfloat depth = w_max(w3_along(point, camera->forward),
                               w_all(camera->is_parallel ? 0 : camera->near_plane));
    const wfloat radius = w3_length(w3_sub(point, w3_all(of->charge))),
                 lever = w_saturate((stage - depth) / radius);
    const wfloat rim =
        0.42f * w_rough_exp(-1.1f * found.crest) - 0.85f * w_rough_exp(-6.0f * found.crest);
    const wfloat gain =
        w_positive(1.0f + w_min(strength, w_all(2)) * w_sqrt(lever) * grazing * (rim + 0.1f));
    made.gain = self->canvas.takes_light ? gain : w_sqrt(gain);

    const wfloat reach = strength * FRONT_BENDING * lever * grazing * radius;
    const w2 at = {
        pixel.x + width * reach * w3_along(inward, camera->right) / half_view_at(camera, 0, depth),
        pixel.y + height * reach * w3_along(inward, camera->up) / half_view_at(camera, 1, depth)};
    const wint is_hidden = w_less(canvas_distance(self, at), depth);
    made.at = (w2){w_select(is_hidden, pixel.x, at.x), w_select(is_hidden, pixel.y, at.y)};
    return made;
}

static void find_limits(shock *of) {
    const soot_gas_volume *volume = of->volume;
    const float *excess = of->excess, margin = 2 * v3_largest(of->cell);
    bounds box = bounds_empty();
    float farthest = 0;
    for (int z = 0; z < volume->depth; z++) {
        for (int y = 0; y < volume->height; y++) {
            for (int x = 0; x < volume->width; x++) {
                if (*excess++ > 0) {
                    const v3 middle = v3_add(
                        of->corner,
                        v3_mul(of->cell, (v3){(float)x + 0.5f, (float)y + 0.5f, (float)z + 0.5f}));
                    box = bounds_including(box, middle);
                    farthest = maxf(farthest, v3_length(v3_sub(middle, of->charge)));
                }
            }
        }
    }
    of->pressed = bounds_grown(box, margin);
    of->reach = farthest + margin;
}

bool KERNEL(draw_front)(easel *self, const soot_gas_volume *volume) {
    const v3 eye = self->list->shown.camera.eye;
    const v3 sides = {(float)volume->width, (float)volume->height, (float)volume->depth};

    // A gas that is one cell thick is still read two at a time.
    float *excess = SCRATCH_ARRAY(&self->extras, float,
                                  (volume->width + 1) * (volume->height + 1) * (volume->depth + 1));
    if (!excess) {
        return false;
    }
    memset(excess, 0,
           sizeof(float) *
               (size_t)((volume->width + 1) * (volume->height + 1) * (volume->depth + 1)));
    front_find_excess(volume, excess);
    shock of = {.volume = volume,
                .excess = excess,
                .corner = v3_sub(volume->low, eye),
                .size = v3_sub(volume->high, volume->low),
                .last = v3_max(v3_sub(sides, v3_all(1.002f)), v3_all(0)),
                .charge = v3_sub(volume->charge, eye)};
    of.cell = (v3){of.size.x / sides.x, of.size.y / sides.y, of.size.z / sides.z};
    of.per_cell = (v3){1 / of.cell.x, 1 / of.cell.y, 1 / of.cell.z};
    find_limits(&of);
    const pixel_box all = {0, 0, (int16_t)self->canvas.width, (int16_t)self->canvas.height};
    return of.pressed.low.x > of.pressed.high.x ||
           KERNEL(warp_picture)(self, &(warp){all, bend, &of});
}
