// What an object's `surface` does to its colour, normal and gloss, as in
// shaders/stage/surfaces.glsl.
#include "image/noise_volume.h"
#include "raster/shadows.h"
#include "stage/cpu/scenery.h"

// Ground is seen at a grazing angle, where the usual choice of mipmap blurs it away.
#define GROUND_SHARPNESS (1.0f / 16)

typedef struct patterned {
    const workshop *shared;
    surface_point on;
    w3 place, across, upward; // In the pattern; how that changes over a pixel.
    wfloat gloss;
} patterned;

// Two of the world's axes that lie nearly in a surface, and the place and its changes along them.
typedef struct flat_place {
    w3 first, second;
    w2 at, across, upward;
} flat_place;

// Lightness, two slopes and cloudy noise, each about 0. `footprint` is a pixel's, in tiles squared.
WIDE w4 tile_at(const workshop *self, wfloat x, wfloat y, wfloat footprint) {
    const texture *ground = &self->ground;
    const w4 texel = read_texture(
        ground, (w2){x, y}, footprint * (ground->widths[0] * ground->widths[0] * GROUND_SHARPNESS));
    return (w4){w3_sub(texel.rgb, w3_of(w_all(0.5f))), texel.a - 0.5f};
}

WIDE w4 faded_tile(const workshop *self, w2 at, wfloat footprint, float metres, wfloat share) {
    return w_any(w_above(share, 0))
               ? w4_scale(tile_at(self, at.x * (1 / metres), at.y * (1 / metres),
                                  footprint * (1 / (metres * metres))),
                          share)
               : (w4){w3_of(w_zero()), w_zero()};
}

WIDE void make_ground(patterned *of, int surface) {
    const workshop *self = of->shared;
    const wfloat distance = w3_length(of->on.point);
    const w2 at = {of->place.x, of->place.z};
    const wfloat footprint = w_max(w_square(of->across.x) + w_square(of->across.z),
                                   w_square(of->upward.x) + w_square(of->upward.z));
    const w4 fine = faded_tile(self, at, footprint, FINE_TILE, w_fade_out(30, 90, distance));
    const w4 broad =
        faded_tile(self, (w2){at.y, at.x}, footprint, BROAD_TILE, w_fade_out(200, 900, distance));
    w3 *normal = &of->on.normal;
    if (surface == SURFACE_SNOW) {
        of->on.albedo =
            w3_lerp(of->on.albedo, w3_times((v3){FRESH_SNOW}, 1.0f + 0.15f * fine.rgb.x),
                    w_smoothstep(0.6f, 0.78f, normal->y + 0.25f * fine.a));
        *normal = w3_unit((w3){normal->x - 0.3f * fine.rgb.y - 0.5f * fine.a, normal->y,
                               normal->z - 0.3f * fine.rgb.z - 0.5f * broad.a});
        return;
    }

    const w4 wide = faded_tile(self, at, 4.0f * footprint, WIDE_TILE,
                               w_all(self->set.level.detail ? 1.0f : 0.0f));
    const wfloat patches = w_smoothstep(-0.15f, 0.35f, 0.7f * broad.a + wide.a);
    w3 soil = w3_lerp(w3_all((v3){DRY_EARTH}), w3_all((v3){DARK_EARTH}), patches);
    if (surface == SURFACE_GRASS) {
        const wfloat blades =
            faded_tile(self, at, footprint, 0.5f, w_fade_out(8, 30, distance)).rgb.x;
        soil = w3_scale(w3_lerp(w3_all((v3){GREEN_GRASS}), w3_all((v3){DRY_GRASS}),
                                w_saturate(patches + 1.5f * fine.a)),
                        1.0f + 2.5f * blades);
    }
    of->on.albedo = w3_scale(w3_mul(of->on.albedo, soil),
                             1.0f + 1.3f * fine.rgb.x + 1.1f * broad.rgb.x + 0.9f * wide.rgb.x);
    *normal = w3_unit((w3){normal->x - 1.2f * fine.rgb.y - 0.6f * broad.rgb.z, normal->y,
                           normal->z - 1.2f * fine.rgb.z - 0.6f * broad.rgb.y});
}

