#include "frame/survey.h"

#include "sim/sight.h"

// Below these shares of the view's height, an instance does without grids.
#define SMALL_SHARE 0.04f
#define SMALL_SHARE_IF_FEW 0.16f
#define FEW_PARTICLES 512

#define LIGHT_REACH 40.0f // In its sizes. Further from the eye, a light out of view does not count.
#define SHADOW_REACH 3.0f

enum {
    UNSEEN_LIGHTS = 8,
    MASK_SIDE = 64,
    MOST_SPREADS = 4
};

typedef struct asset_traits {
    bool has_volumes, has_smoke, gives_light;
    double population; // Of its smoke and flames.
    float size;        // Of those.
} asset_traits;

static bool has_moved(const instance *which) {
    return which->motion && which->motion->has_moved;
}

static asset_traits traits_of(const layer *layers, int count, bool moves) {
    asset_traits found = {0};
    for (const layer *each = layers; each < layers + count; each++) {
        const particle_params *params = each->params;
        if (params->visible && params->shading != SOOT_UNLIT) {
            const double population = moves ? each->population : each->population_at_rest;
            found.has_volumes = true;
            found.has_smoke = found.has_smoke || params->shading == SOOT_SMOKE;
            found.population += population;
            found.size = maxf(each->largest_size * cube_root((float)population), found.size);
        }
        found.gives_light = found.gives_light || (params->visible && params->light > 0);
    }
    return found;
}

// From the nearest of its origin and a ball that lies within its particles.
static float distance_to(instance *of, const soot_world *world, const soot_view *view) {
    const bounds box = instance_bounds(of, &world->step);
    const float to_origin = v3_length(v3_sub(of->pose.position, view->eye));
    if (box.low.x > box.high.x) {
        return to_origin;
    }
    const float to_box = v3_length(v3_sub(v3_min(v3_max(view->eye, box.low), box.high), view->eye));
    return minf(to_origin, 2 * to_box);
}

static float share_of_view(const asset_traits *traits, instance *of, const soot_world *world,
                           const soot_view *view) {
    if (!view || !view_has_frustum(view) || of->source->keeps_grids) {
        return 1;
    }
    return traits->size * of->scale /
           (2 * view->tan_half_fov[1] * distance_to(of, world, view) + 1e-9f);
}

static asset_traits own_traits(instance *of) {
    return traits_of(instance_layers(of), of->source->layer_count, has_moved(of));
}

float survey_share_of_view(instance *of, const soot_world *world, const soot_view *view) {
    const asset_traits traits = own_traits(of);
    return share_of_view(&traits, of, world, view);
}

typedef struct candidate {
    instance *of;
    float weight;
} candidate;

typedef struct survey {
    const soot_world *world;
    const soot_view *view; // Null if it takes in everything.
    v3 right;
    candidate shadow, lights[UNSEEN_LIGHTS]; // The last is the weakest.
    bool wants_details;
    unsigned kinds; // A bit for each group that a layer would be in by itself.
} survey;

// One particle settles it for most, and spares measuring them all.
static bool is_seen(const survey *from, instance *of) {
    const asset *source = of->source;
    for (const layer *each = source->layers;
         from->view && each < source->layers + source->layer_count; each++) {
        const pool_span part = of->emitters[each->index].particles;
        if (part.count > 0 && view_sees_point(from->view, from->right,
                                              pool_vector(each->particles, POSITION, part.first))) {
            return true;
        }
    }
    return !from->view || view_sees_box(from->view, instance_bounds(of, &from->world->step));
}

static bool shades_the_view(const survey *from, bounds box) {
    const v3 fall =
        v3_scale(v3_unit(from->view->sun), -SHADOW_REACH * v3_length(v3_sub(box.high, box.low)));
    return box.low.x <= box.high.x &&
           view_sees_box(from->view, bounds_union(box, (bounds){v3_add(box.low, fall),
                                                                v3_add(box.high, fall)}));
}

