#include "render/materials.h"

#include "base/memory.h"

#include <string.h>

// At its flame_speed, a piece of noise lasts for this many cells.
#define FLAME_CELLS_PER_CYCLE 4.5f

// A loop has a whole number of cycles, and so no seam.
static void time_flame(material_texels *texels, const soot_material *material,
                       const soot_draw_def *def) {
    const float rate =
        maxf(material->flame_speed * material->flame_detail / FLAME_CELLS_PER_CYCLE, 0.25f);
    const bool loops = def->loop_length > 0;
    texels->flame_cycles = loops ? maxf(roundf(rate * def->loop_length), 1) : FLAME_CYCLES;
    texels->flame_period = loops ? def->loop_length / texels->flame_cycles : 1 / rate;
    texels->flame_cycle = loops ? def->loop_phase * texels->flame_cycles
                                : (float)fmod(material->time * rate, FLAME_CYCLES);
}

static void find_place(const atlas_entry *sheet, int page_side, float shares[4]) {
    const int place[4] = {sheet->left, sheet->top, sheet->source->width, sheet->source->height};
    for (int i = 0; i < 4; i++) {
        shares[i] = (float)place[i] / (float)page_side;
    }
}

#define COPY_NUMBER(name) .name = material->name,

static material_texels describe_material(const soot_material *material, const atlas_entry *sheet,
                                         int page_side) {
    material_texels texels = {.covers = material->additive ? 0.0f : 1.0f,
                              .tint = {material->tint[0], material->tint[1], material->tint[2]},
                              .shading = (float)material->shading,
                              .textured = material->texture[0] ? 1.0f : 0.0f,
                              .page = (float)sheet->page,
                              .columns = (float)sheet->columns,
                              .rows = (float)sheet->rows,
                              .animation = (float)material->animation,
                              .ribbon = material->ribbon,
                              .baked_white = sheet->source->baked.white,
                              .baked_blend = (float)sheet->source->baked.blend,
                              SOOT_MATERIAL_NUMBERS(COPY_NUMBER)};
    if (!sheet->source->opaque) {
        texels.fusion_background = texels.fusion_color = 1;
    }
    find_place(sheet, page_side, texels.place);
    memcpy(texels.used, sheet->used, sizeof texels.used);
    return texels;
}

static companion_texels describe_companion(const atlas *sheets, int entry, float scale) {
    if (entry < 0) {
        return (companion_texels){0};
    }
    const atlas_entry *sheet = &sheets->entries[entry];
    companion_texels texels = {.page = (float)sheet->page, .scale = scale};
    find_place(sheet, sheets->side, texels.place);
    return texels;
}

// A ribbon has no one age, so it scrolls by its effect's clock; in a loop, by whole tiles.
static float ribbon_scrolled(float speed, double time, float loop_length) {
    return (float)fmod(time * (loop_length > 0 ? roundf(speed * loop_length) / loop_length : speed),
                       1);
}

static void describe_form(material_texels *texels, const soot_material *material,
                          const atlas_entry *sheet, float loop_length) {
    const float aspect = (float)(sheet->source->width * sheet->rows) /
                         (float)(sheet->source->height * sheet->columns);
    texels->form = (float)material->form;
    texels->lies_flat = material->lies_flat;
    texels->texture_aspect = material->fits_texture ? aspect : 1;
    texels->pivot = material->pivot.x;
    texels->tiles = material->tiles;
    const v3 speed = material->scroll;
    texels->scroll = material->ribbon ? (v3){ribbon_scrolled(speed.x, material->time, loop_length),
                                             ribbon_scrolled(speed.y, material->time, loop_length),
                                             ribbon_scrolled(speed.z, material->time, loop_length)}
                                      : speed;
}

static void describe_volume(material_texels *texels, const soot_material *material,
                            const soot_volume *volume, v3 eye) {
    const soot_blob *blob = material->shading == SOOT_SMOKE ? &volume->smoke : &volume->fuel;
    for (int axis = 0; axis < 3; axis++) {
        texels->blob[axis].axis = blob->axes[axis];
        texels->blob[axis].centre = v3_axis(v3_sub(blob->centre, eye), axis);
    }
    texels->blob_peak = blob->peak;
    texels->flow_mean = volume->flow_mean;
    texels->flow_range = volume->flow.cells ? volume->flow_range : 0;
    texels->origin = v3_sub(volume->origin, eye);
    texels->fire_position = v3_sub(volume->fire_position, eye);
    texels->fire_radius = volume->fire_radius;
    texels->fire_color = volume->fire_color;
    texels->fire_intensity = volume->fire_intensity;
}

static void aim_at_impostor(material_texels *texels, const impostor *card) {
    texels->impostor_cell = card->cell;
    texels->impostor_radius = card->radius;
    texels->impostor_centre = card->centre;
}

bool materials_fill(material_table *table, const shown_frame *shown, const stream *routed,
                    const atlas *sheets) {
    const soot_frame *frame = &shown->frame;
    material_texels *rows = memory_reserve(&(allocator){0}, table->rows, sizeof *rows,
                                           &table->capacity, (int)frame->material_count + 1);
    if (!rows) {
        return false;
    }
    *table = (material_table){
        .rows = rows, .count = (int)frame->material_count, .capacity = table->capacity};
    for (int i = 0; i < table->count; i++) {
        const soot_material *material = &frame->materials[i];
        const routed_material *own = &routed->materials[i];
        rows[i] = describe_material(material, &sheets->entries[own->sheet], sheets->side);
        if (material->shading == SOOT_FLAME) {
            time_flame(&rows[i], material, &shown->def);
        }
        rows[i].six_way = describe_companion(sheets, own->six_way, 1);
        rows[i].motion = describe_companion(sheets, own->motion, rows[i].motion_scale);
        table->has_companions = table->has_companions || own->six_way >= 0 || own->motion >= 0;
        if (material->form != SOOT_BILLBOARD) {
            describe_form(&rows[i], material, &sheets->entries[own->sheet], shown->def.loop_length);
            table->has_refraction = table->has_refraction || rows[i].refraction != 0;
        }
        if (material->volume >= 0) {
            describe_volume(&rows[i], material, &frame->volumes[material->volume],
                            shown->camera.eye);
        }
        if (own->way == ROUTE_REDRAW) {
            aim_at_impostor(&rows[i], &routed->impostors[own->copy]);
        }
        table->has_baked_sheets = table->has_baked_sheets || rows[i].baked_white > 0;
        table->has_animation = table->has_animation || material->animation != SOOT_STILL;
    }
    return true;
}
