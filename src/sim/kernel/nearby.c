// Finds, cheaply, the particles of a block that may have met a collider.
#include "sim/kernel/block.h"
#include "sim/kernel/sweep.h"

// `level` says that the normal points straight up, as the ground's does, which halves the work.
WIDE wfloat along_normal(w3 vector, w3 normal, bool level) {
    return level ? vector.y : w3_dot(vector, normal);
}

WIDE w3 add_normal(w3 vector, w3 normal, wfloat amount, bool level) {
    return level ? (w3){vector.x, vector.y + amount, vector.z}
                 : w3_add_scaled(vector, normal, amount);
}

// Most contacts by far are of particles that lie on the ground. For a plane that stands still these
// need no sweep: this is what rebound() comes to for them, on whole vectors in place.
// It leaves in `marks` what mark_near() would for this plane, which saves a pass.
WIDE void slide_on_plane(const particle_block *block, const collider *plane, const wfloat radii[],
                         uint64_t marks[], bool level) {
    const pool particles = block->target->particles;
    float *const *column = particles.column;
    const w3 normal = w3_all(plane->motion.to.y);
    const float height = v3_dot(plane->motion.to.y, plane->motion.to.origin);
    const float length = block->step->length, friction = block->sliding_friction;
    const float slow = RESTING_SPEED + 1.5f * length * v3_length(block->step->gravity);

    uint64_t word = 0;
    for (int i = block->begin, offset = 0, end = block->end; i < end; i += LANES, offset += LANES) {
        const w3 from = w3_load(column + PREVIOUS_POSITION, i), to = w3_load(column + POSITION, i);
        const w3 velocity = w3_load(column + VELOCITY, i);
        const wfloat skin = w_skin_at(to);
        const wfloat surface = height + skin + (radii ? radii[offset / LANES] : w_zero());
        const wfloat end_gap = along_normal(to, normal, level) - surface;
        const wfloat rising = along_normal(velocity, normal, level);
        const wint lying = w_less(w_abs(along_normal(from, normal, level) - surface), 3.0f * skin) &
                           w_less(end_gap, 2.0f * skin) & w_less(w_all(-slow), rising) &
                           w_less(rising, w_zero());

        const w3 braking = w3_scale(add_normal(velocity, normal, -rising, level),
                                    w_where(lying, w_all(-friction)));
        const w3 slid = w3_add_scaled(to, braking, w_all(length));
        w3_store(column + POSITION, i,
                 add_normal(level ? (w3){slid.x, to.y, slid.z} : slid, normal,
                            w_where(lying, skin - end_gap), level));
        const w3 slowed = w3_add(velocity, braking);
        w3_store(column + VELOCITY, i,
                 add_normal(level ? (w3){slowed.x, velocity.y, slowed.z} : slowed, normal,
                            w_where(lying, -rising), level));

        const wint near = (~lying & w_less(end_gap, 0.5f * skin)) |
                          w_less(w_load(column[AGE] + i), w_all(length));
        word = (offset % 64 == 0 ? 0 : word) | (uint64_t)w_mask_bits(near) << offset % 64;
        marks[offset / 64] = word;
    }
}

// Sets a bit for each of the block's particles that may have met the collider. A newborn's path
// from its previous position is not quite the one that it flew, so it always counts.
static void mark_near(const particle_block *block, const collider *solid, const wfloat radii[],
                      uint64_t marks[]) {
    const pool particles = block->target->particles;
    const collider own = *solid;
    const float length = block->step->length;
    for (int i = block->begin, offset = 0, end = block->end; i < end; i += LANES, offset += LANES) {
        paths path = {.from = w3_load(particles.column + PREVIOUS_POSITION, i),
                      .to = w3_load(particles.column + POSITION, i)};
        const wfloat reach = (radii ? radii[offset / LANES] : w_zero()) + 1.5f * w_skin_at(path.to);
        const wint near = w_may_meet(&own, &path, reach) |
                          w_less(w_load(particles.column[AGE] + i), w_all(length));
        marks[offset / 64] |= (uint64_t)w_mask_bits(near) << offset % 64;
    }
}

