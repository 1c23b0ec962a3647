// A slice through each gas's charge, as in shaders/stage/gas_cutaway.frag. The slice is first
// copied out as places on the scale, so that a pixel reads two floats of each of sixteen cells.
#include "stage/cpu/scenery.h"
#include "stage/cpu/screen.h"
#include "stage/gas_scale.h"

enum {
    BORDER = 2 // Cells.
};

typedef struct slice {
    const workshop *shared;
    int axes[3]; // Along it, across it, and through it.
    int sides[2];
    float corner[2], size[2], offset; // The last is the plane's, from the eye.
    float (*cells)[2];                // The place on the scale, and the share that is gas.
    float dimming;
} slice;

// Each with how much it changes over a pixel.
typedef struct slice_values {
    wfloat place, gas, place_change, gas_change;
} slice_values;

static float share_of(const gas_scale *scale, float value) {
    return scale->logarithmic
               ? logf(maxf(value, scale->low) / scale->low) / logf(scale->high / scale->low)
               : (value - scale->low) / (scale->high - scale->low);
}

static void copy_cells(slice *self, const soot_gas_volume *volume, const gas_scale *scale) {
    const int sides[3] = {volume->width, volume->height, volume->depth}, through = self->axes[2];
    const int strides[3] = {1, sides[0], sides[0] * sides[1]};
    const float depth = v3_axis(v3_sub(volume->charge, volume->low), through) /
                        v3_axis(v3_sub(volume->high, volume->low), through);
    const float place = clampf(depth * (float)sides[through] - 0.5f, 0, (float)sides[through] - 1),
                share = place - floorf(place);
    float(*to)[2] = self->cells;
    for (int y = -BORDER; y < self->sides[1] + BORDER; y++) {
        for (int x = -BORDER; x < self->sides[0] + BORDER; x++, to++) {
            const soot_gas_cell *cell = volume->cells +
                                        clampi(x, 0, self->sides[0] - 1) * strides[self->axes[0]] +
                                        clampi(y, 0, self->sides[1] - 1) * strides[self->axes[1]] +
                                        (int)place * strides[through];
            float both[2][4];
            memcpy(both[0], cell, sizeof both[0]);
            memcpy(both[1], share > 0 ? cell + strides[through] : cell, sizeof both[1]);
            (*to)[0] =
                share_of(scale, lerp(both[0][scale->channel], both[1][scale->channel], share));
            (*to)[1] = lerp(both[0][3], both[1][3], share);
        }
    }
}

WIDE void catmull_rom(wfloat f, wfloat weights[4], wfloat slopes[4]) {
    weights[0] = 0.5f * f * (f * (2.0f - f) - 1.0f);
    weights[1] = 0.5f * f * f * (3.0f * f - 5.0f) + 1.0f;
    weights[2] = 0.5f * f * (f * (4.0f - 3.0f * f) + 1.0f);
    weights[3] = 0.5f * f * f * (f - 1.0f);
    slopes[0] = f * (2.0f - 1.5f * f) - 0.5f;
    slopes[1] = f * (4.5f * f - 5.0f);
    slopes[2] = f * (4.0f - 4.5f * f) + 0.5f;
    slopes[3] = f * (1.5f * f - 1.0f);
}

// `at` has the place in cells, and those of the pixels to the right and above.
static slice_values read_slice(const slice *self, const w2 at[3]) {
    const wfloat x = w_clamp(at[0].x + 0.5f, 0, (float)self->sides[0] + 0.99f),
                 y = w_clamp(at[0].y + 0.5f, 0, (float)self->sides[1] + 0.99f);
    const uint32_t stride = (uint32_t)self->sides[0] + 2 * BORDER;
    const wint first = (w_truncate(y) * stride + w_truncate(x)) << 1;
    wfloat weights[2][4], slopes[2][4];
    catmull_rom(x - w_whole(x), weights[0], slopes[0]);
    catmull_rom(y - w_whole(y), weights[1], slopes[1]);

    w3 sums[2] = {w3_of(w_zero()), w3_of(w_zero())}; // Each value, and its slopes along the axes.
    for (uint32_t row = 0; row < 4; row++) {
        const w4 left = w4_gather(self->cells + row * stride, first),
                 right = w4_gather(self->cells + row * stride + 2, first);
        const wfloat cells[2][4] = {{left.rgb.x, left.rgb.z, right.rgb.x, right.rgb.z},
                                    {left.rgb.y, left.a, right.rgb.y, right.a}};
        for (int k = 0; k < 2; k++) {
            wfloat value = w_zero(), slope = w_zero();
            for (int i = 0; i < 4; i++) {
                value += cells[k][i] * weights[0][i];
                slope += cells[k][i] * slopes[0][i];
            }
            sums[k] = w3_add(sums[k], (w3){value * weights[1][row], slope * weights[1][row],
                                           value * slopes[1][row]});
        }
    }
    wfloat changes[2] = {w_zero(), w_zero()};
    for (int i = 0; i < 4; i++) {
        changes[i / 2] += w_abs(sums[i / 2].y * (at[1 + i % 2].x - at[0].x) +
                                sums[i / 2].z * (at[1 + i % 2].y - at[0].y));
    }
    return (slice_values){sums[0].x, sums[1].x, changes[0], changes[1]};
}