static void consider_light(survey *into, instance *of) {
    const bounds box = instance_bounds(of, &into->world->step);
    const v3 centre = v3_lerp(box.low, box.high, 0.5f);
    const float size = v3_length(v3_sub(box.high, box.low));
    const candidate next = {of, size / (v3_length(v3_sub(centre, into->view->eye)) + 1e-9f)};
    if (box.low.x > box.high.x || next.weight < 1 / LIGHT_REACH ||
        next.weight <= into->lights[UNSEEN_LIGHTS - 1].weight) {
        return;
    }
    int place = UNSEEN_LIGHTS - 1;
    for (; place > 0 && into->lights[place - 1].weight < next.weight; place--) {
        into->lights[place] = into->lights[place - 1];
    }
    into->lights[place] = next;
}

static showing choose_showing(survey *into, const asset_traits *traits, instance *of) {
    if (of->hidden) {
        return SHOW_NOTHING;
    }
    const bool seen = is_seen(into, of);
    if (!seen && traits->gives_light) {
        consider_light(into, of);
    }
    if (!traits->has_volumes || !into->view) {
        return seen ? SHOW_WHOLE : SHOW_NOTHING;
    }

    // The largest smoke keeps its grid, which also hides the sky from what is in it or under it.
    const float share = share_of_view(traits, of, into->world, into->view);
    const bool shades = traits->has_smoke &&
                        (seen || shades_the_view(into, instance_bounds(of, &into->world->step)));
    if (shades && share > into->shadow.weight) {
        into->shadow = (candidate){of, share};
    }
    const bool is_small =
        share < (traits->population <= FEW_PARTICLES ? SMALL_SHARE_IF_FEW : SMALL_SHARE);
    if (!seen) {
        return !shades ? SHOW_NOTHING : is_small ? SHOW_SMALL_SHADOW : SHOW_SHADOW;
    }
    return is_small ? SHOW_SMALL : SHOW_WHOLE;
}

static void choose_own_groups(survey *into, instance *of) {
    EACH_LAYER(each, of) {
        const particle_params *params = each->params;
        emitter *own = &of->emitters[each->index];
        const bool shades = of->showing > SHOW_LIGHT && params->shading == SOOT_SMOKE;
        if (!params->visible || own->particles.count == 0 || of->showing == SHOW_NOTHING) {
            own->group = LEFT_OUT;
        } else if (of->showing < SHOW_SMALL) {
            own->group = params->light > 0 || shades ? UNDRAWN : LEFT_OUT;
        } else {
            const bool is_plain = !into->wants_details && !layer_needs_details(each);
            own->group = (uint8_t)((is_plain ? SORTED_PLAIN : SORTED_DETAILED) +
                                   (params->blend == BLEND_ADDITIVE));
            into->kinds |= 1U << own->group;
        }
    }
}

// A coarse picture of the view, with a bit for each cell.
typedef struct view_mask {
    uint64_t rows[MASK_SIDE];
} view_mask;

typedef struct mask_rect {
    uint64_t columns;
    int bottom, top;
} mask_rect;

// A renderer may draw a tiny sprite a little larger, so there is a margin.
static mask_rect rect_of(const survey *from, instance *of, const layer *which) {
    if (!from->view) {
        return (mask_rect){~(uint64_t)0, 0, MASK_SIDE - 1};
    }
    const view_extent found =
        view_extent_of(from->view, instance_layer_bounds(of, which, &from->world->step));
    int low[2], high[2];
    for (int axis = 0; axis < 2; axis++) {
        const float cells = MASK_SIDE / (2 * from->view->tan_half_fov[axis]);
        low[axis] =
            (int)clampf(found.low[axis] * cells + 0.5f * MASK_SIDE - 0.5f, 0, MASK_SIDE - 1);
        high[axis] =
            (int)clampf(found.high[axis] * cells + 0.5f * MASK_SIDE + 0.5f, 0, MASK_SIDE - 1);
    }
    const uint64_t columns = ~(uint64_t)0 << low[0] & ~(uint64_t)0 >> (MASK_SIDE - 1 - high[0]);
    return (mask_rect){found.is_behind ? 0 : columns, low[1], high[1]};
}

static bool mask_meets(const view_mask *mask, mask_rect rect) {
    uint64_t met = 0;
    for (int row = rect.bottom; row <= rect.top; row++) {
        met |= mask->rows[row];
    }
    return met & rect.columns;
}

