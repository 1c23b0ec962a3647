// Blends every point of every hair from the wisps, as shaders/render/hair_points.frag does.
#include "render/cpu/hair.h"

enum {
    WISPS_PER_TASK = 16
};

typedef struct blending {
    const easel *shared;
    const drawn_hair *layer;
    hair_point *points;
} blending;

// What is the same all along some hairs.
typedef struct wide_hair {
    hair_traits traits;
    wint first[3]; // Of the points of its own wisp, and of its two neighbours.
    wfloat weights[2], clumping, wildness, width, ripple, root;
    wint is_loose; // It has no neighbours.
    w3 phases, loose_offset;
} wide_hair;

WIDE w3 in_head(const soot_hair_batch *batch, w3 local) {
    return w3_direction_to_world(
        &(transform){.x = batch->axes[0], .y = batch->axes[1], .z = batch->axes[2]}, local);
}

WIDE w3 along_wisp(const soot_hair_batch *batch, wint index, wfloat share) {
    return w3_lerp(w4_gather(batch->wisps, index << 2).rgb,
                   w4_gather(batch->wisps + 1, index << 2).rgb, share);
}

// A neighbour that has blown far away is let go, or the gap would fill with fuzz.
WIDE w3 toward_neighbour(const soot_hair_batch *batch, w3 offset, wfloat weight) {
    const wfloat excess =
        w3_dot(offset, offset) * (1 / (4 * batch->spacing * batch->spacing + 1e-20f));
    return w3_scale(offset, weight / w_sqrt(w_sqrt(1.0f + excess * excess)));
}

WIDE w3 outside_skin(const soot_hair_batch *batch, v3 eye, w3 point) {
    for (const soot_capsule *each = batch->skin;
         each < batch->skin + mini(batch->skin_count, MAX_SKIN); each++) {
        const v3 line = v3_sub(each->to, each->from);
        const w3 offset = w3_sub(point, w3_all(v3_sub(each->from, eye)));
        const w3 outward =
            w3_plus(offset, line,
                    -w_saturate(w3_along(offset, line) * (1 / (v3_dot(line, line) + 1e-12f))));
        const wfloat square = w3_dot(outward, outward);
        const wint is_within = w_below(square, each->radius * each->radius);
        if (w_any(is_within)) {
            point = w3_select(
                is_within,
                w3_add_scaled(point, outward, each->radius / w_sqrt(square + 1e-14f) - 1.0f),
                point);
        }
    }
    return point;
}

WIDE w3 within_walls(const soot_hair_batch *batch, v3 eye, w3 point, wint index) {
    for (int i = 0; batch->walls && i < 2; i++) {
        const w4 wall = w4_gather(batch->walls + i, index << 2);
        const w3 wisp = w3_sub(w4_gather(batch->wisps + i, index << 2).rgb, w3_all(eye));
        point = w3_add_scaled(point, wall.rgb,
                              w_positive(-wall.a - w3_dot(w3_sub(point, wisp), wall.rgb)));
    }
    return point;
}

WIDE wide_hair describe_hairs(const drawn_hair *layer, wint wisp, wint hair) {
    const soot_hair_batch *batch = layer->batch;
    wide_hair made = {.traits = traits_of(batch, wisp, hair)};
    wint record[2];
    wi_gather_pairs(batch->hairs, (wisp * (uint32_t)batch->hairs_per_wisp + hair) << 1, record);
    const w3 own = random_four(made.traits.name, 2).rgb;
    const w4 phases = random_four(made.traits.name, 3);
    made.first[0] = wisp * (uint32_t)batch->points;
    made.first[1] = (record[0] & 0xffffU) * (uint32_t)batch->points;
    made.first[2] = (record[0] >> 16) * (uint32_t)batch->points;
    made.weights[0] = w_from_int(record[1] & 0xffffU) * (1.0f / 65535);
    made.weights[1] = w_from_int(record[1] >> 16) * (1.0f / 65535);
    made.is_loose = batch->hairs_per_wisp > 1 ? wi_equal(record[0] & 0xffffU, wisp) : wi_all(0);
    made.loose_offset =
        w3_scale(in_head(batch, w3_sub(random_four(made.traits.name, 4).rgb, w3_of(w_all(0.5f)))),
                 w_all(batch->spacing));
    made.clumping = batch->clumping * 0.55f * (1.0f - own.x * own.x * own.x);
    made.wildness = batch->frizz * w_select(made.traits.flies, 4.0f + 14.0f * own.y * own.y,
                                            0.4f + 3.0f * w_square(own.y * own.y));
    made.width =
        layer->width * (0.7f + 0.6f * own.z) * w_select(made.traits.flies, w_all(0.4f), w_all(1));
    made.phases = phases.rgb;
    made.ripple = (5.0f + 12.0f * phases.a) * (0.5f / PI);
    made.root = 1.0f / (0.1f * phases.a * phases.a + 1e-4f);
    return made;
}