WIDE flat_place flatten(const patterned *of) {
    const w3 size = W3_EACH(w_abs, of->on.normal);
    const wint is_level = w_less(w_max(size.x, size.z), size.y),
               faces_x = ~is_level & w_less(size.z, size.x);
    const w3 x = w3_all((v3){1, 0, 0}), y = w3_all((v3){0, 1, 0}), z = w3_all((v3){0, 0, 1});
    const w3 first = w3_select(faces_x, z, x), second = w3_select(is_level, z, y);
    return (flat_place){first,
                        second,
                        {w3_dot(of->place, first), w3_dot(of->place, second)},
                        {w3_dot(of->across, first), w3_dot(of->across, second)},
                        {w3_dot(of->upward, first), w3_dot(of->upward, second)}};
}

// For a tile of this size, in metres.
WIDE wfloat footprint_of(const flat_place *flat, float width, float height) {
    return w_max(w_square(flat->across.x * (1 / width)) + w_square(flat->across.y * (1 / height)),
                 w_square(flat->upward.x * (1 / width)) + w_square(flat->upward.y * (1 / height)));
}

// A random number for the slab, how far in from its joint the place is, and the slope of its worn
// edge.
static w4 slab_at(const workshop *self, const flat_place *flat, w2 at, float width, float height,
                  float joint) {
    const wfloat y = at.y * (1 / height), x = at.x * (1 / width) + w_fraction(0.618f * w_floor(y));
    const w2 own = {w_fraction(x) - 0.5f, w_fraction(y) - 0.5f};
    const wfloat per_blur = 1.0f / (w_abs(flat->across.y) + w_abs(flat->upward.y) + joint);
    const w2 edge = {
        (1.0f - w_ease((0.5f - w_abs(own.x)) * (0.5f * width) * per_blur)) * joint * per_blur,
        (1.0f - w_ease((0.5f - w_abs(own.y)) * (0.5f * height) * per_blur)) * joint * per_blur};
    const wfloat draw =
        read_noise(&self->noise, (w3){0.173f * w_floor(x), 0.173f * w_floor(y), w_all(0.3f)}).x;
    return (w4){{draw, 1.0f - w_max(edge.x, edge.y), w_with_sign_of(edge.x, own.x)},
                w_with_sign_of(edge.y, own.y)};
}

WIDE void tilt(patterned *of, const flat_place *flat, w2 slope) {
    of->on.normal = w3_unit(
        w3_add_scaled(w3_add_scaled(of->on.normal, flat->first, slope.x), flat->second, slope.y));
}

static void make_masonry(patterned *of, int surface) {
    const flat_place flat = flatten(of);
    const wfloat footprint = footprint_of(&flat, 1, 1);
    const w4 grain = faded_tile(of->shared, flat.at, footprint, 0.95f, w_all(1));
    const w4 stain = faded_tile(of->shared, (w2){flat.at.y, flat.at.x}, footprint, 9.5f, w_all(1));
    const float rough = surface == SURFACE_STONE ? 0.7f : 0.12f;
    wfloat shade = 1.0f + 0.5f * grain.rgb.x + 0.9f * (grain.a + stain.a);
    w2 slope = {-0.25f * grain.rgb.y - rough * stain.rgb.y,
                -0.25f * grain.rgb.z - rough * stain.rgb.z};
    if (surface != SURFACE_STONE) {
        const w4 slab = slab_at(of->shared, &flat,
                                (w2){flat.at.x + 0.03f * grain.a, flat.at.y + 0.03f * stain.rgb.x},
                                0.5f, 0.25f, 0.011f);
        shade *= (1.0f + 1.3f * slab.rgb.x) * w_mix(0.35f, 1, slab.rgb.y);
        slope = (w2){slope.x + 0.5f * slab.rgb.z + 0.15f * slab.rgb.x,
                     slope.y + 0.5f * slab.a + 0.15f * slab.rgb.x};
        if (surface == SURFACE_WET_BLOCKS) {
            const wfloat puddle =
                w_smoothstep(0, 0.08f, stain.a + 0.2f * grain.a + 0.05f * (1.0f - slab.rgb.y));
            shade *= 0.55f - 0.25f * puddle;
            slope = (w2){slope.x * (0.4f - 0.37f * puddle), slope.y * (0.4f - 0.37f * puddle)};
            of->gloss = 0.68f + 0.25f * puddle;
        }
    }
    of->on.albedo = w3_scale(of->on.albedo, shade);
    tilt(of, &flat, slope);
}

