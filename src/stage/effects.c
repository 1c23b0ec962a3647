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

bool effects_worked(const effects_host *self, soot_result result, error *problem) {
    return result == SOOT_OK || fail(problem, result, "%s", soot_renderer_error(self->renderer));
}

bool effects_create(effects_host *made, gl_loader *get_function, void *owner, error *problem) {
    *made = (effects_host){.owner = owner};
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

bool effects_begin(effects_host *self, const shot *picture, const setting *set, soot_draw_def def,
                   error *problem) {
    static const soot_pass passes[PASS_COUNT] = {
        [PASS_PICTURE] = SOOT_PASS_PICTURE,  [PASS_OVERDRAW] = SOOT_PASS_OVERDRAW,
        [PASS_COLOR] = SOOT_PASS_COLOR,      [PASS_EMISSION] = SOOT_PASS_EMISSION,
        [PASS_NORMAL] = SOOT_PASS_NORMAL,    [PASS_MOTION] = SOOT_PASS_MOTION,
        [PASS_SUNLIGHT] = SOOT_PASS_SUNLIGHT};
    def.size = sizeof def;
    def.origin = picture->view.eye;
    def.sun = set->block.sun;
    def.sun_light = set->block.sun_light;
    def.ambient_light = set->block.sky_light;
    def.lamps = set->lamps;
    def.lamp_count = set->lamp_count;
    def.haze_color = set->block.haze_color;
    def.haze_density = set->block.haze_density;
    def.quality = set->level.of_effects;
    def.height = set->height;
    def.economy = picture->view.economy;
    def.impostors = true;
    def.is_still = !picture->moving;
    def.pass = passes[picture->pass];
    def.thermal = picture->scene->stage->view != VIEW_VISIBLE;
    def.colors_as_is = !set->block.decode_colors;
    def.loop_length = (float)picture->loop_length;
    def.loop_phase = picture->loop_phase;
    memcpy(def.view, set->view, sizeof def.view);
    memcpy(def.projection, set->projection, sizeof def.projection);
    memcpy(def.shadow_matrix, set->block.sun_projection, sizeof def.shadow_matrix);
    self->picture = picture;
    return effects_worked(
        self, soot_render_begin(self->renderer, picture->scene->world, &picture->frame, &def),
        problem);
}
