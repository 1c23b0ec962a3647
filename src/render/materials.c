// The table of materials, a texture that lets sprites of any layers be drawn in one call.
#include "stage/passes.h"

#include <stdlib.h>
#include <string.h>

// The flame's noise octaves, at 1, 2.2 and 4.7 times the frequency, all repeat after this many
// cells.
#define FLAME_NOISE_REPEAT (10.0 * NOISE_PERIOD)

// What shaders/sprite.vert reads for each layer.
typedef struct material_texels {
    float brightness, glow, stretch, softness;
    float covers, fusion_background, fusion_color, burn_temperature;
    float place[4];
    float columns, rows, flame_detail, flame_risen;
    float used[4];
    float animation, ribbon, emissivity, impostor_cell;
    float impostor_centre[3], impostor_radius;
    float baked_white, baked_for_srgb, flame_risen_later, loop_phase;
    float tint[3], page;
    v3 origin;
    float shading;

    // For an effect with no grids.
    struct {
        v3 axis;
        float centre;
    } blob[3];
    v3 fire_position;
    float fire_radius;
    v3 fire_color;
    float fire_intensity;
    float blob_peak, textured, unused[2];
} material_texels;

_Static_assert(sizeof(material_texels) == MATERIAL_TEXELS * sizeof(float[4]),
               "the shader counts in texels");

static const atlas_entry *sheet_of(renderer *drawer, const soot_frame *frame, size_t index) {
    const resource *texture = drawer->routed.materials[index].texture;
    return atlas_find(&drawer->sheets, texture ? &texture->picture : NULL,
                      frame->materials[index].columns, frame->materials[index].rows);
}

static float flame_risen(const soot_material *material, double time) {
    return (float)fmod(time * material->flame_speed * material->flame_detail * 0.48,
                       FLAME_NOISE_REPEAT);
}

static material_texels describe_material(const soot_material *material, const atlas_entry *sheet,
                                         const shot *picture) {
    const double time = material->time;
    const bool fused = sheet->source->opaque;
    material_texels texels = {
        .brightness = material->brightness,
        .glow = material->glow,
        .stretch = material->stretch,
        .softness = material->softness,
        .covers = material->additive ? 0.0f : 1.0f,
        .fusion_background = fused ? material->fusion_background : 1,
        .fusion_color = fused ? material->fusion_color : 1,
        .burn_temperature = material->burn_temperature,
        .tint = {material->tint[0], material->tint[1], material->tint[2]},
        .shading = (float)material->shading,
        .textured = material->texture[0] != '\0',
        .page = (float)sheet->page,
        .columns = (float)sheet->columns,
        .rows = (float)sheet->rows,
        .animation = (float)material->animation,
        .ribbon = material->ribbon,
        .emissivity = material->emissivity,
        .flame_detail = material->flame_detail,
        .flame_risen = flame_risen(material, time),
        .flame_risen_later = flame_risen(material, time + picture->loop_length),
        .loop_phase = picture->loop_phase,
        .baked_white = sheet->source->baked.white,
        .baked_for_srgb = sheet->source->baked.for_srgb,
    };
    memcpy(texels.place, sheet->place, sizeof texels.place);
    memcpy(texels.used, sheet->used, sizeof texels.used);
    return texels;
}

static void describe_volume(material_texels *texels, const soot_material *material,
                            const soot_volume *volume, v3 eye) {
    const soot_blob *blob = material->shading == SOOT_SMOKE ? &volume->smoke : &volume->fuel;
    for (int axis = 0; axis < 3; axis++) {
        texels->blob[axis].axis = blob->axes[axis];
        texels->blob[axis].centre = v3_axis(v3_sub(blob->centre, eye), axis);
    }
    texels->blob_peak = blob->peak;
    texels->origin = v3_sub(volume->origin, eye);
    texels->fire_position = v3_sub(volume->fire_position, eye);
    texels->fire_radius = volume->fire_radius;
    texels->fire_color = volume->fire_color;
    texels->fire_intensity = volume->fire_intensity;
}

static void aim_at_impostor(material_texels *texels, const impostor *card) {
    texels->impostor_cell = card->cell;
    texels->impostor_radius = card->radius;
    memcpy(texels->impostor_centre, &card->centre, sizeof texels->impostor_centre);
}

bool materials_upload(renderer *drawer, const shot *picture) {
    const soot_frame *frame = &picture->frame;
    for (size_t i = 0; i < frame->material_count; i++) {
        if (!sheet_of(drawer, frame, i)) {
            return false;
        }
    }
    const size_t rows = frame->material_count * MATERIAL_TEXELS / MATERIAL_TEXTURE_WIDTH + 1;
    void *memory = calloc(rows * MATERIAL_TEXTURE_WIDTH, sizeof(float[4]));
    material_texels *texels = memory;
    if (!texels || !atlas_update(&drawer->sheets)) {
        free(texels);
        return false;
    }
    drawer->has_ribbons = drawer->has_animation = drawer->has_baked_sheets = false;
    for (size_t i = 0; i < frame->material_count; i++) {
        const soot_material *material = &frame->materials[i];
        const routed_material *routed = &drawer->routed.materials[i];
        texels[i] = describe_material(material, sheet_of(drawer, frame, i), picture);
        if (material->volume >= 0) {
            describe_volume(&texels[i], material, &frame->volumes[material->volume],
                            picture->view.eye);
        }
        if (routed->way == ROUTE_REDRAW) {
            aim_at_impostor(&texels[i], &drawer->routed.impostors[routed->copy]);
        }
        drawer->has_baked_sheets = drawer->has_baked_sheets || texels[i].baked_white > 0;
        drawer->has_ribbons = drawer->has_ribbons || material->ribbon;
        drawer->has_animation = drawer->has_animation || material->animation != SOOT_STILL;
    }
    texture_bind(MATERIAL_UNIT, GL_TEXTURE_2D, drawer->materials);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA32F, MATERIAL_TEXTURE_WIDTH, (GLsizei)rows, 0, GL_RGBA,
                 GL_FLOAT, texels);
    free(texels);
    return true;
}
