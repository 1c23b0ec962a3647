// An effect: a document, the layers and the air that it describes, and where they are.
#ifndef SIM_EFFECT_H
#define SIM_EFFECT_H

#include "sim/air/air.h"
#include "sim/body.h"
#include "sim/cloud.h"
#include "sim/gas/gas.h"
#include "sim/hair/hair.h"
#include "sim/particles/layer.h"

struct effect {
    soot_id id;
    uint32_t number; // Tells apart the randomness of effects made from the same text.
    uint32_t key;
    bool waits;
    body motion;
    document doc;

    layer *layers;
    int layer_count;
    hair *hairs; // To the host, these are the layers after the last of particles.
    int hair_count;
    gas gas; // Its layers, if it has any, come after those of hair.

    const section *air_source;
    air_grid *air;  // Null without [air].
    float *shelter; // Scratch for shelter_update(); null unless a layer needs it.
};

// Reads the text. The effect holds no particles until effect_fit() and effect_restart().
effect *effect_create(const allocator *memory, const soot_effect_def *def, error *problem);
void effect_destroy(effect *target);

// Checks the values together, and makes the pools and grids fit them, keeping live particles.
// On failure the effect runs on as before, and *line is where the cause is.
bool effect_fit(effect *target, const step_context *latest, int *line, error *problem);

// Finds each layer's parent by name. It fails on an unknown name or a cycle.
bool effect_link_layers(effect *target, int *line, error *problem);

void effect_seed(effect *target, uint32_t world_seed);
void effect_restart(effect *target, const step_context *latest);
void effect_teleport(effect *target, soot_pose pose);
bool effect_trigger(effect *target, const step_context *latest, const char *name);
uint64_t effect_hash(const effect *from, uint64_t hash);

#endif
