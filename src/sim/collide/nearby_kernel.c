// Finds, cheaply, the particles of a block that may have met a collider.
#include "sim/collide/sweep.h"
#include "sim/particles/block.h"

// `level` says that the normal points straight up, as the ground's does, which halves the work.
WIDE wfloat along_normal(w3 vector, w3 normal, bool level) {
    return level ? vector.y : w3_dot(vector, normal);
}

WIDE void add_along_normal(float *const columns[3], int i, w3 vector, w3 normal, wfloat amount,
                           bool level) {
    if (level) {
        w_store(columns[1] + i, vector.y + amount);
    } else {
        w3_store(columns, i, w3_add_scaled(vector, normal, amount));
    }
}

// This block is in the cache by now, so the memory is free to fetch the next, 32 particles at a
// time. Flight has sent for the columns that it starts from.
WIDE void prefetch_next_block(float *const column[], int i) {
    const attribute names[] = {POSITION, POSITION + 1, POSITION + 2, AGE, LIFE};
    for (int each = 0; each < COUNT_OF(names); each++) {
        memory_prefetch(column[names[each]] + i, 32 * sizeof(float));
    }
}

// Most contacts by far are of particles that lie on the ground. For a plane that stands still these
// need no sweep: this is what rebound() comes to for them, on whole vectors in place.
// It leaves in `marks` what mark_near() would for this plane, which saves a pass.
WIDE void slide_on_plane(particle_block *block, const collider *plane, const wfloat radii[],
                         uint32_t marks[], bool level) {
    float *column[LIFE + 1];
    memcpy(column, block->target->particles->column, sizeof column);
    const w3 normal = w3_all(plane->motion.to.y);
    const float height = v3_dot(plane->motion.to.y, plane->motion.to.origin);
    const float length = block->step->length, friction = block->sliding_friction;
    float *const start_velocity[3] = {block->start_velocity[0], block->start_velocity[1],
                                      block->start_velocity[2]};
    const int begin = block->begin, count = block->end - begin;

    wfloat clearance[BLOCK_VECTORS];
    for (int word = 0; word < count; word += 32) {
        prefetch_next_block(column, begin + word + block->ahead);
        uint32_t near = 0;
        EACH_VECTOR_OF_WORD(bit, count - word) {
            const unsigned vector = (unsigned)(word + bit) / LANES;
            const int i = begin + word + bit;
            const w3 to = w3_load(column + POSITION, i), velocity = w3_load(column + VELOCITY, i);
            const wfloat skin = w_skin_at(to);
            const wfloat surface = radii ? height + radii[vector] : w_all(height);
            const wfloat start_gap =
                along_normal(w3_load(column + PREVIOUS_POSITION, i), normal, level) - surface;
            const wfloat end_gap = along_normal(to, normal, level) - surface;
            const wfloat rising = along_normal(velocity, normal, level);

            // It is pressed on, and did not just arrive, if it gained most of its fall in this
            // step. Then it lies there, and `clear` is below 0.
            const wfloat rose = along_normal(w3_load(start_velocity, word + bit), normal, level);
            const wfloat clear = w_max(w_max(w_abs(start_gap - skin), end_gap) - 3.0f * skin,
                                       rising - w_min(rose + rose, w_zero()));

            add_along_normal(column + POSITION, i, to, normal,
                             w_where_less(clear, w_zero(), skin + skin - end_gap), level);
            add_along_normal(column + VELOCITY, i, velocity, normal,
                             w_where_less(clear, w_zero(), -rising), level);
            clearance[vector] = clear;
            near |= (w_less_bits(end_gap, 1.5f * skin) & ~w_less_bits(clear, w_zero())) << bit;
        }
        marks[word / 32] = near;
    }

    for (int offset = 0; friction > 0 && offset < count; offset += LANES) {
        const int i = begin + offset;
        const w3 velocity = w3_load(column + VELOCITY, i);
        const w3 braking =
            w3_scale(velocity, w_where_less(clearance[offset / LANES], w_zero(), w_all(-friction)));
        w3_store(column + POSITION, i,
                 w3_add_scaled(w3_load(column + POSITION, i), braking, w_all(length)));
        w3_store(column + VELOCITY, i, w3_add(velocity, braking));
    }
}

// Sets a bit for each of the block's particles that may have met the collider.
static void mark_near(const particle_block *block, const collider *solid, const wfloat radii[],
                      uint32_t marks[]) {
    const pool particles = *block->target->particles;
    const collider own = *solid;
    for (int i = block->begin, offset = 0, end = block->end; i < end; i += LANES, offset += LANES) {
        paths path = {.from = w3_load(particles.column + PREVIOUS_POSITION, i),
                      .to = w3_load(particles.column + POSITION, i)};
        const wfloat reach = (radii ? radii[offset / LANES] : w_zero()) + 1.5f * w_skin_at(path.to);
        const wint near = w_may_meet(&own, &path, reach);
        marks[offset / 32] |= w_mask_bits(near) << offset % 32;
    }
}

