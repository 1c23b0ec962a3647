#include "stage/effects.h"

#include <stdlib.h>
#include <string.h>

static soot_image lent_image(const image *picture) {
    return (soot_image){.pixels = picture->pixels,
                        .width = picture->width,
                        .height = picture->height,
                        .baked_white = picture->baked.white,
                        .baked_blend = picture->baked.blend};
}

static bool find_image(void *host, const char *asset_name, const char *name, soot_image *found) {
    const effects_host *self = host;
    const resource *named = scene_resource(self->picture->scene, asset_name, name);
    if (named) {
        *found = lent_image(&named->picture);
    }
    return named != NULL;
}

static bool find_mesh(void *host, const char *asset_name, const char *name, soot_mesh *found) {
    effects_host *self = host;
    const resource *named = scene_resource(self->picture->scene, asset_name, name);
    free(self->parts);
    self->parts = named ? calloc(named->shape.part_count + 1, sizeof *self->parts) : NULL;
    if (!self->parts) {
        return false;
    }
    const model *shape = &named->shape;
    for (uint32_t i = 0; i < shape->part_count; i++) {
        const model_part *part = &shape->parts[i];
        self->parts[i] =
            (soot_mesh_part){part->first_index, part->index_count, lent_image(&part->texture)};
    }
    *found = (soot_mesh){shape->vertices,     shape->indices,     self->parts,
                         shape->vertex_count, shape->index_count, shape->part_count};
    return true;
}

static void draw_casters(void *host, const float matrix[16]) {
    const effects_host *self = host;
    scenery_draw_casters(self->shared, self->stage, self->picture, matrix);
}

bool effects_worked(const effects_host *self, soot_result result, error *problem) {
    return result == SOOT_OK || fail(problem, result, "%s", soot_renderer_error(self->renderer));
}

bool effects_create(effects_host *made, gl_loader *get_function, studio *shared,
                    const scenery *stage, error *problem) {
    *made = (effects_host){.shared = shared, .stage = stage};
    const soot_renderer_def def = {.size = sizeof def,
                                   .get_function = get_function,
                                   .find_image = find_image,
                                   .find_mesh = find_mesh,
                                   .host = made};
    return effects_worked(made, soot_renderer_create(&def, &made->renderer), problem);
}

void effects_free(effects_host *old) {
    soot_renderer_destroy(old->renderer);
    free(old->parts);
}

bool effects_begin(effects_host *self, const shot *picture, const target *canvas, error *problem) {
    static const soot_pass passes[PASS_COUNT] = {
        [PASS_PICTURE] = SOOT_PASS_PICTURE,  [PASS_OVERDRAW] = SOOT_PASS_OVERDRAW,
        [PASS_COLOR] = SOOT_PASS_COLOR,      [PASS_EMISSION] = SOOT_PASS_EMISSION,
        [PASS_NORMAL] = SOOT_PASS_NORMAL,    [PASS_MOTION] = SOOT_PASS_MOTION,
        [PASS_SUNLIGHT] = SOOT_PASS_SUNLIGHT};
    const setting *set = &self->shared->set;
    soot_draw_def def = {
        .size = sizeof def,
        .origin = picture->view.eye,
        .sun = set->block.sun,
        .sun_light = set->block.sun_light,
        .ambient_light = set->block.sky_light,
        .lamps = set->lamps,
        .lamp_count = set->lamp_count,
        .haze_color = set->block.haze_color,
        .haze_density = set->block.haze_density,
        .depth_texture = canvas->depth,
        .quality = self->shared->settings.of_effects,
        .height = canvas->height,
        .economy = picture->view.economy,
        .impostors = true,
        .is_still = !picture->moving,
        .shadow_texture = set->has_shadows ? self->stage->shadow.depth : 0,
        .sky_texture = self->stage->panorama_source ? self->stage->panorama : 0,
        .draw_casters = set->has_casters || picture->frame.hair_count > 0 ? draw_casters : NULL,
        .pass = passes[picture->pass],
        .thermal = picture->scene->stage->view != VIEW_VISIBLE,
        .colors_as_is = !set->block.decode_colors,
        .loop_length = (float)picture->loop_length,
        .loop_phase = picture->loop_phase,
    };
    memcpy(def.view, set->view, sizeof def.view);
    memcpy(def.projection, set->projection, sizeof def.projection);
    memcpy(def.shadow_matrix, set->block.sun_projection, sizeof def.shadow_matrix);
    self->picture = picture;
    return effects_worked(
        self, soot_render_begin(self->renderer, picture->scene->world, &picture->frame, &def),
        problem);
}
