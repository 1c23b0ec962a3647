// Grows hair on an ellipsoid that faces +z, and combs it away from a parting and down. Hair that is
// only grown outward and dropped is a mop over the face.
//
// The work is done on the unit sphere that the ellipsoid is a stretched copy of.
#include "base/random.h"
#include "sim/hair.h"

enum {
    COMB_STEPS = 160
};

#define GOLDEN_TURN 0.38196601f
#define LOWEST_ROOT (-0.72f)

// The height of the hairline, by how far round from the back (0) to the front (1) a place is.
static float hairline_at(v3 place) {
    static const curve line = {
        .count = 6,
        .time = {0, 0.29f, 0.5f, 0.68f, 0.86f, 1},
        .value = {{{LOWEST_ROOT}}, {{-0.48f}}, {{-0.2f}}, {{-0.12f}}, {{0.4f}}, {{0.52f}}},
    };
    return curve_at(&line, 0.5f + 0.5f * v3_unit((v3){place.x, 0, place.z}).z);
}

static v3 on_sphere(float height, float turns) {
    const float across = sqrtf(maxf(1 - height * height, 0));
    return (v3){across * sin_turns(turns), height, across * cos_turns(turns)};
}

// Behind the crown, the two sides' hair may mix.
static int side_of(v3 root, float parting) {
    return root.z < -0.55f ? 0 : root.x < parting ? -1 : 1;
}

static v3 combed_direction(v3 place, float side, float travelled) {
    const float front = smoothstep(-0.3f, 0.7f, place.z);
    const float top = smoothstep(0.1f, 0.9f, place.y);
    const float behind = smoothstep(0, -0.7f, place.z);
    const float sideways =
        side * (1 - behind) * (top + front * smoothstep(0.95f, 0.55f, fabsf(place.x)) * 1.6f);
    const float down = lerp(1, 0.12f, top * smoothstep(1.2f, 0, travelled));
    return (v3){sideways, -down, -0.3f * front * smoothstep(-0.9f, -0.2f, place.y) - behind * top};
}

static void comb_strand(groom *target, int strand, v3 root) {
    const hair_params *style = &target->made_from;
    const float side = root.x < style->parting ? -1.0f : 1.0f;
    const float rank = smoothstep(-0.4f, 1, root.y); // Hair from higher up lies over the rest.
    const float radius = (style->scalp.x + style->scalp.y + style->scalp.z) / 3;

    // Cut roughly level: a strand is as long as `length` from the crown, and shorter from lower
    // down.
    const float drop = style->scalp.y * (1 - root.y) + 0.5f * radius * (1 - rank);
    const float length = maxf(style->length - drop, 0.35f * style->length) *
                         lerp(0.92f, 1, random_unit(1, (uint32_t)strand));
    const float step = length / COMB_STEPS / radius;

    v3 place = root;
    for (int taken = 0, point = 0; point < target->points; taken++) {
        // Segments lengthen toward the tip, where the hair bends least.
        const float share = (float)point / (float)(target->points - 1);
        if ((float)taken >= COMB_STEPS * share * (0.6f + 0.4f * share)) {
            groom_set_vector(target->rest, point++ * target->stride + strand,
                             v3_add(style->position, v3_mul(place, style->scalp)));
        }
        const float travelled = (float)taken * step;
        const v3 normal = v3_unit(place);
        v3 direction = combed_direction(normal, side, travelled);
        if (place.y > -0.25f) {
            direction = v3_add_scaled(direction, normal, -v3_dot(direction, normal));
        }
        place = v3_add_scaled(place, v3_unit(direction), step);

        const float height =
            1 + style->volume / radius * lerp(0.2f, 1, rank) * smoothstep(-0.08f, 0.5f, travelled);
        if (place.y > -0.25f || v3_length(place) < height) {
            place = v3_scale(v3_unit(place), height);
        }
    }

    for (int i = target->stride + strand; i < target->stride * target->points;
         i += target->stride) {
        target->length[i] = v3_length(
            v3_sub(groom_vector(target->rest, i), groom_vector(target->rest, i - target->stride)));
    }
}

// One of `places` points spread evenly from the crown down to the nape. False if it is bare skin.
static bool spiral_root(int index, int places, v3 *root) {
    const float height = lerp(1, LOWEST_ROOT, ((float)index + 0.5f) / (float)places);
    *root = on_sphere(height, GOLDEN_TURN * (float)index);
    return height > hairline_at(*root);
}

static int count_roots(int places) {
    int count = 0;
    for (int i = 0; i < places; i++) {
        count += spiral_root(i, places, &(v3){0});
    }
    return count;
}

// The parting gets pairs of roots of its own, so that it is a clean line.
static void grow_strands(groom *target) {
    const float parting = target->made_from.parting;
    const float across = sqrtf(1 - parting * parting);
    const int pairs = target->strands < 16 ? 0 : (int)(0.7f * sqrtf((float)target->strands));
    int strand = 0;
    for (; strand < 2 * pairs; strand++) {
        const int pair = strand / 2;
        const float turns = lerp(0.09f, 0.35f, (float)pair / (float)(pairs - 1));
        comb_strand(target, strand,
                    (v3){parting + (strand % 2 ? 0.008f : -0.008f), across * sin_turns(turns),
                         across * cos_turns(turns)});
    }

    int places = target->strands - strand;
    while (count_roots(places) < target->strands - strand) {
        places += 1 + places / 200;
    }
    for (int i = 0; strand < target->strands; i++) {
        v3 root;
        if (spiral_root(i, places, &root)) {
            comb_strand(target, strand++, root);
        }
    }
}

static v3 root_on_sphere(const groom *from, int strand) {
    const v3 scalp = from->made_from.scalp;
    return v3_mul(v3_sub(groom_vector(from->rest, strand), from->made_from.position),
                  (v3){1 / scalp.x, 1 / scalp.y, 1 / scalp.z});
}

// A hair starts near one control hair, and leans toward two more on the same side of the parting.
static void blend_hairs_of(groom *target, int strand) {
    enum {
        NEIGHBOURS = 6
    };
    const float parting = target->made_from.parting;
    const v3 root = root_on_sphere(target, strand);
    int nearest[NEIGHBOURS];
    float distances[NEIGHBOURS];
    for (int i = 0; i < NEIGHBOURS; i++) {
        nearest[i] = strand;
        distances[i] = INFINITY;
    }
    for (int other = 0; other < target->strands; other++) {
        const v3 place = root_on_sphere(target, other);
        const float distance = v3_length(v3_sub(place, root));
        int slot = NEIGHBOURS;
        for (; other != strand && side_of(place, parting) * side_of(root, parting) >= 0 &&
               slot > 0 && distance < distances[slot - 1];
             slot--) {
            if (slot < NEIGHBOURS) {
                nearest[slot] = nearest[slot - 1];
                distances[slot] = distances[slot - 1];
            }
        }
        if (slot < NEIGHBOURS) {
            nearest[slot] = other;
            distances[slot] = distance;
        }
    }

    for (int index = strand; index < target->made_from.hairs; index += target->strands) {
        const uint32_t key = random_bits(2, (uint32_t)index);
        const float second = 0.5f * random_unit(key, 0), third = 0.35f * random_unit(key, 1);
        target->blends[index] = (hair_blend){{strand, nearest[random_bits(key, 2) % NEIGHBOURS],
                                              nearest[random_bits(key, 3) % NEIGHBOURS]},
                                             {1 - second - third, second, third}};
    }
}

void groom_comb(groom *target) {
    grow_strands(target);
    for (int strand = 0; strand < target->strands; strand++) {
        blend_hairs_of(target, strand);
    }
}
