// What a layer's parameters ask its particles to be drawn as.
#ifndef SIM_PARTICLES_FORMS_H
#define SIM_PARTICLES_FORMS_H

#include "sim/params.h"

enum {
    BAND_SEGMENTS = 48,
    BEAM_SEGMENTS = 64,
    BRANCH_SEGMENTS = 16,

    // For each particle of a ribbon, with a sharp corner.
    RIBBON_SPRITES = 3,
    RIBBON_RIBS = 5,

    MAX_SEGMENTS = 4000000 // Of one effect's rings, cylinders and beams.
};

soot_form params_form(const particle_params *params);

// The most that one particle's form takes in a frame.
typedef struct form_room {
    size_t sprites, ribs;
} form_room;

form_room params_room(const particle_params *params);

// Whether a particle's form depends on the emitter's axes at its birth.
bool params_keep_frame(const particle_params *params);

// How far what is drawn can reach from a particle, in its sizes. A beam also reaches its target.
float params_reach(const particle_params *params);

// Of those that are not a mesh, a ribbon comes before any `form`.
static inline bool params_are(const particle_params *params, int form) {
    return params->shading == SOOT_UNLIT && !params->mesh[0] && !params->ribbon &&
           params->form == form;
}

static inline bool params_are_ribbon(const particle_params *params) {
    return params->shading == SOOT_UNLIT && !params->mesh[0] && params->ribbon;
}

static inline bool params_tumble(const particle_params *params) {
    return params->tumble.low != 0 || params->tumble.high != 0;
}

// A tumbling particle that sticks lies down on what it has hit.
static inline bool params_lie_down(const particle_params *params) {
    return params_tumble(params) && params->on_contact == ON_CONTACT_STICK;
}

#endif
