// Takes the host's pixels and its casters' depths, and runs the passes in their order.
#include "render/cpu/cpu_backend.h"

#include "render/cpu/easel.h"

#include <string.h>

enum {
    MOST_PAGES = 256
};

DECLARE_KERNEL_TABLES(pass_table, passes);

typedef struct cpu_backend {
    backend contract;
    const pass_table *passes;
    easel shared;
} cpu_backend;

static bool is_a_side(int pixels, int least) {
    return pixels >= least && pixels <= MAX_PICTURE_SIDE;
}

bool cpu_pixels_are_sound(const soot_draw_def *def, error *problem) {
    const soot_pixels *given = &def->pixels;
    if (!given->color || (unsigned)given->format > SOOT_PIXELS_FLOAT) {
        return fail(problem, SOOT_BAD_ARGUMENT,
                    "this renderer has no get_function, so the def needs pixels of a known format");
    }
    const int stride = given->stride == 0 ? given->width : given->stride;
    if (!is_a_side(given->width, 1) || !is_a_side(given->height, 1) ||
        !is_a_side(stride, given->width)) {
        return fail(problem, SOOT_BAD_ARGUMENT,
                    "the pixels need from 1 to %d a side, and a stride from their width to that",
                    MAX_PICTURE_SIDE);
    }
    return ((!def->shadow_depths || is_a_side(def->shadow_side, 2)) &&
            (!def->sky.pixels ||
             (is_a_side(def->sky.width, 1) && is_a_side(def->sky.height, 1)))) ||
           fail(problem, SOOT_BAD_ARGUMENT, "the shadow's depths or the sky's pixels lack a size");
}

static surface_info describe(backend *drawer, const soot_draw_def *def) {
    (void)drawer;
    return (surface_info){.height = def->pixels.height,
                          .clip = {def->pixels.depth_from_zero, def->pixels.y_runs_down},
                          .max_sheet_side = MAX_PICTURE_SIDE,
                          .max_sheets = MOST_PAGES};
}

static pixel_canvas canvas_of(const soot_draw_def *def) {
    const soot_pixels *given = &def->pixels;
    const bool is_float = given->format == SOOT_PIXELS_FLOAT;
    const ptrdiff_t stride = given->stride == 0 ? given->width : given->stride;
    const ptrdiff_t bottom = given->bottom_first ? 0 : stride * (given->height - 1);
    const int samples = given->depth && given->is_multisampled ? MAX_SAMPLES : 1;
    return (pixel_canvas){
        .color = (uint8_t *)given->color + bottom * (is_float ? 16 : 4),
        .depth = given->depth ? given->depth + bottom * samples : NULL,
        .depth_samples = samples,
        .stride = given->bottom_first ? stride : -stride,
        .width = given->width,
        .height = given->height,
        .format = given->format,
        .takes_light =
            def->pass != SOOT_PASS_PICTURE ||
            (def->output == SOOT_OUTPUT_AUTO ? is_float : def->output == SOOT_OUTPUT_LINEAR)};
}

static void fill(float *values, size_t count, float value) {
    for (size_t i = 0; i < count; i++) {
        values[i] = value;
    }
}

// Meshes and hair hide one another and the clouds, also for a host that keeps no depths.
static bool lend_depths(easel *self) {
    pixel_canvas *canvas = &self->canvas;
    const draw_list *list = self->list;
    if (canvas->depth || (list->hair.count == 0 && !stream_has_solids(&list->sprites))) {
        return true;
    }
    const ptrdiff_t stride = canvas->stride < 0 ? -canvas->stride : canvas->stride;
    float *depths = SCRATCH_ARRAY(&self->own_depth, float, stride * canvas->height);
    if (depths) {
        fill(depths, (size_t)(stride * canvas->height),
             list->shown.camera.is_reversed ? 0.0f : 1.0f);
        canvas->depth = depths + (canvas->stride < 0 ? stride * (canvas->height - 1) : 0);
    }
    return depths != NULL;
}

typedef struct casting {
    easel *into;
    lighting for_host;
} casting;

// First the faces of the lights' cubes, and then each head's maps.
static void cast_map(void *job, int number) {
    const casting *self = job;
    const lighting *lights = &self->for_host;
    const shown_frame *shown = &self->into->list->shown;
    const int map = number / CUBE_FACES, hair = number - SHADOWED_LIGHTS * CUBE_FACES;
    float matrix[16];
    if (hair < 0 && lights->shadow[map].strength > 0) {
        float *depths = self->into->cubes[map].depths[number % CUBE_FACES];
        lighting_look_from(lights, map, number % CUBE_FACES, matrix);
        fill(depths, (size_t)CUBE_SIDE * CUBE_SIDE, 1);
        shown->def.cast_depths(shown->host, matrix, depths, CUBE_SIDE);
        shadow_map_find_nearest(depths, CUBE_SIDE,
                                self->into->cubes[map].nearest[number % CUBE_FACES], 0,
                                CUBE_SIDE / SHADOW_BLOCK);
    } else if (hair >= 0 && hair % HAIR_LIGHTS < lights->hair_light_count) {
        float *depths = self->into->hair_maps[hair].body;
        lighting_look_at_body(lights, hair / HAIR_LIGHTS, hair % HAIR_LIGHTS, matrix);
        fill(depths, (size_t)HAIR_MAP_SIDE * HAIR_MAP_SIDE, 1);
        shown->def.cast_depths(shown->host, matrix, depths, HAIR_MAP_SIDE);
    }
}

