// The world: what it holds, and its clock.
#ifndef SIM_WORLD_H
#define SIM_WORLD_H

#include "sim/collide/collider.h"
#include "sim/instance.h"

struct soot_world {
    soot_world_def host;
    allocator memory;
    size_t bytes_held;
    soot_simd simd;
    error problem;

    document settings;
    const world_params *params;

    // An id is a place in one of these, and a serial number that is never used again. The serials
    // of each world start at a place of their own, so that another world's id matches none.
    asset **assets; // A free place holds null.
    int asset_count, asset_capacity, first_free_asset;
    instance **records; // Likewise.
    int record_count, record_capacity, first_free_record;
    int collider_capacity, force_capacity;
    uint64_t last_serial;

    uint32_t plays; // With no seed, since the start.
    size_t budget;
    soot_view budget_view;

    step_context step; // The latest. It also holds the colliders.
    double shown_time;
    double rate_changed_at; // Step times count from here, so that they gather no rounding error.
    uint64_t steps_at_rate;
};

// Runs `each` over the world's assets.
// NOLINTBEGIN(bugprone-macro-parentheses): `each` is being declared.
#define EACH_ASSET(each, world)                                                           \
    for (asset **each##_at = (world)->assets, *each = NULL;                               \
         each##_at < (world)->assets + (world)->asset_count && (each = *each##_at, true); \
         each##_at++)                                                                     \
        if (each)
// NOLINTEND(bugprone-macro-parentheses)

enum {
    ID_PLACE_BITS = 24,
    MAX_ID_PLACES = 1 << ID_PLACE_BITS
};

static inline int id_place(soot_id id) {
    return (int)(id & (MAX_ID_PLACES - 1));
}

soot_id world_new_id(soot_world *world, int place);

// Null for a stale id, or one of another kind.
instance *world_effect(const soot_world *world, soot_id id);
collider *world_collider(const soot_world *world, soot_id id);

// An asset itself, or that of an effect.
asset *world_asset_of(const soot_world *world, soot_id id);

// Copies the settings, and the wind at `time`, into the step's context.
void world_refresh_context(soot_world *world, double time);

// How far through the latest step the shown time is, from 0 to 1.
float world_shown_moment(const soot_world *world);

// Whether the numbers are finite, and small enough to work with.
bool is_usable_vector(v3 vector);
bool is_usable_pose(soot_pose pose);

// Records a failure in the world, and returns its code.
soot_result world_refuse(soot_world *world, soot_result code);

#endif