// mark_near() for a mesh that stands still: one look-up in its clearance grid settles most paths.
static void mark_near_still_mesh(const particle_block *block, const collider *solid,
                                 const wfloat radii[], uint64_t marks[]) {
    const pool particles = block->target->particles;
    const mesh grid = *solid->triangles;
    const float length = block->step->length;

    // Takes a point from the world straight to the grid's cells.
    const transform *pose = &solid->motion.to;
    const transform cells = {.x = v3_scale(pose->x, 1 / grid.cell_size),
                             .y = v3_scale(pose->y, 1 / grid.cell_size),
                             .z = v3_scale(pose->z, 1 / grid.cell_size),
                             .origin = transform_point(pose, grid.corner)};

    // The look-ups have a plain loop to themselves, which is quicker than filling lanes one by one.
    const int count = block->end - block->begin;
    uint32_t cell[BLOCK_PARTICLES];
    float clearance[BLOCK_PARTICLES];
    for (int offset = 0; offset < count; offset += LANES) {
        const w3 from = w3_load(particles.column + PREVIOUS_POSITION, block->begin + offset);
        const wint found = w_clearance_cell(&grid, w3_to_local(&cells, from));
        memcpy(cell + offset, &found, sizeof found);
    }
    for (int offset = 0; offset < count; offset += LANES) {
        for (int lane = 0; lane < LANES; lane++) {
            clearance[offset + lane] = grid.clearance[cell[offset + lane]];
        }
    }

    // No particle that touches the mesh has a thicker skin than this.
    const wfloat skin =
        2.0f * w_skin_at(w3_all(v3_max(solid->swept.high, v3_scale(solid->swept.low, -1))));
    for (int i = block->begin, offset = 0, end = block->end; i < end; i += LANES, offset += LANES) {
        const paths path = {.from = w3_load(particles.column + PREVIOUS_POSITION, i),
                            .to = w3_load(particles.column + POSITION, i)};
        const wfloat reach = (radii ? radii[offset / LANES] : w_zero()) + skin;
        const w3 travel = w3_sub(path.to, path.from);
        const wfloat room = w_max(w_load(clearance + offset) - reach, w_zero());
        const wint newborn = w_less(w_load(particles.column[AGE] + i), w_all(length));
        const wint close = ~w_less(w3_dot(travel, travel), room * room);
        if (w_any(close | newborn)) {
            const wint near =
                (close & w_paths_overlap(&path, solid->swept, 1.75f * reach)) | newborn;
            marks[offset / 64] |= (uint64_t)w_mask_bits(near) << offset % 64;
        }
    }
}

void KERNEL(mark_nearby)(const particle_block *block, const wfloat radii[], uint64_t marks[]) {
    const collider_set *colliders = &block->step->colliders;
    const collider *marked = NULL;
    for (int slot = 0;
         block->target->params->on_contact == ON_CONTACT_BOUNCE && slot < colliders->count;
         slot++) {
        const collider *solid = colliders->slots[slot];
        if (solid && solid->shape == SOOT_PLANE && !solid->motion.moved) {
            const v3 up = solid->motion.to.y;
            if (up.x == 0 && up.y == 1 && up.z == 0) {
                slide_on_plane(block, solid, radii, marks, true);
            } else {
                slide_on_plane(block, solid, radii, marks, false);
            }
            marked = solid;
        }
    }
    for (int slot = 0; slot < colliders->count; slot++) {
        const collider *solid = colliders->slots[slot];
        if (solid && solid->shape == SOOT_MESH && !solid->motion.moved) {
            mark_near_still_mesh(block, solid, radii, marks);
        } else if (solid && solid != marked) {
            mark_near(block, solid, radii, marks);
        }
    }
}