static void mask_add(view_mask *mask, mask_rect rect) {
    for (int row = rect.bottom; row <= rect.top; row++) {
        mask->rows[row] |= rect.columns;
    }
}

typedef struct overlap_masks {
    view_mask covering,
        detailed; // Where there are sprites that are not additive; and sorted details.
    bool has_spread;
} overlap_masks;

typedef void overlap_rule(overlap_masks *masks, uint8_t *group, mask_rect rect);

// Applies the rule to the layers that are in one of `groups`, a set of bits.
static void apply_rule(const survey *from, overlap_masks *masks, unsigned groups,
                       overlap_rule *rule) {
    EACH_ASSET(source, from->world) {
        EACH_INSTANCE(each, source) {
            for (int i = 0; each->showing >= SHOW_SMALL && i < source->layer_count; i++) {
                if (groups >> each->emitters[i].group & 1U) {
                    rule(masks, &each->emitters[i].group,
                         rect_of(from, each, &instance_layers(each)[i]));
                }
            }
        }
    }
}

static void mark_covering(overlap_masks *masks, uint8_t *group, mask_rect rect) {
    mask_add(&masks->covering, rect);
    if (*group == SORTED_DETAILED) {
        mask_add(&masks->detailed, rect);
    }
}

static void sort_if_covered(overlap_masks *masks, uint8_t *group, mask_rect rect) {
    if (mask_meets(&masks->covering, rect)) {
        *group = *group == UNSORTED_PLAIN ? SORTED_PLAIN : SORTED_DETAILED;
    }
    if (*group == SORTED_DETAILED) {
        mask_add(&masks->detailed, rect);
    }
}

static void join_if_overlapped(overlap_masks *masks, uint8_t *group, mask_rect rect) {
    if (mask_meets(&masks->detailed, rect)) {
        *group = SORTED_DETAILED;
        mask_add(&masks->detailed, rect);
        masks->has_spread = true;
    }
}

static void settle_overlaps(const survey *from) {
    const unsigned sorted = 1U << SORTED_DETAILED | 1U << SORTED_PLAIN;
    if (!(from->kinds & sorted) || (from->kinds & (from->kinds - 1)) == 0) {
        return;
    }
    overlap_masks masks = {.has_spread = true};
    apply_rule(from, &masks, sorted, mark_covering);
    apply_rule(from, &masks, 1U << UNSORTED_DETAILED | 1U << UNSORTED_PLAIN, sort_if_covered);
    for (int round = 1; masks.has_spread; round++) {
        if (round == MOST_SPREADS) {
            memset(&masks.detailed, 0xff, sizeof masks.detailed);
        }
        masks.has_spread = false;
        apply_rule(from, &masks, 1U << SORTED_PLAIN, join_if_overlapped);
    }
}

void survey_world(const soot_world *world, const soot_view *view) {
    survey state = {.world = world,
                    .view = view && view_has_frustum(view) ? view : NULL,
                    .wants_details = view && view->wants_details};
    state.right = view ? v3_cross(view->forward, view->up) : v3_all(0);
    EACH_ASSET(source, world) {
        const asset_traits resting = traits_of(source->layers, source->layer_count, false),
                           moving = traits_of(source->layers, source->layer_count, true);
        EACH_INSTANCE(each, source) {
            const asset_traits usual = has_moved(each) ? moving : resting;
            const asset_traits traits = each->is_tuned ? own_traits(each) : usual;
            each->showing = (uint8_t)choose_showing(&state, &traits, each);
            choose_own_groups(&state, each);
        }
    }
    for (int i = 0; i < UNSEEN_LIGHTS && state.lights[i].of; i++) {
        state.lights[i].of->showing = (uint8_t)maxi(state.lights[i].of->showing, SHOW_LIGHT);
        choose_own_groups(&state, state.lights[i].of);
    }
    if (state.shadow.of) {
        state.shadow.of->showing =
            state.shadow.of->showing >= SHOW_SMALL ? SHOW_WHOLE : SHOW_SHADOW;
        choose_own_groups(&state, state.shadow.of);
    }
    settle_overlaps(&state);
}