static bool cast_shadows(easel *self) {
    const draw_list *list = self->list;
    const int hair_maps =
        list->lights.hair_light_count > 0 ? HAIR_LIGHTS * list->lights.head_count : 0;
    self->hair_maps = SCRATCH_ARRAY(&self->hair_map_room, hair_map, hair_maps);
    if (self->hair_maps && list->shown.has_casters) {
        casting job = {self, lighting_for_host(&list->lights, &list->shown.camera)};
        tasks_run(&self->tasks, cast_map, &job, SHADOWED_LIGHTS * CUBE_FACES + hair_maps);
    }
    return self->hair_maps != NULL;
}

static bool take(backend *drawer, const draw_list *list, error *problem) {
    USE_DRAWING_FLOAT_MODE;
    cpu_backend *self = (cpu_backend *)drawer;
    easel *shared = &self->shared;
    const shown_frame *shown = &list->shown;
    const soot_draw_def *def = &shown->def;
    self->passes = KERNEL_TABLE(passes, shown->world.simd);
    shared->list = list;
    shared->tasks = (scheduler){shown->world.run_tasks, shown->world.scheduler, .flushes = true};
    shared->canvas = canvas_of(def);
    shared->time = (float)fmod(shown->world.time, 64 * NOISE_PERIOD);
    shared->air = (air_look){.decodes = !def->colors_as_is,
                             .is_thermal = def->thermal,
                             .haze_density = shown->camera.is_parallel ? 0 : def->haze_density,
                             .temperature = shown->world.temperature,
                             .haze_color = def->haze_color};
    memcpy(shared->sun_matrix, def->shadow_matrix, sizeof shared->sun_matrix);
    matrix_move_origin(shared->sun_matrix, shown->camera.eye_for_host);
    return (self->passes && cpu_supplies_update(&shared->stock, list) && lend_depths(shared) &&
            cast_shadows(shared) && self->passes->prepare_hair(shared)) ||
           fail_plainly(problem, SOOT_NO_MEMORY);
}

static bool draw(backend *drawer, unsigned parts, error *problem) {
    USE_DRAWING_FLOAT_MODE;
    cpu_backend *self = (cpu_backend *)drawer;
    return ((!(parts & SOOT_DRAW_MESHES) || self->passes->draw_debris(&self->shared)) &&
            (!(parts & SOOT_DRAW_HAIR) || self->passes->draw_hair(&self->shared)) &&
            (!(parts & SOOT_DRAW_CLOUDS) || self->passes->draw_clouds(&self->shared))) ||
           fail_plainly(problem, SOOT_NO_MEMORY);
}

bool cpu_light(const backend *drawer, const soot_surfaces *surfaces) {
    USE_DRAWING_FLOAT_MODE;
    const cpu_backend *self = (const cpu_backend *)drawer;
    soot_surfaces given;
    bool ok = sized_read(&given, sizeof given, surfaces);
    for (int i = 0; i < 3; i++) {
        ok = ok && given.position[i] && given.normal[i] && given.albedo[i] && given.light[i];
    }
    if (ok) {
        self->passes->light_surfaces(&self->shared, &given,
                                     self->shared.list->shown.camera.eye_for_host, true);
    }
    return ok;
}

// Nothing is compiled.
static bool warm_up(backend *drawer, error *problem) {
    (void)drawer;
    (void)problem;
    return true;
}

static void forget(backend *drawer) {
    cpu_supplies_forget(&((cpu_backend *)drawer)->shared.stock);
}

static void destroy(backend *drawer) {
    easel *old = &((cpu_backend *)drawer)->shared;
    scratch *rooms[] = {
        &old->layer.tile_room, &old->layer.flag_room, &old->own_depth, &old->hair_map_room,
        &old->hair_points,     &old->looks,           &old->items,     &old->boxes,
        &old->extras,          &old->corners,         &old->runs};
    for (int i = 0; i < COUNT_OF(rooms); i++) {
        scratch_free(rooms[i]);
    }
    cpu_supplies_free(&old->stock);
    solid_pass_free(&old->solids);
    tile_bins_free(&old->bins);
    memory_release(&(allocator){0}, drawer);
}

backend *cpu_backend_create(const render_tables *tables, error *problem) {
    cpu_backend *made = memory_allocate(&(allocator){0}, sizeof *made);
    if (made && cpu_supplies_create(&made->shared.stock, tables)) {
        made->contract = (backend){describe, take, draw, warm_up, forget, destroy};
        return &made->contract;
    }
    if (made) {
        destroy(&made->contract);
    }
    fail_plainly(problem, SOOT_NO_MEMORY);
    return NULL;
}
