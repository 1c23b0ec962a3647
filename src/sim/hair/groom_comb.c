// Combs each control hair into its rest shape. Hair that is only grown outward and dropped is a mop
// over the face.
//
// The work is done on the unit sphere that the skull is a stretched copy of. The eyes are at a
// height of -0.27, and the chin at -1.6.
#include "base/noise.h"
#include "sim/hair/groom.h"
#include "sim/hair/scalp.h"

enum {
    COMB_STEPS = 240
};

#define CROWN_SHARE 0.5f // Of the way along the parting. Behind it, hair falls from one point.
#define TIE_RADIUS 0.11f

static const v3 tie = {0, 0.25f, -1.04f};

typedef struct comb {
    int style;
    v3 root;
    v3 away;      // The way that it sets off.
    float side;   // The side of the face that it falls on.
    float rank;   // From 0 at the nape to 1 on top. Higher hair lies over the rest.
    float height; // That it rises to above the skull.
    float length; // Of a strand from the crown.
    float hem;    // The height at which it is cut.
    bool is_fringe;

    v3 place, heading;
    float travelled;
    float tied_at; // How far along a ponytail's band is; 0 until it gets there.
} comb;

static v3 along_skull(v3 direction, v3 place) {
    const v3 normal = v3_unit(place);
    return v3_add_scaled(direction, normal, -v3_dot(direction, normal));
}

static v3 away_from_parting(const scalp_root *root, float parting) {
    v3 source = scalp_parting(parting, 0);
    for (int i = 1; i <= 40; i++) {
        const v3 other = scalp_parting(parting, CROWN_SHARE * (float)i / 40);
        source = v3_dot(other, root->place) > v3_dot(source, root->place) ? other : source;
    }
    // Behind the crown the two halves lean together, so that no seam shows.
    const float behind = smoothstep(-0.4f, -0.65f, root->place.z);
    const float lean = root->side * lerp(0.05f, -0.04f * smoothstep(0.4f, 0, root->down), behind);
    return v3_unit(v3_add(v3_sub(root->place, source), (v3){lean, -0.02f * behind, 0}));
}

static comb start_comb(const hair_params *style, const scalp_root *root, float parting) {
    const float radius = (style->scalp.x + style->scalp.y + style->scalp.z) / 3;
    const v3 place = root->place;
    const float rank = smoothstep(-0.75f, 1.1f, place.y);
    const float lump = noise_space(1, v3_add(v3_scale(place, 2.5f), v3_all(9.3f)), 64);
    const float ragged = noise_space(2, v3_add(v3_scale(place, 3.5f), v3_all(9.3f)), 64);
    comb made = {
        .style = style->style,
        .root = place,
        .away = away_from_parting(root, parting),
        .side = root->side,
        .rank = rank,
        .height = style->volume / radius * lerp(0.12f, 1, rank * rank) * (1 + 0.35f * lump),
        .length = style->length / radius,
        .place = place,
    };

    // A strand from the crown loses 0.7 to going round the skull.
    made.hem = 1.7f - made.length + 0.28f * rank * rank + 0.2f * ragged;
    if (made.style == STYLE_BOB) {
        made.is_fringe = place.z > 0.3f + 0.2f * fabsf(place.x) && place.y > 0.1f;
        made.hem = made.is_fringe ? 0.04f + 0.04f * ragged - 0.3f * place.x * place.x
                                  : 1.7f - 0.74f * made.length + 0.04f * ragged;
        made.away.z += 0.9f * smoothstep(-0.2f, 0.3f, place.z); // Over the fringe's edge.
    } else if (made.style == STYLE_PONYTAIL) {
        made.height *= 0.4f;
        made.length *= 1 + 0.25f * ragged;
    } else if (made.style == STYLE_SWEPT) {
        made.away = (v3){0.25f * place.x, 0.6f * smoothstep(0.2f, 0.8f, place.z), -1};
        made.height *= 1 + 0.5f * smoothstep(0.2f, 0.8f, place.z);
    }
    made.away = v3_unit(made.is_fringe ? (v3){0.9f * place.x, -0.5f, 1} : made.away);
    made.heading = v3_unit(along_skull(made.away, place));
    return made;
}

static v3 falling_direction(const comb *at) {
    const v3 place = at->place;
    const float reach = at->style == STYLE_SWEPT ? 2.2f : 0.85f;
    const float setting_off = (float)exponential(-at->travelled / reach);
    v3 direction = v3_add_scaled((v3){0, -0.12f - smoothstep(0.1f, 1.7f * reach, at->travelled), 0},
                                 at->away, setting_off);
    if (at->is_fringe) {
        return direction;
    }

    // Clear of the face.
    const float in_front = smoothstep(0.35f, 0.75f, place.z) * smoothstep(-1.7f, -0.9f, place.y);
    if (at->style != STYLE_SWEPT) {
        direction.x += at->side * in_front * smoothstep(1.2f, 0.75f, fabsf(place.x));
    }
    direction.z -= 0.5f * in_front * smoothstep(0.85f, 0.2f, place.y);

    // In front of the shoulder or behind it, with the ends turned under.
    const float at_side = smoothstep(0.5f, 1, fabsf(place.x)) * smoothstep(-0.7f, -1.5f, place.y);
    const bool goes_forward = at->style == STYLE_LOOSE && place.z > -0.05f;
    direction.z += at->style == STYLE_BOB ? 0 : at_side * (goes_forward ? 0.2f : -0.25f);
    const float under =
        (at->style == STYLE_BOB ? 0.6f : 0.35f) * smoothstep(at->hem + 0.7f, at->hem, place.y);
    return v3_add_scaled(direction, v3_unit((v3){place.x, 0, place.z}), -under);
}

