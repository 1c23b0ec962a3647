// A groom: control hairs with their rest shape and their state, and how the drawn hairs are blended
// from them. Hairs gather into wisps, and wisps into locks.
#ifndef SIM_HAIR_GROOM_H
#define SIM_HAIR_GROOM_H

#include "base/memory.h"
#include "sim/params.h"

enum {
    MAX_DRAWN_POINTS = 128,
    MAX_HAIR_POINTS = 64,
    MAX_STRANDS = 65535,
    MIN_SCALP_ROOTS = 16,
    COHESION_SIDE = 32, // Cells. The grid wraps round.
};

// Each enum follows the order of its row's words.
enum {
    STYLE_LOOSE,
    STYLE_BOB,
    STYLE_PONYTAIL,
    STYLE_SWEPT
};

typedef struct hair_params {
    int style;
    float length, parting, volume;
    v3 scalp, position;
    int strands, points;
    char file[PATH_MAX_BYTES];
    float scale;
    int up;

    float hold, stiffness, stiff_length, bending, cohesion;
    float gravity, drag, flutter;
    bool collide;
    int substep_rate;

    bool visible;
    int hairs, drawn_points, locks;
    float wave, wavelength;
    color color;
    SOOT_HAIR_NUMBERS(SOOT_NUMBER_FIELD)
    int technique, shading;
} hair_params;

// The host's strands, each with the same number of points.
typedef struct strand_file {
    v3 *points;
    int strands, points_each;
    bool pinned_tips;
} strand_file;

// A wisp lies in one triangle of the scalp, between the control hairs at its corners.
typedef struct wisp {
    uint16_t strand[3]; // The nearest first.
    uint16_t lock;
    float weight[3];
} wisp;

typedef struct cohesion_cell {
    v3 velocity_sum;
    float count;
} cohesion_cell;

// One block of memory. Its arrays hold the roots of all strands, then all their second points, and
// so on, so that a vector of strands is solved at once.
typedef struct groom {
    hair_params made_from;
    bool grown; // On the scalp, and not imported.
    int strands, points;
    int stride;       // The strands, padded to whole vectors.
    float *rest[3];   // In the effect's space.
    float *length;    // Of the segment that ends at each point.
    float *pinned;    // 1 for a point that is fixed to the head, else 0.
    float *clearance; // How far a point stays from the scalp, which keeps the hair's volume.
    float longest;
    bounds roots;

    float *position[3], *velocity[3], *previous[3];
    float *tension;
    cohesion_cell *cells;
    uint16_t *cell_of; // For each point.

    wisp *wisps;
    int wisp_count, hairs_per_wisp;
    uint16_t *lock_leaders; // The wisp that each lock follows.
    int lock_count;
    soot_hair *hairs;
    float spacing; // Between the roots of neighbouring wisps.
} groom;

// Grows a groom or, if `imported` is not null, makes it from that. Null if out of memory.
groom *groom_create(const allocator *memory, const hair_params *params,
                    const strand_file *imported);

// Whether these values would give the same groom.
bool groom_suits(const groom *made, const hair_params *params);

// Copies the host's strands into one block. Null, with the reason, if they cannot be used.
strand_file *strand_file_create(const allocator *memory, const soot_strands_def *def,
                                error *problem);

strand_file *strand_file_copy(const allocator *memory, const strand_file *from);

// The parts of groom_create().
typedef struct scalp scalp;
void groom_comb(groom *target, const scalp *roots);
void groom_blend_wisps(groom *target, const scalp *roots, const scalp *wisp_roots);
void groom_import(groom *target, const strand_file *from);

static inline v3 groom_vector(float *const columns[3], int index) {
    return (v3){columns[0][index], columns[1][index], columns[2][index]};
}

static inline void groom_set_vector(float *const columns[3], int index, v3 value) {
    columns[0][index] = value.x;
    columns[1][index] = value.y;
    columns[2][index] = value.z;
}

#endif
