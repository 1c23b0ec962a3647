// What the files that draw the sky and the objects share.
#ifndef STAGE_CPU_SCENERY_H
#define STAGE_CPU_SCENERY_H

#include "raster/surfaces.h"
#include "stage/cpu/workshop.h"

// Fills a tile's rows with the sky, in the shares that are `open`.
void KERNEL(paint_sky)(const workshop *self, const tile *where, const float *open,
                       float (*rows)[TILE_PIXELS]);

// Gives the fragments of an object its `surface`.
void KERNEL(make_surfaces)(const workshop *self, const fragments *batch, surface_arrays *made);

// From the eye through a place from 0 to 1 across the picture, to a depth of 1.
WIDE w3 view_ray(const frame_block *view, w2 place) {
    return w3_plus(
        w3_plus(w3_all(view->forward), view->right, (2.0f * place.x - 1.0f) * view->tan_half_width),
        view->up, (2.0f * place.y - 1.0f) * view->tan_half_height);
}

#endif