static void fall(comb *at, float step) {
    v3 direction = falling_direction(at);
    const bool on_top = at->place.y > 0;
    direction = on_top ? along_skull(direction, at->place) : direction;
    at->heading = v3_unit(v3_lerp(at->heading, v3_unit(direction), minf(9 * step, 1)));
    at->place = v3_add_scaled(at->place, at->heading, step);

    const float floor = 1 + at->height * (1 - (float)exponential(-(at->travelled + step) / 0.4f));
    if (on_top || v3_length(at->place) < floor) {
        at->place = v3_scale(v3_unit(at->place), floor);
    }
}

// Along the skull to the band, where each strand keeps its side of the bundle; then out and down.
static void gather(comb *at, float step) {
    const v3 across = {at->root.x, at->root.y - tie.y + 0.5f * maxf(at->root.z, 0), 0};
    const v3 band = v3_add_scaled(tie, across, TIE_RADIUS);
    if (at->tied_at == 0) {
        const v3 remaining = v3_sub(band, at->place);
        const float distance = v3_length(remaining);
        const v3 over = {0, 0.5f * smoothstep(0.1f, 0.8f, at->place.z), 0};
        const v3 direction = v3_add(v3_unit(remaining), over);
        at->heading = v3_unit(distance > 0.15f ? along_skull(direction, at->place) : direction);
        at->place = v3_add_scaled(at->place, at->heading, step);
        const float floor = 1 + at->height * smoothstep(0, 0.4f, at->travelled);
        at->place = distance > 0.15f ? v3_scale(v3_unit(at->place), floor) : at->place;
        at->tied_at = distance < 2 * step ? at->travelled + step : 0;
        return;
    }

    const float past = at->travelled - at->tied_at;
    const float drop = smoothstep(0.1f, 0.75f + 0.3f * across.y, past);
    const float swell = 0.25f * smoothstep(0, 0.3f, past) * smoothstep(1.3f, 0.3f, past);
    at->heading = v3_unit((v3){swell * across.x, 0.3f - 1.3f * drop, drop - 1});
    at->place = v3_add_scaled(at->place, at->heading, step);
}

static bool is_cut(const comb *at) {
    if (at->style == STYLE_PONYTAIL) {
        return at->tied_at > 0 && at->travelled - at->tied_at > 0.65f * at->length;
    }
    return at->travelled > 1.3f * at->length ||
           (at->place.y < at->hem && at->travelled > 0.08f * at->length);
}

static void comb_strand(groom *target, int strand, const scalp_root *root, float parting) {
    const hair_params *style = &target->made_from;
    comb at = start_comb(style, root, parting);
    const float step = (1.3f * at.length + (at.style == STYLE_PONYTAIL ? 3.0f : 0.0f)) / COMB_STEPS;
    v3 path[COMB_STEPS + 1] = {at.place};
    int steps = 0;
    while (steps < COMB_STEPS && (steps == 0 || !is_cut(&at))) {
        (at.style == STYLE_PONYTAIL ? gather : fall)(&at, step);
        at.travelled += step;
        path[++steps] = at.place;
    }

    // Every strand has its band at the same point, so that they blend cleanly.
    const float band = at.tied_at > 0 ? minf((at.tied_at + 0.04f) / step, (float)steps) : 0;
    const int band_point = band > 0 ? (target->points - 1) * 2 / 5 : 0;
    for (int point = 0; point < target->points; point++) {
        // Segments lengthen toward the tip, where the hair bends least.
        const float share = (float)(point - band_point) / (float)(target->points - 1 - band_point);
        const float taken = point <= band_point
                                ? band * (float)point / (float)maxi(band_point, 1)
                                : lerp(band, (float)steps, share * (0.5f + 0.5f * share));
        const int before = mini((int)taken, steps - 1);
        const v3 place = v3_lerp(path[before], path[before + 1], taken - (float)before);

        const int index = point * target->stride + strand;
        groom_set_vector(target->rest, index, v3_add(style->position, v3_mul(place, style->scalp)));
        target->pinned[index] = point <= band_point ? 1.0f : 0.0f;
        target->clearance[index] = 0.85f * minf(v3_length(place) - 1, at.height) * style->scalp.x;
    }
}

void groom_comb(groom *target, const scalp *roots) {
    for (int strand = 0; strand < target->strands; strand++) {
        comb_strand(target, strand, &roots->roots[strand], roots->parting);
    }
}
