// The order in which a shot is drawn on the processor, and the memory that it passes through.
#include "image/noise_volume.h"
#include "stage/cpu/workshop.h"

#include <stdlib.h>
#include <string.h>

enum {
    SHADOW_BAND_ROWS = 128
};

DECLARE_KERNEL_TABLES(stage_kernels, stage_passes);

static const stage_kernels *passes_of(const workshop *self) {
    return KERNEL_TABLE(stage_passes, self->set.simd);
}

static void forget_scene(renderer *drawer) {
    workshop *self = (workshop *)drawer;
    props_forget(self);
    soot_renderer_forget(self->effects.renderer);
}

static void destroy(renderer *drawer) {
    workshop *old = (workshop *)drawer;
    props_forget(old);
    effects_free(&old->effects);
    texture_free(&old->ground);
    free(old->noise.texels);
    solid_pass_free(&old->pass);
    scratch *rooms[] = {&old->solid_room,  &old->light_room,  &old->depth_room,
                        &old->shadow_room, &old->output_room, &old->dim_stage,
                        &old->bloom_room,  &old->small_room,  &old->overlay_room};
    for (int i = 0; i < COUNT_OF(rooms); i++) {
        scratch_free(rooms[i]);
    }
    for (int i = 0; i < old->kept_capacity; i++) {
        scratch_free(&old->kept[i].room);
    }
    memory_release(&(allocator){0}, old->kept);
    memory_release(&(allocator){0}, old->props);
    free(old);
}

static void lend_screen(renderer *drawer, uint32_t *pixels, int width, int height, int stride) {
    ((workshop *)drawer)->lent = (screen){pixels, width, height, stride};
}

// Rows are padded to whole tiles, so that no kernel need look for their ends.
static bool fit_buffers(workshop *self) {
    const int width = self->base.width, height = self->base.height;
    const size_t pixels = (size_t)self->set.stride * (size_t)self->set.height;
    self->light = scratch_fit(&self->light_room, sizeof *self->light * pixels);

    // Only hair is worth the samples.
    const soot_frame *frame = &self->picture->frame;
    self->depth_samples =
        frame->hair_count > 0 && !shows_aliased_hair(frame) && self->set.level.samples > 1
            ? MAX_SAMPLES
            : 1;
    self->depth = SCRATCH_ARRAY(&self->depth_room, float, pixels *(size_t)self->depth_samples);
    self->output = self->lent;
    if (self->lent.width != width || self->lent.height != height) {
        const size_t needed =
            shows_effects_alone(self->picture) ? 0 : (size_t)width * (size_t)height;
        self->output =
            (screen){SCRATCH_ARRAY(&self->output_room, uint32_t, needed), width, height, width};
    }
    return self->light && self->depth && self->output.pixels;
}

static void upload(renderer *drawer, const shot *picture) {
    workshop *self = (workshop *)drawer;
    const soot_world_info world = scene_info(picture->scene);
    self->picture = picture;
    self->set = setting_of(picture);
    self->tasks = (scheduler){world.run_tasks, world.scheduler, .flushes = true};
    self->air = (air_look){.decodes = self->set.block.decode_colors,
                           .is_thermal = picture->scene->stage->view != VIEW_VISIBLE,
                           .haze_density = self->set.block.haze_density,
                           .temperature = self->set.block.air_temperature,
                           .haze_color = self->set.block.haze_color};
    self->upload_problem = (error){0};
    if (!fit_buffers(self) || !props_update(self)) {
        fail(&self->upload_problem, SOOT_NO_MEMORY,
             "there is no room for the picture; try a smaller --size");
    }
}

static void cast_band(void *job, int band) {
    const workshop *self = job;
    const int side = self->set.level.shadow_side;
    const depth_band into = {self->shadow_room.memory, side, band * SHADOW_BAND_ROWS,
                             SHADOW_BAND_ROWS};
    float *first = into.depths + into.first_row * side;
    for (int i = 0; i < SHADOW_BAND_ROWS * side; i++) {
        first[i] = 1;
    }
    passes_of(self)->cast_props(self, self->set.casters_centre, self->set.casters_to_sun, into);
}

static void coarsen_band(void *job, int band) {
    const workshop *self = job;
    const int side = self->sun_map.side, rows = SHADOW_BAND_ROWS / SHADOW_BLOCK;
    shadow_map_find_nearest(self->sun_map.depths, side,
                            (float *)self->shadow_room.memory + side * side, band * rows, rows);
}

static bool cast_sun_shadows(workshop *self) {
    const int side = self->set.level.shadow_side;
    if (!self->set.has_shadows || self->shadow_key == self->set.shadow_key) {
        return true;
    }
    const int blocks = side / SHADOW_BLOCK;
    const float *depths = SCRATCH_ARRAY(&self->shadow_room, float, side *side + blocks * blocks);
    const bool ok = depths != NULL;
    if (ok) {
        self->sun_map = (shadow_map){depths, depths + side * side, side};
        tasks_run(&self->tasks, cast_band, self, side / SHADOW_BAND_ROWS);
        tasks_run(&self->tasks, coarsen_band, self, side / SHADOW_BAND_ROWS);
    }
    self->shadow_key = ok ? self->set.shadow_key : 0;
    return ok;
}

static void cast_depths(void *host, const float matrix[16], float *depths, int side) {
    const workshop *self = ((const effects_host *)host)->owner;
    passes_of(self)->cast_props(self, self->picture->view.eye, matrix,
                                (depth_band){depths, side, 0, side});
}

