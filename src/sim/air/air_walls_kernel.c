// Finds the air grid's walls. A face is closed if a particle could not pass between the centres of
// its two cells, so a wall holds however thin it is.
#include "sim/collide/sweep.h"
#include "sim/kernels.h"

void KERNEL(air_find_walls)(air_grid *air, const collider_set *colliders, const int first[3],
                            int count) {
    uint32_t *flags =
        air->flags + (first[0] + first[1] * air->stride[1] + first[2] * air->stride[2]);
    const float size = air->cell_size;
    memset(flags, 0, sizeof *flags * (size_t)count);

    for (int i = 0; i < count; i += LANES) {
        const w3 cell = {w_lane_numbers() + (float)(first[0] + i), w_all((float)first[1]),
                         w_all((float)first[2])};
        const w3 centre =
            w3_add_scaled(w3_all(v3_add(air->corner, v3_all(size / 2))), cell, w_all(size));
        for (int axis = 0; axis < 3; axis++) {
            const v3 offset = v3_along(axis, size);
            const w3 ends[2] = {centre, w3_sub(centre, w3_all(offset))};
            paths path = {
                .active = w_first_lanes(count - i), .moment = w_all(1), .skin = w_skin_at(centre)};

            // Both ways, because leaving a solid is not a hit.
            for (int way = 0; way < 2; way++) {
                path.from = ends[way];
                path.to = ends[1 - way];
                path.active &= ~w_sweep(colliders, &path).found;
            }
            for (uint32_t open = w_mask_bits(path.active); open != 0; open &= open - 1) {
                flags[i + __builtin_ctz(open)] |= AIR_LOW_OPEN << axis;
            }
        }
    }
}
