#include "raster/shadow_map.h"

enum {
    BLOCKS_AT_ONCE = 32,
    TEXELS_AT_ONCE = BLOCKS_AT_ONCE * SHADOW_BLOCK + 2 * SHADOW_BLUR
};

static void find_in_row(const float *depths, int side, float *nearest, int row, int first) {
    const int left = maxi(first * SHADOW_BLOCK - SHADOW_BLUR, 0),
              count = mini(side - left, TEXELS_AT_ONCE);
    float least[TEXELS_AT_ONCE];
    for (int x = 0; x < TEXELS_AT_ONCE; x++) {
        least[x] = 1;
    }
    for (int y = maxi(row * SHADOW_BLOCK - SHADOW_BLUR, 0);
         y < mini((row + 1) * SHADOW_BLOCK + SHADOW_BLUR, side); y++) {
        for (int x = 0; x < count; x++) {
            least[x] = minf(depths[y * side + left + x], least[x]);
        }
    }
    for (int block = first; block < mini(first + BLOCKS_AT_ONCE, side / SHADOW_BLOCK); block++) {
        const int start = block * SHADOW_BLOCK - left;
        float found = 1;
        for (int x = maxi(start - SHADOW_BLUR, 0); x < start + SHADOW_BLOCK + SHADOW_BLUR; x++) {
            found = minf(least[x], found);
        }
        nearest[row * (side / SHADOW_BLOCK) + block] = found;
    }
}

void shadow_map_find_nearest(const float *depths, int side, float *nearest, int first_row,
                             int rows) {
    for (int row = first_row; row < first_row + rows; row++) {
        for (int first = 0; first < side / SHADOW_BLOCK; first += BLOCKS_AT_ONCE) {
            find_in_row(depths, side, nearest, row, first);
        }
    }
}
