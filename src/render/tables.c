#include "render/tables.h"

#include "base/memory.h"
#include "base/noise.h"
#include "render/builtin.h"

#include <stdlib.h>

enum {
    CELL_TEXELS = BILLOW_SIDE * BILLOW_SIDE,
    COARSE_SIDE = 32
};

static bool decode(const char *name, image *decoded, error *problem) {
    const embedded_file *file = builtin_find(name);

    // A page fetches these only for an effect that needs them, and then makes a new renderer.
    if (!file->bytes) {
        *decoded = (image){.pixels = calloc(4, 1), .width = 1, .height = 1};
        return decoded->pixels || fail_plainly(problem, SOOT_NO_MEMORY);
    }
    return image_decode(name, file->bytes, file->size, decoded, problem);
}

static bool decode_cells(const char *name, uint8_t *cells, error *problem) {
    image sheet = {0};
    const bool ok = decode(name, &sheet, problem);
    const int across = sheet.width / BILLOW_SIDE;
    for (int row = 0; row < across * sheet.height; row++) {
        const int cell = row / BILLOW_SIDE, y = cell / across * BILLOW_SIDE + row % BILLOW_SIDE;
        memcpy(cells + 4 * (size_t)row * BILLOW_SIDE,
               sheet.pixels + 4 * (size_t)(y * sheet.width + cell % across * BILLOW_SIDE),
               4 * (size_t)BILLOW_SIDE);
    }
    image_free(&sheet);
    return ok;
}

// `cell` is above 0.
static v3 coarse_noise_at(const v3 *coarse, v3 cell) {
    const v3 at = v3_scale(cell, (float)COARSE_SIDE / FLAME_NOISE_PERIOD);
    const int x = (int)at.x, y = (int)at.y, z = (int)at.z;
    v3 lines[4];
    for (int i = 0; i < 4; i++) {
        const v3 *row = coarse + COARSE_SIDE * ((y + i % 2) % COARSE_SIDE +
                                                COARSE_SIDE * ((z + i / 2) % COARSE_SIDE));
        lines[i] = v3_lerp(row[x % COARSE_SIDE], row[(x + 1) % COARSE_SIDE], at.x - (float)x);
    }
    return v3_lerp(v3_lerp(lines[0], lines[1], at.y - (float)y),
                   v3_lerp(lines[2], lines[3], at.y - (float)y), at.z - (float)z);
}

static v3 cell_of_texel(int index, int side) {
    const int x = index % side, y = index / side % side, z = index / (side * side);
    return v3_scale((v3){(float)x, (float)y, (float)z}, (float)FLAME_NOISE_PERIOD / (float)side);
}

// Three octaves in one look-up. Each is bent by the one before, which curls it.
static uint8_t *make_flame_noise(void) {
    const int total = FLAME_NOISE_SIDE * FLAME_NOISE_SIDE * FLAME_NOISE_SIDE;
    v3 *coarse = calloc((size_t)COARSE_SIDE * COARSE_SIDE * COARSE_SIDE, sizeof *coarse);
    uint8_t *texels = coarse ? calloc((size_t)total, 4) : NULL;
    for (int i = 0; texels && i < COARSE_SIDE * COARSE_SIDE * COARSE_SIDE; i++) {
        const v3 cell = cell_of_texel(i, COARSE_SIDE);
        coarse[i] = (v3){noise_space(0, cell, FLAME_NOISE_PERIOD),
                         noise_space(1, v3_add(cell, v3_all(0.37f)), FLAME_NOISE_PERIOD),
                         noise_space(2, v3_add(cell, v3_all(0.74f)), FLAME_NOISE_PERIOD)};
    }
    for (int i = 0; texels && i < total; i++) {
        static const float weights[] = {1, 0.62f, 0.33f};
        v3 sum = {0}, last = {0};
        for (int octave = 0; octave < COUNT_OF(weights); octave++) {
            const v3 cell = v3_scale(cell_of_texel(i, FLAME_NOISE_SIDE), (float)(1 << octave));
            last = coarse_noise_at(coarse, v3_add(v3_add(cell, v3_all(2.3f * (float)octave)),
                                                  (v3){last.y, last.z, last.x}));
            sum = v3_add_scaled(sum, last, weights[octave] / (float)FLAME_NOISE_PEAK);
        }
        for (int c = 0; c < 3; c++) {
            texels[4 * i + c] = (uint8_t)clampf(128 + 127.5f * v3_axis(sum, c), 0, 255);
        }
    }
    free(coarse);
    return texels;
}

bool tables_make(render_tables *made, error *problem) {
    const size_t cell_bytes = 4 * (size_t)CELL_TEXELS;
    *made = (render_tables){.noise = noise_volume_make(),
                            .flame_noise = make_flame_noise(),
                            .glow = malloc(sizeof(v3) * GLOW_TEXELS),
                            .billows = calloc(BILLOW_FRAMES + WISP_COUNT, cell_bytes)};
    if (!made->noise || !made->flame_noise || !made->glow || !made->billows) {
        return fail_plainly(problem, SOOT_NO_MEMORY);
    }
    for (int i = 0; i < GLOW_TEXELS; i++) {
        made->glow[i] = soot_glow(((float)i + 0.5f) * GLOW_KELVIN_PER_TEXEL);
    }
    return decode_cells("builtin:sprites/rolling.png", made->billows, problem) &&
           decode_cells("builtin:sprites/wisps.png", made->billows + BILLOW_FRAMES * cell_bytes,
                        problem) &&
           decode("builtin:sprites/hair_cards.png", &made->hair_cards, problem);
}

void tables_free(render_tables *old) {
    free(old->noise);
    free(old->glow);
    free(old->flame_noise);
    free(old->billows);
    image_free(&old->hair_cards);
}