static void make_wood(patterned *of) {
    const flat_place flat = flatten(of);
    const w4 plank = slab_at(of->shared, &flat, flat.at, 2.5f, 0.15f, 0.0012f);
    const wfloat wander =
        tile_at(of->shared, flat.at.x * (1 / 4.75f) + 7.0f * plank.rgb.x,
                2.0f * flat.at.y + 7.0f * plank.rgb.x, footprint_of(&flat, 4.75f, 0.5f))
            .a;
    const wfloat fibres = tile_at(of->shared, 0.4f * flat.at.x, 10.0f * flat.at.y + 1.2f * wander,
                                  footprint_of(&flat, 2.5f, 0.1f))
                              .rgb.x;
    of->on.albedo = w3_scale(of->on.albedo, (1.0f + plank.rgb.x + 1.2f * wander + 1.8f * fibres +
                                             0.16f * w_sin_turns(45 / PI * wander)) *
                                                w_mix(0.15f, 1, plank.rgb.y));
    tilt(of, &flat, (w2){0.5f * plank.rgb.z, 0.5f * plank.a + 0.2f * fibres});
    of->gloss = w_all(0.45f);
}

static void make_water(patterned *of) {
    const noise_cube *noise = &of->shared->noise;
    const float time = of->shared->set.water_time;
    const w3 broad = read_noise(
        noise, (w3){of->place.x * (1 / 4.75f), of->place.z * (1 / 4.75f), w_all(0.11f * time)});
    const w3 fine = read_noise(
        noise, (w3){of->place.z * (1 / 1.9f), of->place.x * (1 / 1.9f), w_all(0.2f * time)});
    of->on.normal =
        w3_unit(w3_add_scaled(of->on.normal, (w3){broad.x + fine.y, w_zero(), broad.y + fine.z},
                              0.45f / (1.0f + 0.03f * w3_length(of->on.point))));
    of->gloss = w_all(0.72f);
}

// Pores break up the sheen of skin.
WIDE void make_pores(patterned *of, wfloat softness) {
    const wfloat depth = 0.2f * w_smoothstep(0.5f, 0.8f, softness);
    if (w_any(w_above(depth, 0))) {
        const w3 pores = read_noise(&of->shared->noise,
                                    w3_scale(of->on.own_point, w_all(900.0f / NOISE_PERIOD)));
        of->on.normal = w3_select(
            w_above(depth, 0), w3_unit(w3_add_scaled(of->on.normal, pores, depth)), of->on.normal);
    }
}

void KERNEL(make_surfaces)(const workshop *self, const fragments *batch, surface_arrays *made) {
    const node *object = &self->picture->scene->nodes[batch->of->owner];
    const float *own = ((const object_params *)object->source->values)->color.channel;
    const v3 tint = to_linear(self->air.decodes, (v3){own[0], own[1], own[2]});
    const transform dual = solid_dual_axes(batch->of);
    const int surface = surface_of(object);
    for (int at = 0; at < batch->count; at += LANES) {
        patterned each;
        each.shared = self;
        each.on = surface_at(batch, at, &dual, tint, &self->air);
        each.gloss = w_zero();
        w_store(made->values[SURFACE_SUNLIT] + at,
                self->set.has_shadows
                    ? past_sun_map(&self->sun_map, self->set.block.sun_projection,
                                   self->set.level.detail, each.on.point, each.on.normal)
                    : w_all(1));
        if (surface != SURFACE_PLAIN) {
            each.place = w3_add(each.on.point, w3_all(self->set.ground_offset));
            each.across = w3_direction_to_world(
                &batch->of->place, w3_load_planes(batch->across[0] + at, BATCH_STRIDE));
            each.upward = w3_direction_to_world(
                &batch->of->place, w3_load_planes(batch->upward[0] + at, BATCH_STRIDE));
        }
        if (surface_is_ground(surface)) {
            make_ground(&each, surface);
        } else if (surface == SURFACE_WATER) {
            make_water(&each);
        } else if (surface == SURFACE_WOOD) {
            make_wood(&each);
        } else if (surface != SURFACE_PLAIN) {
            make_masonry(&each, surface);
        } else if (self->set.level.detail && !batch->picture) {
            make_pores(&each, w_load(batch->values[VERTEX_SOFTNESS] + at));
        }
        surface_store(made, batch, at, &each.on, w3_of(w_zero()), each.gloss);
    }
}
