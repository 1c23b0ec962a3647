// Fill rate is the cost of smoke, and most billows in a thick cloud are hidden. This walks from the
// front to the back over a coarse picture of the optical depth so far, and drops what cannot show.
#include "frame/frame.h"

// Optical depths past which a sprite is dropped. The cover is an underestimate, so less than
// exp(-depth) of it would have shown.
#define HIDDEN_BEST 3.2f
#define HIDDEN_CHEAPEST 1.5f

// A sprite's outline, as tangents of the angle from the view's axis.
typedef struct disc {
    float x, y, radius, depth;
} disc;

typedef struct cover_map {
    float *depths;
    float left, bottom, cells_per_unit;
} cover_map;

static disc project(const frame_plan *plan, const soot_sprite *sprite) {
    const v3 offset = v3_sub(sprite->position, plan->view.eye);
    const float depth = v3_dot(offset, plan->view.forward);
    const float scale = 1 / maxf(depth, 1e-6f);
    return (disc){v3_dot(offset, plan->right) * scale, v3_dot(offset, plan->view.up) * scale,
                  sprite->size / 2 * scale, depth};
}

static bool is_in_view(const frame_plan *plan, disc outline) {
    return outline.depth > 0 && fabsf(outline.x) - outline.radius < plan->view.tan_half_fov[0] &&
           fabsf(outline.y) - outline.radius < plan->view.tan_half_fov[1];
}

static bool is_plain(const frame_plan *plan, const soot_sprite *sprite) {
    return plan->materials[sprite->material].shading == SOOT_UNLIT;
}

static cover_map fit_cover(const frame_plan *plan, size_t count) {
    bounds box = bounds_empty();
    for (size_t i = 0; i < count; i++) {
        const disc outline = project(plan, &plan->sprites[i]);
        if (outline.radius > 0 && !is_plain(plan, &plan->sprites[i]) && is_in_view(plan, outline)) {
            const v3 centre = {outline.x, outline.y, 0};
            box = bounds_union(box, bounds_grown((bounds){centre, centre}, outline.radius));
        }
    }
    const v3 edge = {plan->view.tan_half_fov[0], plan->view.tan_half_fov[1], 0};
    const v3 low = v3_max(box.low, v3_scale(edge, -1));
    const v3 size = v3_sub(v3_min(box.high, edge), low);
    const cover_map map = {plan->cover, low.x, low.y,
                           COVER_SIDE / maxf(maxf(size.x, size.y), 1e-9f)};

    // What lies beyond the edge of the view counts as covered.
    for (int y = 0; y < COVER_SIDE; y++) {
        for (int x = 0; x < COVER_SIDE; x++) {
            const bool beyond =
                (float)x > size.x * map.cells_per_unit || (float)y > size.y * map.cells_per_unit;
            map.depths[y * COVER_SIDE + x] = beyond ? 1e9f : 0;
        }
    }
    return map;
}

static int cell_of(float place) {
    return (int)clampf(place, 0, COVER_SIDE - 1);
}

static disc in_cells(const cover_map *map, disc outline) {
    return (disc){(outline.x - map->left) * map->cells_per_unit,
                  (outline.y - map->bottom) * map->cells_per_unit,
                  outline.radius * map->cells_per_unit, outline.depth};
}

// The thin rim of a sprite is left out of the test.
static bool is_covered(const cover_map *map, disc at, float needed) {
    const float reach = 0.75f * at.radius;
    const int left = cell_of(at.x - reach), right = cell_of(at.x + reach);
    for (int y = cell_of(at.y - reach), top = cell_of(at.y + reach); y <= top; y++) {
        for (int x = left; x <= right; x++) {
            if (map->depths[y * COVER_SIDE + x] < needed) {
                return false;
            }
        }
    }
    return true;
}

static void add_cover(const cover_map *map, disc at, float depth) {
    const float reach = 0.75f * at.radius;
    const float per_square = 1 / (reach * reach);
    const int left = cell_of(at.x - reach), right = cell_of(at.x + reach);
    for (int y = cell_of(at.y - reach), top = cell_of(at.y + reach); y <= top; y++) {
        const float dy = (float)y + 0.5f - at.y;
        for (int x = left; x <= right; x++) {
            const float dx = (float)x + 0.5f - at.x;
            map->depths[y * COVER_SIDE + x] +=
                depth * maxf(1 - (dx * dx + dy * dy) * per_square, 0);
        }
    }
}

static bool keep_volume_sprite(const frame_plan *plan, const cover_map *map, size_t index) {
    const soot_sprite *sprite = &plan->sprites[index];
    const soot_sprite_detail *detail = &plan->details[index];
    const particle_params *params = plan->layers[sprite->material].source->params;
    const disc outline = project(plan, sprite);
    if (!is_in_view(plan, outline)) {
        return false;
    }

    // Fire shows through more smoke than smoke does.
    const disc at = in_cells(map, outline);
    const float needed = lerp(HIDDEN_BEST, HIDDEN_CHEAPEST, plan->view.economy);
    if (plan->sorted && is_covered(map, at, needed) &&
        is_covered(map, at, needed + 0.6f * logf(1 + frame_radiance(params, sprite, detail)))) {
        return false;
    }

    // A renderer may fade billows that are close to the eye, and a texture's shape is unknown.
    if (params->shading == SOOT_SMOKE && params->blend == BLEND_ALPHA && !params->texture[0] &&
        outline.depth > sprite->size) {
        add_cover(map, at,
                  detail->thickness * detail->share * sprite_alpha(sprite) *
                      (1 - 0.5f * detail->erosion));
    }
    return true;
}

size_t frame_cull(const frame_plan *plan, size_t count) {
    const bool has_frustum = plan->view.tan_half_fov[0] > 0 && plan->view.tan_half_fov[1] > 0;
    const cover_map map = fit_cover(plan, count);
    size_t first_kept = count;
    for (size_t i = count; i-- > 0;) {
        const soot_sprite *sprite = &plan->sprites[i];
        if (sprite->size > 0 &&
            (!has_frustum || is_plain(plan, sprite) || keep_volume_sprite(plan, &map, i))) {
            first_kept--;
            plan->sprites[first_kept] = *sprite;
            plan->details[first_kept] = plan->details[i];
        }
    }
    const size_t kept = count - first_kept;
    memmove(plan->sprites, plan->sprites + first_kept, kept * sizeof(soot_sprite));
    memmove(plan->details, plan->details + first_kept, kept * sizeof(soot_sprite_detail));
    return kept;
}