static bool begin_effects(workshop *self, error *problem) {
    const image *sky = self->panorama_source;
    const soot_draw_def def = {
        .pixels = {.color = self->light,
                   .width = self->set.width,
                   .height = self->set.height,
                   .format = SOOT_PIXELS_FLOAT,
                   .stride = self->set.stride,
                   .bottom_first = true,
                   .depth = self->depth,
                   .is_multisampled = self->depth_samples > 1},
        .shadow_depths = self->set.has_shadows ? self->shadow_room.memory : NULL,
        .shadow_side = self->set.level.shadow_side,
        .sky = sky ? (soot_image){.pixels = sky->pixels, .width = sky->width, .height = sky->height}
                   : (soot_image){0},
        .cast_depths = effects_need_casters(self->picture, &self->set) ? cast_depths : NULL};
    return effects_begin(&self->effects, self->picture, &self->set, def, problem);
}

// The heat map keeps only a dim picture of the stage, and counts sprites where its light was.
static bool make_room_for_counts(workshop *self) {
    const size_t count = (size_t)self->set.stride * (size_t)self->set.height;
    float *dim = SCRATCH_ARRAY(&self->dim_stage, float, count);
    for (size_t i = 0; dim && i < count; i++) {
        dim[i] = self->light[i][1];
    }
    memset(self->light, 0, sizeof *self->light * count);
    return dim != NULL;
}

static bool draw_effects(const workshop *self, unsigned parts, error *problem) {
    return effects_worked(&self->effects, soot_render_draw(self->effects.renderer, parts), problem);
}

static bool had_memory(bool ok, error *problem) {
    return ok || fail_plainly(problem, SOOT_NO_MEMORY);
}

static bool draw(renderer *drawer, const shot *picture, error *problem) {
    USE_DRAWING_FLOAT_MODE;
    workshop *self = (workshop *)drawer;
    const stage_kernels *passes = passes_of(self);
    self->picture = picture;
    if (self->upload_problem.code != SOOT_OK) {
        *problem = self->upload_problem;
        return false;
    }
    const bool ok =
        had_memory(passes && cast_sun_shadows(self), problem) && begin_effects(self, problem) &&
        had_memory(passes->draw_scenery(self), problem) &&
        draw_effects(self, SOOT_DRAW_MESHES | SOOT_DRAW_HAIR, problem) &&
        had_memory(picture->pass != PASS_OVERDRAW || make_room_for_counts(self), problem) &&
        draw_effects(self, SOOT_DRAW_CLOUDS, problem);
    return ok && (shows_effects_alone(picture) ||
                  had_memory(passes->develop_light(self) && passes->cut_gases_away(self), problem));
}

static void draw_overlay(renderer *drawer, const overlay *sheet) {
    workshop *self = (workshop *)drawer;
    passes_of(self)->lay_overlay(self, sheet);
}

static void read_pixels(const renderer *drawer, uint8_t *pixels) {
    const screen *from = &((const workshop *)drawer)->output;
    for (int y = 0; y < from->height; y++) {
        const uint32_t *row = from->pixels + (size_t)y * (size_t)from->stride;
        for (int x = 0; x < from->width; x++, pixels += 4) {
            memcpy(pixels,
                   (const uint8_t[]){(uint8_t)(row[x] >> 16), (uint8_t)(row[x] >> 8),
                                     (uint8_t)row[x], 255},
                   4);
        }
    }
}

// A stage that is smaller than the output is read smoothly.
static void read_values(const renderer *drawer, float *values) {
    const workshop *self = (const workshop *)drawer;
    const setting *set = &self->set;
    for (int y = 0; y < drawer->height; y++) {
        const line_place row = place_along(y, drawer->height, set->height, 0);
        float(*below)[4] = self->light + (size_t)row.before * (size_t)set->stride;
        float(*above)[4] = self->light + (size_t)row.after * (size_t)set->stride;
        for (int x = 0; x < drawer->width; x++) {
            const line_place at = place_along(x, drawer->width, set->width, 0);
            for (int c = 0; c < 4; c++) {
                *values++ =
                    lerp(lerp(below[at.before][c], below[at.after][c], at.share),
                         lerp(above[at.before][c], above[at.after][c], at.share), row.share);
            }
        }
    }
}

renderer *renderer_create_on_cpu(error *problem) {
    static const stage_backend backend = {
        destroy,      forget_scene, upload,      draw,
        draw_overlay, read_pixels,  read_values, .lend_screen = lend_screen};
    workshop *made = calloc(1, sizeof *made);
    if (!made) {
        fail_plainly(problem, SOOT_NO_MEMORY);
        return NULL;
    }
    made->base = (renderer){.backend = &backend,
                            .info = {.path = DRAW_CPU,
                                     .name = "the processor",
                                     .version = soot_version(),
                                     .is_software = true}};
    image earth = {0};
    uint8_t *noise = noise_volume_make();
    const bool ok =
        image_load(GROUND_TILE_FILE, &earth, problem) &&
        had_memory(noise && noise_cube_make(&made->noise, noise, NOISE_SIDE) &&
                       texture_make(&made->ground, &earth, MAX_TEXTURE_LEVELS - 1, true),
                   problem) &&
        effects_create(&made->effects, NULL, made, problem);
    image_free(&earth);
    free(noise);
    if (!ok) {
        destroy(&made->base);
    }
    return ok ? &made->base : NULL;
}