// A ball that holds all the paths in each lane, with their radii.
typedef struct lane_balls {
    w3 centre;
    wfloat radius;
} lane_balls;

WIDE lane_balls enclose_paths(const particle_block *block, const wfloat radii[]) {
    const pool particles = *block->target->particles;
    w3 low = w3_load(particles.column + POSITION, block->begin), high = low;
    wfloat radius = w_zero();
    for (int i = block->begin, offset = 0, end = block->end; i < end; i += LANES, offset += LANES) {
        const w3 from = w3_load(particles.column + PREVIOUS_POSITION, i);
        const w3 to = w3_load(particles.column + POSITION, i);
        low = w3_min(low, w3_min(from, to));
        high = w3_max(high, w3_max(from, to));
        radius = radii ? w_max(radius, radii[offset / LANES]) : radius;
        if (offset % 32 == 0) {
            prefetch_next_block(particles.column, i + block->ahead);
        }
    }
    return (lane_balls){w3_lerp(low, high, w_all(0.5f)),
                        0.5f * w3_length(w3_sub(high, low)) + radius};
}

// mark_near() for a mesh that stands still: one look-up in its clearance grid settles most paths,
// and often the whole block.
static void mark_near_still_mesh(const particle_block *block, const collider *solid,
                                 const wfloat radii[], uint32_t marks[]) {
    const pool particles = *block->target->particles;
    const mesh grid = *solid->triangles;

    // Takes a point from the world straight to the grid's cells.
    const transform *pose = &solid->motion.to;
    const transform cells = {.x = v3_scale(pose->x, 1 / grid.cell_size),
                             .y = v3_scale(pose->y, 1 / grid.cell_size),
                             .z = v3_scale(pose->z, 1 / grid.cell_size),
                             .origin = transform_point(pose, grid.corner)};

    // No particle that touches the mesh has a thicker skin than this.
    const wfloat skin =
        2.0f * w_skin_at(w3_all(v3_max(solid->swept.high, v3_scale(solid->swept.low, -1))));
    const lane_balls balls = enclose_paths(block, radii);
    const wfloat around =
        w_gather(grid.clearance, w_clearance_cell(&grid, w3_to_local(&cells, balls.centre)));
    if (!w_any(~w_less(balls.radius + 2.0f * skin, around))) {
        return;
    }

    // The look-ups have a plain loop to themselves, which is quicker than filling lanes one by one.
    const int count = block->end - block->begin;
    uint32_t cell[BLOCK_PARTICLES];
    float clearance[BLOCK_PARTICLES];
    for (int offset = 0; offset < count; offset += LANES) {
        const w3 from = w3_load(particles.column + PREVIOUS_POSITION, block->begin + offset);
        wi_store(cell + offset, w_clearance_cell(&grid, w3_to_local(&cells, from)));
    }
    for (int offset = 0; offset < count; offset += LANES) {
        for (int lane = 0; lane < LANES; lane++) {
            clearance[offset + lane] = grid.clearance[cell[offset + lane]];
        }
    }

    for (int i = block->begin, offset = 0, end = block->end; i < end; i += LANES, offset += LANES) {
        const paths path = {.from = w3_load(particles.column + PREVIOUS_POSITION, i),
                            .to = w3_load(particles.column + POSITION, i)};
        const wfloat reach = (radii ? radii[offset / LANES] : w_zero()) + skin;
        const w3 travel = w3_sub(path.to, path.from);
        const wfloat room = w_max(w_load(clearance + offset) - reach, w_zero());

        const wint close = ~w_less(w3_dot(travel, travel), room * room);
        if (w_any(close)) {
            const wint near = close & w_paths_overlap(&path, solid->swept, 1.75f * reach);
            marks[offset / 32] |= w_mask_bits(near) << offset % 32;
        }
    }
}

void KERNEL(mark_nearby)(particle_block *block, const wfloat radii[], uint32_t marks[]) {
    const collider_set *colliders = &block->step->colliders;
    const collider *marked = NULL;
    for (int slot = 0;
         block->target->params->on_contact == ON_CONTACT_BOUNCE && slot < colliders->count;
         slot++) {
        const collider *solid = colliders->slots[slot];
        if (solid && solid->shape == SOOT_PLANE && !solid->motion.moved) {
            const v3 up = solid->motion.to.y;
            const bool level = up.x == 0 && up.y == 1 && up.z == 0;

            // With constants for arguments, each call becomes a loop of its own.
            if (level && !radii) {
                slide_on_plane(block, solid, NULL, marks, true);
            } else if (level) {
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

        // A newborn's path from its previous position is not quite the one that it flew. Only a
        // plane, which looks at the end alone, can judge it.
        for (int word = 0; solid && solid->shape != SOOT_PLANE && word < BLOCK_PARTICLES / 32;
             word++) {
            marks[word] |= block->newborn[word];
        }
    }
}
