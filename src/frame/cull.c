// Fill rate is the cost of smoke, and most billows in a thick cloud are hidden. This walks from the
// front to the back over a coarse picture of the optical depth so far, and drops what cannot show.
#include "frame/frame.h"
#include "sim/sight.h"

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

// The sprites of a small instance hide little, and cost little to draw.
static bool is_exempt(const frame_plan *plan, const soot_sprite *sprite) {
    const int volume = plan->materials[sprite->material].volume;
    return volume < 0 || plan->effects[volume].source->showing == SHOW_SMALL;
}

static cover_map fit_cover(const frame_plan *plan, const soot_sprite *sprites, size_t count) {
    bounds box = bounds_empty();
    for (size_t i = 0; i < count; i++) {
        const disc outline = is_exempt(plan, &sprites[i]) ? (disc){0} : project(plan, &sprites[i]);
        if (outline.radius > 0 && is_in_view(plan, outline)) {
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

static bool keep_volume_sprite(const frame_plan *plan, const cover_map *map,
                               const soot_sprite *sprite, const soot_sprite_detail *detail) {
    const soot_material *material = &plan->materials[sprite->material];
    const disc outline = project(plan, sprite);
    if (!is_in_view(plan, outline) || !map->depths) {
        return is_in_view(plan, outline);
    }

    // Fire shows through more smoke than smoke does.
    const disc at = in_cells(map, outline);
    const float needed = lerp(HIDDEN_BEST, HIDDEN_CHEAPEST, plan->view.economy);
    if (is_covered(map, at, needed) &&
        is_covered(map, at, needed + 0.6f * logf(1 + frame_radiance(material, sprite, detail)))) {
        return false;
    }

    // A renderer may fade billows that are close to the eye, and a texture's shape is unknown.
    if (material->shading == SOOT_SMOKE && !material->additive && !material->texture[0] &&
        outline.depth > sprite->size) {
        add_cover(map, at,
                  detail->thickness * detail->share * sprite_alpha(sprite) *
                      (1 - 0.5f * detail->erosion));
    }
    return true;
}

size_t frame_cull(const frame_plan *plan, size_t count) {
    soot_sprite *sprites = plan->sprites[UNSORTED_DETAILED] - count;
    soot_sprite_detail *details = plan->details[UNSORTED_DETAILED] - count;
    if (!view_has_frustum(&plan->view)) {
        return count;
    }
    const cover_map map = plan->cover ? fit_cover(plan, sprites, count) : (cover_map){0};
    size_t first_kept = count;
    for (size_t i = count; i-- > 0;) {
        if (is_exempt(plan, &sprites[i]) ||
            keep_volume_sprite(plan, &map, &sprites[i], &details[i])) {
            first_kept--;
            sprites[first_kept] = sprites[i];
            details[first_kept] = details[i];
        }
    }
    return count - first_kept;
}
