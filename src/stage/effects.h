// The program as a host of libsootlight_render: what it tells the renderer, and what it is asked.
#ifndef STAGE_EFFECTS_H
#define STAGE_EFFECTS_H

#include "stage/setting.h"

// It must stay where it is, since the renderer keeps its address, and hands that to callbacks.
typedef struct effects_host {
    soot_renderer *renderer;
    void *owner;
    const shot *picture;
    soot_mesh_part *parts; // Of the mesh that was last asked for.
} effects_host;

// With a null `get_function`, it draws on the processor.
bool effects_create(effects_host *made, gl_loader *get_function, void *owner, error *problem);
void effects_free(effects_host *old);

// `def` has what is particular to the way of drawing. The shot must last until it is drawn.
bool effects_begin(effects_host *self, const shot *picture, const setting *set, soot_draw_def def,
                   error *problem);

// Passes on why a call of the renderer failed, if it did.
bool effects_worked(const effects_host *self, soot_result result, error *problem);

static inline bool effects_need_casters(const shot *picture, const setting *set) {
    return set->has_casters || picture->frame.hair_count > 0;
}

// Meshes or hair, which have depths.
static inline bool has_solid_effects(const soot_frame *frame) {
    bool found = frame->hair_count > 0;
    for (size_t i = 0; !found && i < frame->material_count; i++) {
        found = frame->materials[i].mesh[0] != '\0';
    }
    return found;
}

// Where hair meets the edge of a face, only the stage's own samples can tell which is in front.
// Plain lines go without, as they are there to show the aliasing.
static inline bool shows_aliased_hair(const soot_frame *frame) {
    for (size_t i = 0; i < frame->hair_count; i++) {
        if (frame->hair[i].technique != SOOT_HAIR_LINES) {
            return false;
        }
    }
    return frame->hair_count > 0;
}

#endif
