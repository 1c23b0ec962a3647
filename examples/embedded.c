// Decoy flares and a smoke screen for a small processor: no GPU, no heap, and 8-bit grey frames.
// Each particle adds a stamp to the frame, and the sum stops at white.
//
// Build with: cc embedded.c -lsootlight -lm
// Usage: embedded flares|screen FRAMES >frames.pgm
#include <sootlight.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    WIDTH = 320,
    HEIGHT = 240,
    PIXELS_PER_METRE = 4,
    FRAMES_PER_SECOND = 25,
    LARGEST_STAMP = 16
};

// A particle is brightest at birth, so the same ones make a flare's head and then its trail.
static const char flares[] =
    "format = 1\n"
    "[particles flares]\nburst = 5\nlife = 3\nposition = 30 42 0\ndirection = -1 0.2 0\n"
    "spread = 35\nspeed = 25..45\ndrag = 0.7\nplanar = on\nsize = 0\n"
    "[particles trail]\nparent = flares\nrate = 150\nlife = 0.3..2\nspread = 180\n"
    "speed = 0..1\ngravity = 0\nsize = 1\n";

// A small flash, whose particles each start a burst of large, slow ones.
static const char screen[] =
    "format = 1\n"
    "[particles flash]\nburst = 24\nlife = 0.3\nposition = 0 30 0\nspread = 180\n"
    "speed = 0..12\nplanar = on\ngravity = 0\nsize = 1\n"
    "[particles smoke]\nparent = flash\nwhen = death\nburst = 40\nlife = 4..9\n"
    "direction = 1 0 0\nspread = 180\nspeed = 0..45\ninherit_velocity = 7\ndrag = 4\n"
    "gravity = 0\nsize = 4\n";

// All the memory that the library gets. It takes none once the effect is running.
static char block[160 * 1024];
static size_t block_used;

static void *take_from_block(void *unused, size_t bytes) {
    (void)unused;
    if (bytes > sizeof block - block_used) {
        return NULL;
    }
    block_used += bytes;
    return block + block_used - bytes;
}

static void keep_in_block(void *unused, void *memory) {
    (void)unused;
    (void)memory;
}

// One row of a stamp, from 0 to 255: a parabola. A stamp is this times itself.
static int profile(int at, int side) {
    const int off = 2 * at + 1 - side;
    return 255 - 255 * off * off / (side * side);
}

static void stamp(void *frame, const soot_particle *particle) {
    uint8_t(*pixels)[WIDTH] = frame;
    const int side = (int)(particle->size * PIXELS_PER_METRE);
    const int left = WIDTH / 2 + (int)(particle->position.x * PIXELS_PER_METRE) - side / 2;
    const int top = HEIGHT - (int)(particle->position.y * PIXELS_PER_METRE) - side / 2;

    // Large stamps overlap more, so they are fainter.
    const int left_of_life = (int)(255 * (1 - particle->age / particle->life));
    const int level = side < LARGEST_STAMP ? left_of_life * left_of_life / 440 : left_of_life / 4;
    for (int y = top < 0 ? 0 : top; y < top + side && y < HEIGHT; y++) {
        for (int x = left < 0 ? 0 : left; x < left + side && x < WIDTH; x++) {
            const int sum =
                pixels[y][x] + (level * profile(x - left, side) * profile(y - top, side) >> 16);
            pixels[y][x] = (uint8_t)(sum < 255 ? sum : 255);
        }
    }
}

int main(int argc, char **argv) {
    if (argc != 3 || (strcmp(argv[1], "flares") != 0 && strcmp(argv[1], "screen") != 0)) {
        fputs("usage: embedded flares|screen FRAMES >frames.pgm\n", stderr);
        return 2;
    }
    const char *text = strcmp(argv[1], "flares") == 0 ? flares : screen;
    const soot_world_def host = {
        .size = sizeof host, .allocate = take_from_block, .release = keep_in_block};
    const soot_effect_def def = {.size = sizeof def, .text = text, .length = strlen(text)};
    soot_world *world;
    soot_id effect;
    if (soot_create(&host, &world) != SOOT_OK || soot_add_effect(world, &def, &effect) != SOOT_OK ||
        soot_reserve(world, effect, 1) != SOOT_OK) {
        fprintf(stderr, "%s\n", soot_last_error(world));
        return 1;
    }

    static uint8_t frame[HEIGHT][WIDTH];
    for (long remaining = strtol(argv[2], NULL, 10); remaining > 0; remaining--) {
        soot_advance(world, 1.0 / FRAMES_PER_SECOND, 0);
        memset(frame, 0, sizeof frame);
        int layer = 0;
        while (soot_each_particle(world, effect, layer, stamp, frame) == SOOT_OK) {
            layer++;
        }
        printf("P5 %d %d 255\n", WIDTH, HEIGHT);
        fwrite(frame, 1, sizeof frame, stdout);
    }
    fprintf(stderr, "%zu of %zu bytes used\n", block_used, sizeof block);
    return 0;
}
