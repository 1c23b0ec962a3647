// The textures that never change.
#include "base/noise.h"
#include "stage/passes.h"

#include <stdlib.h>

enum {
    NOISE_SIDE = 48,
    GLOW_TEXELS = 65536 / GLOW_KELVIN_PER_TEXEL, // For any temperature that a sprite can hold.
    MAX_BILLOW_MIPMAP = 4
};

static bool create_noise(renderer *drawer) {
    uint8_t *texels = malloc(4 * (size_t)NOISE_SIDE * NOISE_SIDE * NOISE_SIDE);
    for (int i = 0; texels && i < NOISE_SIDE * NOISE_SIDE * NOISE_SIDE; i++) {
        const int x = i % NOISE_SIDE, y = i / NOISE_SIDE % NOISE_SIDE,
                  z = i / (NOISE_SIDE * NOISE_SIDE);
        const v3 cell =
            v3_scale((v3){(float)x, (float)y, (float)z}, (float)NOISE_PERIOD / NOISE_SIDE);
        for (int channel = 0; channel < 3; channel++) {
            // Shifted, so that the channels are not all zero at the same points.
            const float value = noise_space(
                (uint32_t)channel, v3_add(cell, v3_all(0.37f * (float)channel)), NOISE_PERIOD);
            texels[4 * i + channel] = (uint8_t)clampf(128 + 127 * value, 0, 255);
        }
        texels[4 * i + 3] = 0;
    }
    drawer->noise = texture_create(GL_TEXTURE_3D, GL_LINEAR, GL_REPEAT);
    glTexImage3D(GL_TEXTURE_3D, 0, GL_RGBA8, NOISE_SIDE, NOISE_SIDE, NOISE_SIDE, 0, GL_RGBA,
                 GL_UNSIGNED_BYTE, texels);
    const bool ok = texels != NULL;
    free(texels);
    return ok;
}

static bool create_glow(renderer *drawer) {
    v3 *texels = malloc(sizeof(v3) * GLOW_TEXELS);
    if (!texels) {
        return false;
    }
    for (int i = 0; i < GLOW_TEXELS; i++) {
        texels[i] = soot_glow(((float)i + 0.5f) * GLOW_KELVIN_PER_TEXEL);
    }
    drawer->glow = texture_create(GL_TEXTURE_2D, GL_NEAREST, GL_CLAMP_TO_EDGE);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA32F, GLOW_TEXTURE_WIDTH, GLOW_TEXELS / GLOW_TEXTURE_WIDTH,
                 0, GL_RGB, GL_FLOAT, texels);
    free(texels);
    return true;
}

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

static GLuint create_billow_sheet(const image *sheet) {
    const GLuint texture = texture_from_image(sheet, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, MAX_BILLOW_MIPMAP);
    return texture;
}

static GLuint create_ground(const image *tile) {
    const GLuint texture = texture_from_image(tile, GL_REPEAT);
    if (filters_anisotropically()) {
        GLfloat most = 1;
        glGetFloatv(GL_MAX_TEXTURE_MAX_ANISOTROPY_EXT, &most);
        glTexParameterf(GL_TEXTURE_2D, GL_TEXTURE_MAX_ANISOTROPY_EXT, minf(most, 16));
    }
    return texture;
}

bool lookup_textures_create(renderer *drawer, error *problem) {
    image light = {0}, shape = {0}, ground = {0};
    const bool ok =
        image_load(BUILTIN "sprites/billow_light.png", &light, problem) &&
        image_load(BUILTIN "sprites/billow_shape.png", &shape, problem) &&
        image_load(BUILTIN "sprites/ground.png", &ground, problem) &&
        atlas_create(&drawer->sheets, problem) &&
        ((create_noise(drawer) && create_glow(drawer)) || fail_plainly(problem, SOOT_NO_MEMORY));
    if (ok) {
        drawer->billow_light = create_billow_sheet(&light);
        drawer->billow_shape = create_billow_sheet(&shape);
        drawer->ground = create_ground(&ground);
        for (int billow = 0; billow < BILLOW_COUNT; billow++) {
            find_billow_bounds(drawer->billow_bounds[billow], billow, &light, &shape);
        }

        texture_bind(NOISE_UNIT, GL_TEXTURE_3D, drawer->noise);
        texture_bind(GLOW_UNIT, GL_TEXTURE_2D, drawer->glow);
        texture_bind(GROUND_UNIT, GL_TEXTURE_2D, drawer->ground);
        texture_bind(BILLOW_LIGHT_UNIT, GL_TEXTURE_2D, drawer->billow_light);
        texture_bind(BILLOW_SHAPE_UNIT, GL_TEXTURE_2D, drawer->billow_shape);
    }
    image_free(&light);
    image_free(&shape);
    image_free(&ground);
    return ok;
}
