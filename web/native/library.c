// Both libraries' calls with numbers and strings in place of structs, for web/sootlight/.
#include "shared.h"

#include <stdio.h>
#include <stdlib.h>

extern embedded_file render_sprites[], render_models[];
embedded_file *const fetched_lists[] = {render_sprites, render_models, NULL};

// The page's own: null unless the asset's image of this name has been fetched.
const void *find_fetched_image(const char *asset_name, const char *name, size_t *size);

// Seven numbers: a position and a quaternion.
static soot_pose pose_from(const float *numbers) {
    return (soot_pose){{numbers[0], numbers[1], numbers[2]},
                       {numbers[3], numbers[4], numbers[5], numbers[6]}};
}

static soot_vec3 vector_from(const float *numbers) {
    return (soot_vec3){numbers[0], numbers[1], numbers[2]};
}

static soot_world_info info_of(const soot_world *world) {
    soot_world_info info = {.size = sizeof info};
    soot_get_info(world, &info);
    return info;
}

// Those that give an address or an id give 0 on failure.
EXPORT(soot_world *, world_create, (bool is_scalar)) {
    const soot_world_def def = {.size = sizeof def,
                                .simd = is_scalar ? SOOT_SIMD_SCALAR : SOOT_SIMD_AUTO};
    soot_world *world = NULL;
    return soot_create(&def, &world) == SOOT_OK ? world : NULL;
}

EXPORT(void, world_destroy, (soot_world * world)) {
    soot_destroy(world);
}

EXPORT(const char *, world_error, (const soot_world *world)) {
    return soot_last_error(world);
}

EXPORT(soot_result, world_advance, (soot_world * world, double seconds, int max_steps)) {
    return soot_advance(world, seconds, max_steps);
}

EXPORT(soot_result, world_step, (soot_world * world)) {
    return soot_step(world);
}

EXPORT(uint64_t, world_hash, (const soot_world *world)) {
    return soot_hash(world);
}

EXPORT(double, world_time, (const soot_world *world)) {
    return info_of(world).time;
}

EXPORT(size_t, world_particles, (const soot_world *world)) {
    return info_of(world).particles;
}

EXPORT(soot_id, world_load,
       (soot_world * world, const char *text, size_t length, const char *name)) {
    const soot_asset_def def = {.size = sizeof def, .text = text, .length = length, .name = name};
    soot_id asset = 0;
    return soot_load(world, &def, &asset) == SOOT_OK ? asset : 0;
}

// The asset's parameter with this index, as "[KIND ] KEY = VALUE". Null after the last.
EXPORT(const char *, asset_param, (const soot_world *world, soot_id asset, int index)) {
    static char line[2 * SOOT_VALUE_MAX];
    soot_param param = {.size = sizeof param};
    if (soot_get_param(world, asset, index, &param) != SOOT_OK) {
        return NULL;
    }
    snprintf(line, sizeof line, "[%s ] %s = %s", param.kind, param.key, param.value);
    return line;
}

// The pose, and then the extent and the radius.
EXPORT(soot_id, world_add_collider, (soot_world * world, soot_shape shape, const float *numbers)) {
    const soot_collider_def def = {.size = sizeof def,
                                   .shape = shape,
                                   .pose = pose_from(numbers),
                                   .extent = vector_from(numbers + 7),
                                   .radius = numbers[10]};
    soot_id collider = 0;
    return soot_add_collider(world, &def, &collider) == SOOT_OK ? collider : 0;
}

// The pose, and then the scale, the time scale, the prewarm and the tint.
EXPORT(soot_id, asset_play,
       (soot_world * world, soot_id asset, const float *numbers, uint32_t seed)) {
    soot_play_def def = {.size = sizeof def,
                         .pose = pose_from(numbers),
                         .scale = numbers[7],
                         .time_scale = numbers[8],
                         .prewarm = numbers[9],
                         .seed = seed};
    memcpy(def.tint, numbers + 10, sizeof def.tint);
    soot_id effect = 0;
    return soot_play(world, asset, &def, &effect) == SOOT_OK ? effect : 0;
}

EXPORT(soot_result, set, (soot_world * world, soot_id owner, const char *path, const char *value)) {
    return soot_set(world, owner ? owner : SOOT_WORLD, path, value);
}

EXPORT(soot_result, set_surface,
       (soot_world * world, soot_id owner, const char *layer, const soot_vec3 *vertices,
        size_t vertex_count, const uint32_t *indices, size_t triangle_count)) {
    const soot_surface_def def = {.size = sizeof def,
                                  .vertices = vertices,
                                  .vertex_count = vertex_count,
                                  .indices = indices,
                                  .triangle_count = triangle_count};
    return soot_set_surface(world, owner, layer, &def);
}

EXPORT(soot_result, set_input, (soot_world * world, soot_id owner, const char *name, float value)) {
    return soot_set_input(world, owner, name, value);
}

EXPORT(soot_result, move, (soot_world * world, soot_id id, const float *pose)) {
    return soot_move(world, id, pose_from(pose));
}

EXPORT(soot_result, trigger, (soot_world * world, soot_id effect, const char *name)) {
    return soot_trigger(world, effect, name);
}

EXPORT(soot_result, stop, (soot_world * world, soot_id effect)) {
    return soot_stop(world, effect);
}

EXPORT(soot_result, discard, (soot_world * world, soot_id id)) {
    return soot_remove(world, id);
}

EXPORT(bool, is_playing, (const soot_world *world, soot_id effect)) {
    return soot_is_playing(world, effect);
}

static bool find_image(void *host, const char *asset_name, const char *name, soot_image *image) {
    (void)host;
    image->file = find_fetched_image(asset_name, name, &image->file_size);
    return image->file != NULL;
}

// One that could not be made says why.
EXPORT(soot_renderer *, renderer_create, (void)) {
    const soot_renderer_def def = {
        .size = sizeof def, .get_function = find_imported_function, .find_image = find_image};
    soot_renderer *renderer = NULL;
    soot_renderer_create(&def, &renderer);
    return renderer;
}

EXPORT(void, renderer_destroy, (soot_renderer * renderer)) {
    soot_renderer_destroy(renderer);
}

EXPORT(void, renderer_forget, (soot_renderer * renderer)) {
    soot_renderer_forget(renderer);
}

EXPORT(const char *, renderer_error, (const soot_renderer *renderer)) {
    return soot_renderer_error(renderer);
}

// The two matrices; the sun, its light and the ambient light; and the exposure.
EXPORT(soot_result, renderer_draw,
       (soot_renderer * renderer, const soot_world *world, const float *numbers, soot_output output,
        soot_quality quality, uint32_t depth_texture)) {
    soot_draw_def def = {.size = sizeof def,
                         .sun = vector_from(numbers + 32),
                         .sun_light = vector_from(numbers + 35),
                         .ambient_light = vector_from(numbers + 38),
                         .exposure = numbers[41],
                         .output = output,
                         .quality = quality,
                         .depth_texture = depth_texture};
    memcpy(def.view, numbers, sizeof def.view);
    memcpy(def.projection, numbers + 16, sizeof def.projection);
    return soot_render(renderer, world, &def);
}
