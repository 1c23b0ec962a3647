// An effect's gas: an ideal gas in smoothed-particle hydrodynamics. docs/gas.md has the equations.
//
// Each particle is a lump of mass, smeared over a ball whose radius is twice its smoothing length.
// That length adapts, so that the ball always holds about 58 others.
#ifndef SIM_GAS_GAS_H
#define SIM_GAS_GAS_H

#include "param/document.h"
#include "sim/gas/gas_cells.h"
#include "sim/params.h"

enum {
    MAX_GAS_PARTICLES = 2000000, // In an effect.
    MAX_GAS_SUBSTEPS = 1000000,  // In a step.
    GAS_CHUNK = 2048,            // The particles that one task takes on.
    GAS_CRUSHED = -1,            // It stays where it was, as a wall.
    SHOCK_RECORDS = 128
};

#define GAS_SMOOTHING 1.2f // The smoothing length, in spacings between particles.
#define GAS_COURANT 0.3f   // The share of a smoothing length that a signal may cross in a substep.

enum {
    BOUNDARY_OPEN,
    BOUNDARY_WALL,
    BOUNDARY_PERIODIC
};

typedef struct gas_params {
    float energy, time_scale;
    int count;
    v3 extent, position, charge;
    float density, pressure, gamma, molar_mass, gravity;
    int boundary;
    float absorb, viscosity, conduction, repeat, refraction;
} gas_params;

// These hold for all of an effect's gas layers at once.
#define GAS_SHARED_KEYS "boundary|time_scale|absorb|viscosity|conduction|repeat|refraction"

extern const param_table gas_table;

// Two cache lines. The forces on its neighbours depend on the part above `sharpness`.
struct gas_particle {
    v3 position; // From the gas's origin.
    float mass;
    v3 expected_velocity; // At the end of the substep, for finding the forces there.
    float expected_heat;
    float root, root_per_metre; // The outer part of the kernel's slope is (this - that r) squared.
    float push;                 // P / (Omega rho^2).
    float sound_speed;
    float density, pressure, volume;
    int wall;  // 1 + the slot of the collider that it lies in and stands for; 0 for gas; or
               // GAS_CRUSHED.
    v3 facing; // The direction of a wall within its reach, or zero.

    float sharpness; // 1 over the smoothing length.
    v3 velocity;
    float heat; // Internal energy, in J/kg.
    v3 acceleration;
    float heating;
    v3 next_facing;
    uint32_t id : 24, layer : 8;
};

typedef struct gas_layer {
    const section *source;
    const gas_params *params;
    gas_params seeded; // The values that the particles were made from.
    int lattice[3];
    int alive, walls;
    float spacing;
} gas_layer;

// The gas sampled on a grid, for the particles that it carries and for drawing.
typedef struct gas_field {
    int cells[3]; // Each is even.
    bounds box;   // In world space.
    soot_gas_cell *state;
    float *motion; // Four a cell: the velocity, and how fully gas covers the cell.
} gas_field;

typedef struct gas {
    gas_layer *layers;
    int layer_count;
    gas_params shared; // Of the keys that hold for all layers at once.

    v3 origin;  // Its effect's.
    bounds box; // Around all layers, from the origin.
    float finest_spacing;
    bool running, walls_changed;
    bool stopped;      // It runs its course, but does not repeat.
    double started_at; // On the world's clock.
    int64_t cycle;
    double time; // In its own seconds, since the latest release.
    float safe_substep;
    float fastest_sound; // At the release.
    float fastest_push;  // Of a collider, since then.
    uint64_t substeps;

    gas_particle *particles, *spare; // In the order of their cells.
    int count, wall_count;
    gas_cells cells;
    bounds *task_bounds;
    float *task_substeps;

    bool keeps_field; // The effect has particles for it to carry.
    gas_field field;

    soot_shock_record shocks[SHOCK_RECORDS];
    int shock_count, steps_per_record, steps_since_release;
    float shock_pressure;
    bool shock_gone;

    void *memory;
} gas;

// One substep, as its kernels see it.
typedef struct gas_substep {
    gas *target;
    const step_context *step;
    float length;     // In the gas's seconds.
    float begin, end; // As shares of the step.
} gas_substep;

// Checks the layers' values and makes room for them. On failure nothing changes. `outdated` is set
// if a value of the starting state has changed, and the gas must then be started again.
bool gas_fit(gas *target, const allocator *memory, bool *outdated, int *line, error *problem);

// Of a running gas, in the world.
bounds gas_bounds(const gas *from);

// Leaves it without particles, until it is started.
void gas_clear(gas *target);
void gas_start(gas *target, const step_context *latest, v3 origin);

// Moves it along with its effect.
void gas_carry(gas *target, v3 shift, const step_context *step);

// Whether a collider moves so far and so fast in this step that the gas takes it for a teleport.
bool gas_sees_jump(const gas *from, const collider *solid, const step_context *step);

// Whether it will show nothing more.
bool gas_is_spent(const gas *from);

// Puts the particles at rest on their lattices, and releases the energy.
void gas_seed(gas *target, const step_context *step);

// Turns the particles that lie in colliders into walls, and the other walls back into gas.
void gas_find_walls(gas *target, const step_context *step);

void gas_count_walls(gas *target);

// Sorts the particles, finds their densities and forces, and completes the substep.
void gas_evaluate(const gas_substep *substep);
void gas_step(gas *target, const step_context *step);

size_t gas_field_capacity(int particle_count);
void gas_field_take_memory(gas_field *field, arena *from, int particle_count);
void gas_field_build(gas_field *field, const gas *from, const step_context *step);

// The layer with the most energy, and where it is released, from the gas's origin.
const gas_layer *gas_main_layer(const gas *from);
v3 gas_charge_position(const gas_params *params);
void gas_record_shock(gas *target);

void gas_visit(const gas *from, int index, void (*visit)(void *, const soot_particle *),
               void *host);
uint64_t gas_hash(const gas *from, uint64_t hash);

// T = this x the internal energy.
static inline float gas_kelvin_per_heat(const gas_params *params) {
    return (params->gamma - 1) * params->molar_mass / 8.3144626f;
}

#endif
