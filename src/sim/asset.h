// An asset is an effect's text, read once: the parameters, and one pool for each layer. An instance
// is a small record of where, when and how it is played.
#ifndef SIM_ASSET_H
#define SIM_ASSET_H

#include "sim/media.h"
#include "sim/particles/emitter.h"

typedef struct asset asset;

typedef struct drive drive;

// What a host has set for an instance, that most have no need of.
typedef struct controls {
    float scale, time_scale; // Before the inputs multiply them.
    v3 aim;

    // These hold while it `is_tuned`. See inputs.h.
    float *inputs; // One for each section.
    document values;
    layer *layers;
    float scales[2];
} controls;

typedef struct instance {
    soot_id id; // While it is not in use, only its place in the world's table is left of this.
    asset *source;
    body *motion;       // Null until it first moves.
    media *media;       // Null unless its asset needs any.
    controls *controls; // Null unless its asset has inputs, or it has been aimed.
    double clock_shift; // Its own time is the world's, times `time_scale`, plus this.
    soot_pose pose;
    float scale, time_scale;
    color tint;
    uint32_t offset;     // See pool.id.
    uint32_t first_step; // Its steps count from this one of the world's.
    int slot;
    uint16_t teleports;
    bool in_use : 1, is_seeded : 1, waits : 1, stays : 1, has_started : 1, stopped : 1, paused : 1,
        hidden : 1, is_tuned : 1, is_aimed : 1;
    uint8_t showing;    // Scratch for the frame that is being made.
    emitter emitters[]; // One for each layer.
} instance;

struct asset {
    soot_id id;
    bool is_private;  // It belongs to one effect, and goes with it.
    bool keeps_grids; // However small it is in the view.
    bool is_reserved; // Steps make no more room for it.
    bool has_upkeep;  // Some instance has moved, paused or had media, which each step must see to.
    char *name;
    document doc;
    uint32_t key;

    bool has_inputs;
    document driven; // Empty without those.
    drive *drives;
    int drive_count, drive_capacity;
    float scales[2]; // What they multiply an instance's scale and time scale by.

    int forces[SOOT_MAX_FORCES], force_count; // Indices of sections.

    layer *layers; // To the host, those of hair come next, and then those of gas.
    int layer_count, deepest;
    media_plan media;

    // Every record that has been made, in use or not. One keeps its spans and its media for the
    // next play, and never moves.
    instance **slots;
    int slot_count, slot_capacity;
    int *free_slots, free_count, free_capacity;
    char **pages; // That the records lie in.
    int page_count, page_capacity, room_in_page;
    char *next_record;
};

static inline const document *asset_values(const asset *of) {
    return of->has_inputs ? &of->driven : &of->doc;
}

static inline layer *instance_layers(const instance *of) {
    return of->is_tuned ? of->controls->layers : of->source->layers;
}

static inline const document *instance_values(const instance *of) {
    return of->is_tuned ? &of->controls->values : asset_values(of->source);
}

// NOLINTBEGIN(bugprone-macro-parentheses): `each` is being declared.

// Runs `each` over the layers as an instance has them.
#define EACH_LAYER(each, of)                                                                \
    for (layer *each = instance_layers(of), *each##_end = each + (of)->source->layer_count; \
         each < each##_end; each++)

// Runs `each` over the instances that are in use.
#define EACH_INSTANCE(each, of)                                                                \
    for (instance **each##_at = (of)->slots, *each = NULL;                                     \
         each##_at < (of)->slots + (of)->slot_count && (each = *each##_at, true); each##_at++) \
        if (each->in_use)
// NOLINTEND(bugprone-macro-parentheses)

// Both leave it with no instances. Null on failure.
asset *asset_read(const allocator *memory, const soot_asset_def *def, error *problem);
asset *asset_copy(const asset *from, error *problem);
void asset_destroy(asset *old);

// Checks the layers' values together, and works out what follows from them. On failure *line is
// where the cause is.
bool asset_derive(asset *target, int *line, error *problem);

// The part of that for an instance's own layers too.
bool asset_derive_layers(const asset *source, layer *layers, int *line, error *problem);

void asset_seed(asset *target, uint32_t world_seed);

#endif
