// The program as a host of libsootlight_render: what it tells the renderer, and what it is asked.
#ifndef STAGE_EFFECTS_H
#define STAGE_EFFECTS_H

#include "stage/scenery.h"

// It must stay where it is, since the renderer keeps its address.
typedef struct effects_host {
    soot_renderer *renderer;
    studio *shared;
    const scenery *stage;
    const shot *picture;
    soot_mesh_part *parts; // Of the mesh that was last asked for.
} effects_host;

bool effects_create(effects_host *made, gl_loader *get_function, studio *shared,
                    const scenery *stage, error *problem);
void effects_free(effects_host *old);

// For a picture that is drawn into `canvas`. The shot must last until it is drawn.
bool effects_begin(effects_host *self, const shot *picture, const target *canvas, error *problem);

// Passes on why a call of the renderer failed, if it did.
bool effects_worked(const effects_host *self, soot_result result, error *problem);

#endif
