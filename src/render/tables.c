#include "render/tables.h"

#include "base/maths.h"
#include "render/builtin.h"

#include <stdlib.h>

// A billow is trimmed to where it has smoke, firm or worn: by its reach in each of eight
// directions.
static void find_billow_bounds(float bounds_out[8], int billow, const image *light,
                               const image *shape) {
    static const float toward[8][2] = {{-1, 0},  {0, -1}, {1, 0},  {0, 1},
                                       {-1, -1}, {1, -1}, {-1, 1}, {1, 1}};
    const int side = light->width / 4;
    float reach[8] = {0};
    for (int y = 0; y < side; y++) {
        for (int x = 0; x < side; x++) {
            const size_t pixel =
                4 * (size_t)((billow / 4 * side + y) * light->width + billow % 4 * side + x);
            const float u = (float)(2 * x + 1) / (float)side - 1,
                        v = (float)(2 * y + 1) / (float)side - 1;
            for (int i = 0; i < 8 && (light->pixels[pixel + 3] > 1 || shape->pixels[pixel + 2] > 5);
                 i++) {
                reach[i] = maxf(reach[i], u * toward[i][0] + v * toward[i][1] + 2 / (float)side);
            }
        }
    }
    for (int i = 0; i < 8; i++) {
        bounds_out[i] = i < 2 ? -reach[i] : reach[i];
    }
}

static bool decode(const char *name, image *decoded, error *problem) {
    const embedded_file *file = builtin_find(name);
    return image_decode(name, file->bytes, file->size, decoded, problem);
}

bool tables_make(render_tables *made, error *problem) {
    *made = (render_tables){.noise = noise_volume_make(), .glow = malloc(sizeof(v3) * GLOW_TEXELS)};
    if (!made->noise || !made->glow) {
        return fail_plainly(problem, SOOT_NO_MEMORY);
    }
    for (int i = 0; i < GLOW_TEXELS; i++) {
        made->glow[i] = soot_glow(((float)i + 0.5f) * GLOW_KELVIN_PER_TEXEL);
    }
    if (!decode("builtin:sprites/billow_light.png", &made->billow_light, problem) ||
        !decode("builtin:sprites/billow_shape.png", &made->billow_shape, problem) ||
        !decode("builtin:sprites/hair_cards.png", &made->hair_cards, problem)) {
        return false;
    }
    for (int billow = 0; billow < BILLOW_COUNT; billow++) {
        find_billow_bounds(made->billow_bounds[billow], billow, &made->billow_light,
                           &made->billow_shape);
    }
    return true;
}

void tables_free(render_tables *old) {
    free(old->noise);
    free(old->glow);
    image_free(&old->billow_light);
    image_free(&old->billow_shape);
    image_free(&old->hair_cards);
}
