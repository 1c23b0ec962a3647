// Draws an effect into plain pixels, with no OpenGL, and prints them as a PPM picture.
// A game would copy the same pixels to a texture of Vulkan, Metal or its own.
//
// Build with: cc pixels.c $(pkg-config --cflags --libs sootlight-render)
// Usage: pixels fire.soot >fire.ppm
#include <sootlight_render.h>

#include <stdio.h>
#include <stdlib.h>

enum {
    WIDTH = 640,
    HEIGHT = 360
};

static void check(bool is_fine, const char *problem) {
    if (!is_fine) {
        fprintf(stderr, "%s\n", problem);
        exit(1);
    }
}

static void play(soot_world *world, const char *path) {
    static char text[65536];
    FILE *file = fopen(path, "rb");
    check(file != NULL, "Name an effect's file, such as fire.soot.");
    const soot_asset_def def = {sizeof def, text, fread(text, 1, sizeof text, file), path};
    fclose(file);

    soot_id asset;
    const soot_result result = soot_load(world, &def, &asset);
    check(result == SOOT_OK, soot_last_error(world));
    soot_play(world, asset, NULL, NULL);
}

int main(int argc, char **argv) {
    soot_world *world;
    soot_renderer *renderer;
    check(soot_create(NULL, &world) == SOOT_OK, "There is no memory.");
    play(world, argc > 1 ? argv[1] : "");
    soot_advance(world, 2.0, 0);

    // With no `get_function`, it draws on the processor.
    const soot_renderer_def host = {.size = sizeof host};
    check(soot_renderer_create(&host, &renderer) == SOOT_OK, "There is no memory.");

    // The host's own picture: a dusk sky.
    static uint8_t picture[HEIGHT][WIDTH][4];
    for (int y = 0; y < HEIGHT; y++) {
        for (int x = 0; x < WIDTH; x++) {
            picture[y][x][0] = (uint8_t)(20 + y / 9);
            picture[y][x][1] = (uint8_t)(30 + y / 9);
            picture[y][x][2] = (uint8_t)(60 + y / 12);
        }
    }

    // From 1.6 m up and 6 m away, with a view 37 degrees high that starts at 0.1 m.
    const soot_draw_def def = {
        .size = sizeof def,
        .view = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, -1.6f, -6, 1},
        .projection = {3.0f * HEIGHT / WIDTH, 0, 0, 0, 0, 3, 0, 0, 0, 0, -1, -1, 0, 0, -0.2f, 0},
        .sun = {-0.6f, 0.6f, 0.5f},
        .sun_light = {0.5f, 0.4f, 0.3f},
        .ambient_light = {0.1f, 0.12f, 0.18f},
        .pixels = {.color = picture, .width = WIDTH, .height = HEIGHT}};
    const soot_result result = soot_render(renderer, world, &def);
    check(result == SOOT_OK, soot_renderer_error(renderer));

    printf("P6\n%d %d\n255\n", WIDTH, HEIGHT);
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        fwrite(picture[i / WIDTH][i % WIDTH], 1, 3, stdout);
    }
    soot_renderer_destroy(renderer);
    soot_destroy(world);
    return 0;
}