static w4 paint(const slice *self, w2 pixel) {
    const shot *picture = self->shared->picture;
    w2 at[3];
    wfloat edges[3];
    wint is_ahead = wi_all(~0U);
    for (int i = 0; i < 3; i++) {
        const w3 ray = view_ray(&self->shared->set.block,
                                (w2){(pixel.x + (float)(i == 1)) / (float)picture->width,
                                     (pixel.y + (float)(i == 2)) / (float)picture->height});
        const wfloat parts[3] = {ray.x, ray.y, ray.z}, depth = self->offset / parts[self->axes[2]];
        const w2 in = {parts[self->axes[0]] * depth - self->corner[0],
                       parts[self->axes[1]] * depth - self->corner[1]};
        at[i] = (w2){in.x * ((float)self->sides[0] / self->size[0]),
                     in.y * ((float)self->sides[1] / self->size[1])};
        edges[i] = w_min(w_min(in.x, self->size[0] - in.x), w_min(in.y, self->size[1] - in.y));
        is_ahead &= w_above(depth, 0);
    }
    const wfloat inside =
        edges[0] / (w_abs(edges[1] - edges[0]) + w_abs(edges[2] - edges[0]) + 1e-20f);
    const wfloat cover = w_where(is_ahead, w_saturate(inside + 0.5f));
    const w4 dim = {w3_of(w_zero()), w_all(self->dimming)};
    if (!w_any(w_above(cover, 0))) {
        return dim;
    }

    const slice_values found = read_slice(self, at);
    const wfloat change = GAS_CONTOURS * found.place_change;
    const wfloat contour =
        1.0f - w_ease(w_abs(w_fraction(GAS_CONTOURS * found.place) - 0.5f) / (change + 1e-9f));
    w3 rgb = w3_scale(
        color_on_scale(gas_colors, GAS_COLOR_COUNT, found.place * (float)(GAS_COLOR_COUNT - 1)),
        1.0f - 0.22f * contour * w_smoothstep(0.002f, 0.02f, change));
    rgb = w3_lerp(w3_all((v3){GAS_SOLID}), rgb,
                  w_saturate((found.gas - 0.55f) / (found.gas_change + 1e-6f) + 0.5f));
    rgb = w3_lerp(w3_of(w_all(0.85f)), rgb, w_saturate(inside - 1.0f));
    return w4_lerp(dim, (w4){rgb, w_all(1)}, cover);
}

static void paint_band(void *job, int band) {
    const slice *self = job;
    const screen to = picture_part(self->shared);
    for (int y = band * BAND_ROWS; y < mini((band + 1) * BAND_ROWS, to.height); y++) {
        uint32_t *row = screen_row(&to, y);
        for (int x = 0; x < to.width; x += LANES) {
            const w4 over =
                paint(self, (w2){w_lane_numbers() + ((float)x + 0.5f), w_all((float)y + 0.5f)});
            screen_store(&to, row, x,
                         w_to_pixel(w3_add_scaled(over.rgb, w_from_pixel(screen_load(&to, row, x)),
                                                  1.0f - over.a)));
        }
    }
}

bool KERNEL(cut_gases_away)(workshop *self) {
    const shot *picture = self->picture;
    const v3 facing = v3_max(picture->view.forward, v3_scale(picture->view.forward, -1));
    const int through = facing.y > maxf(facing.x, facing.z) ? 1 : facing.x > facing.z ? 0 : 2;
    gas_scale scale;
    const size_t count = gas_scale_of(picture, &scale) ? picture->frame.gas_count : 0;
    for (size_t i = 0; i < count; i++) {
        const soot_gas_volume *volume = &picture->frame.gases[i];
        const int sides[3] = {volume->width, volume->height, volume->depth};
        slice job = {.shared = self,
                     .axes = {(through + 1) % 3, (through + 2) % 3, through},
                     .offset = v3_axis(v3_sub(volume->charge, picture->view.eye), through),
                     .dimming = i == 0 ? CUTAWAY_DIMMING : 0};
        for (int k = 0; k < 2; k++) {
            job.sides[k] = sides[job.axes[k]];
            job.corner[k] = v3_axis(v3_sub(volume->low, picture->view.eye), job.axes[k]);
            job.size[k] = v3_axis(v3_sub(volume->high, volume->low), job.axes[k]);
        }
        job.cells = scratch_fit(&self->small_room,
                                sizeof *job.cells * (size_t)((job.sides[0] + 2 * BORDER) *
                                                             (job.sides[1] + 2 * BORDER)));
        if (!job.cells) {
            return false;
        }
        copy_cells(&job, volume, &scale);
        tasks_run(&self->tasks, paint_band, &job, bands_of(picture->height));
    }
    return true;
}
