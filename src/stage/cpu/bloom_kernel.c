// The chain of ever smaller blurs of shaders/stage/bloom.frag. A pixel is four floats, which the
// compiler makes one vector.
#include "stage/cpu/screen.h"

enum {
    COLUMNS_AT_ONCE = 64
};

typedef struct blurring {
    float_picture from, to;
    float reach, cap;
    bool adds;
} blurring;

// Two of the four taps, which lie in one line between two rows.
static void add_taps(const blurring *self, line_place row, line_place (*columns)[2], int count,
                     float (*sums)[4]) {
    const float *below = self->from.pixels[(size_t)row.before * (size_t)self->from.stride];
    const float *above = self->from.pixels[(size_t)row.after * (size_t)self->from.stride];
    const int first = columns[0][0].before, floats = 4 * (columns[count - 1][1].after + 1 - first);
    const float cap = self->cap;
    float line[4 * (4 * COLUMNS_AT_ONCE + 8)];
    for (int i = 0; i < floats; i++) {
        line[i] = lerp(below[4 * first + i], above[4 * first + i], row.share);
    }
    for (int x = 0; x < count; x++) {
        for (int side = 0; side < 2; side++) {
            const line_place at = columns[x][side];
            float left[4], right[4];
            memcpy(left, line + 4 * (at.before - first), sizeof left);
            memcpy(right, line + 4 * (at.after - first), sizeof right);
#pragma GCC unroll 1
            for (int c = 0; c < 4; c++) {
                sums[x][c] += 0.25f * minf(lerp(left[c], right[c], at.share), cap);
            }
        }
    }
}

static void blur_band(void *job, int band) {
    const blurring *self = job;
    const float_picture *from = &self->from, *to = &self->to;
    for (int left = 0; left < to->width; left += COLUMNS_AT_ONCE) {
        const int count = mini(to->width - left, COLUMNS_AT_ONCE);
        line_place columns[COLUMNS_AT_ONCE][2];
        for (int i = 0; i < 2 * COLUMNS_AT_ONCE; i++) {
            columns[i / 2][i % 2] = place_along(left + i / 2, to->width, from->width,
                                                i % 2 ? self->reach : -self->reach);
        }
        for (int y = band * BAND_ROWS; y < mini((band + 1) * BAND_ROWS, to->height); y++) {
            float(*sums)[4] = to->pixels + y * to->stride + left;
            if (!self->adds) {
                memset(sums, 0, sizeof *sums * (size_t)count);
            }
            add_taps(self, place_along(y, to->height, from->height, -self->reach), columns, count,
                     sums);
            add_taps(self, place_along(y, to->height, from->height, self->reach), columns, count,
                     sums);
        }
    }
}

static void blur(const workshop *self, blurring job) {
    tasks_run(&self->tasks, blur_band, &job, bands_of(job.to.height));
}

bool KERNEL(find_glare)(workshop *self, float_picture *glare) {
    float_picture levels[BLOOM_LEVELS];
    size_t total = 0;
    for (int level = 0; level < BLOOM_LEVELS; level++) {
        const int divisor = 4 << level, width = (self->set.width + divisor - 1) / divisor;
        levels[level] =
            (float_picture){NULL, width, (self->set.height + divisor - 1) / divisor, width};
        total += (size_t)width * (size_t)levels[level].height;
    }
    float(*room)[4] = scratch_fit(&self->bloom_room, sizeof *room * total);
    if (!room) {
        return false;
    }

    const float_picture light = {self->light, self->set.width, self->set.height, self->set.stride};
    for (int level = 0; level < BLOOM_LEVELS; level++) {
        levels[level].pixels = room;
        room += levels[level].width * levels[level].height;
        blur(self, (blurring){level == 0 ? light : levels[level - 1], levels[level], 1,
                              level == 0 ? GLARE_CAP : INFINITY, false});
    }
    for (int level = BLOOM_LEVELS - 1; level > 0; level--) {
        blur(self, (blurring){levels[level], levels[level - 1], 0.6f, INFINITY, true});
    }
    *glare = levels[0];
    return true;
}
