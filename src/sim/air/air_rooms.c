// Finds the spaces that walls have sealed off, in which the air as a whole cannot swell.
#include "sim/air/air.h"

#include <string.h>

static int first_of_room(int *room, int cell) {
    while (room[cell] != cell) {
        cell = room[cell] = room[room[cell]];
    }
    return cell;
}

// Each cell points to an earlier one of its space, so one pass in order ends the job.
static void find_rooms(air_grid *air) {
    int *room = air->room;
    for (int i = 0; i < air->total; i++) {
        room[i] = air->flags[i] & AIR_INNER ? i : 0;
        for (int axis = 0; axis < 3; axis++) {
            if (air->flags[i] & AIR_FREE << axis) {
                const int own = first_of_room(room, i),
                          below = first_of_room(room, i - air->stride[axis]);
                room[maxi(own, below)] = mini(own, below);
            }
        }
    }
    air->has_rooms = false;
    for (int i = 0; i < air->total; i++) {
        room[i] = room[room[i]];
        air->has_rooms = air->has_rooms || room[i] > 0;
    }
    air->knows_rooms = true;
}

void air_balance_rooms(air_grid *air) {
    if (!air->knows_rooms) {
        find_rooms(air);
    }
    if (!air->has_rooms) {
        return;
    }
    float *heating = air->spare[0], *cells = air->spare[1];
    memset(heating, 0, sizeof(float) * (size_t)air->total);
    memset(cells, 0, sizeof(float) * (size_t)air->total);
    for (int i = 0; i < air->total; i++) {
        if (air->room[i] > 0) {
            air->heating[i] = minf(air->heating[i], 1);
            heating[air->room[i]] += air->heating[i];
            cells[air->room[i]]++;
        }
    }
    for (int i = 0; i < air->total; i++) {
        if (air->room[i] > 0) {
            air->heating[i] -= heating[air->room[i]] / cells[air->room[i]];
        }
    }
}