WIDE w4 blend_point(const soot_hair_batch *batch, v3 eye, const wide_hair *of, float share) {
    const wfloat along = share * of->traits.length, place = along * (float)(batch->points - 1);
    const wint before = w_truncate(w_min(place, w_all((float)batch->points - 2)));
    const wfloat past = place - w_from_int(before);
    const w3 centre = along_wisp(batch, of->first[0] + before, past);
    w3 offset = w3_of(w_zero());
    for (int i = 0; i < 2; i++) {
        offset = w3_add(
            offset, toward_neighbour(
                        batch, w3_sub(along_wisp(batch, of->first[1 + i] + before, past), centre),
                        of->weights[i]));
    }
    offset = w3_select(of->is_loose, w3_scale(of->loose_offset, 1.0f + 2.0f * along), offset);
    const wfloat gathered =
        of->clumping * (w_smoothstep(0, 0.3f, along) + w_smoothstep(0.3f, 1, along));
    const w3 turns = w3_plus(of->phases, (v3){1, 0.7f, 0.85f}, along * of->ripple);
    const w3 stray = w3_scale(in_head(batch, W3_EACH(w_sin_turns, turns)),
                              of->wildness * w_smoothstep(0, 0.2f, along) * (0.6f + along * along));

    const w3 point =
        w3_add(w3_add_scaled(w3_sub(centre, w3_all(eye)), offset, 1.0f - gathered), stray);
    return (w4){
        share > 0 ? within_walls(batch, eye, outside_skin(batch, eye, point), of->first[0] + before)
                  : point,
        of->width * (1 - 0.9f * smoothstep(0.7f, 1, share)) * w_ease((share + 0.002f) * of->root)};
}

// The lanes run through the hairs of one wisp after another.
static void blend_some(void *job, int task) {
    const blending *self = job;
    const drawn_hair *layer = self->layer;
    const soot_hair_batch *batch = layer->batch;
    const int each = layer->hairs_per_wisp, first = task * WISPS_PER_TASK * each;
    const int end = mini((task + 1) * WISPS_PER_TASK, batch->wisp_count) * each;
    for (int i = first; i < end; i += LANES) {
        uint32_t wisps[LANES], hairs[LANES];
        hair_point *roots[LANES];
        for (int lane = 0; lane < LANES; lane++) {
            const int number = mini(i + lane, end - 1);
            wisps[lane] = (uint32_t)(number / each);
            hairs[lane] = (uint32_t)(number % each);
            roots[lane] = self->points + hair_point_index(layer, number / each, 0, number % each);
        }
        const wide_hair some = describe_hairs(layer, wi_load(wisps), wi_load(hairs));
        for (int point = 0; point < batch->points; point++) {
            hair_point made[LANES];
            w4_store((float *)made, blend_point(batch, self->shared->list->shown.camera.eye, &some,
                                                (float)point / (float)(batch->points - 1)));
            for (int lane = 0; lane < LANES; lane++) {
                memcpy(roots[lane][point * each], made[lane], sizeof(hair_point));
            }
        }
    }
}

bool KERNEL(blend_hairs)(easel *self) {
    const hair_list *list = &self->list->hair;
    size_t total = 0;
    for (int i = 0; i < list->count; i++) {
        total += hair_point_index(&list->layers[i], list->layers[i].batch->wisp_count, 0, 0);
    }
    hair_point *points = SCRATCH_ARRAY(&self->hair_points, hair_point, total);
    for (int i = 0; points && i < list->count; i++) {
        const drawn_hair *layer = &list->layers[i];
        tasks_run(&self->tasks, blend_some, &(blending){self, layer, points},
                  (layer->batch->wisp_count + WISPS_PER_TASK - 1) / WISPS_PER_TASK);
        points += hair_point_index(layer, layer->batch->wisp_count, 0, 0);
    }
    return points != NULL;
}
