// The smallest host: makes an effect from text, runs it, and asks for the sprites to draw.
// Build with: cc sparks.c -lsootlight -lm
#include <sootlight.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char text[] = "format = 1\n"
                           "[particles sparks]\n"
                           "rate   = 1000\n"
                           "life   = 2\n"
                           "speed  = 4..8\n"
                           "spread = 30\n";

int main(void) {
    soot_world *world;
    soot_id sparks;
    const soot_effect_def effect = {.size = sizeof effect, .text = text, .length = strlen(text)};
    if (soot_create(NULL, &world) != SOOT_OK) {
        return 1;
    }
    if (soot_add_effect(world, &effect, &sparks) != SOOT_OK) {
        fprintf(stderr, "%s\n", soot_last_error(world));
        soot_destroy(world);
        return 1;
    }

    // A game would pass each frame's duration.
    soot_advance(world, 1.0, 0);

    const soot_view view = {
        .size = sizeof view, .eye = {0, 2, 10}, .forward = {0, 0, -1}, .up = {0, 1, 0}};
    soot_frame frame = {.size = sizeof frame};
    const size_t bytes = soot_frame_bytes(world, &view);
    void *buffer = malloc(bytes);
    if (soot_prepare(world, &view, buffer, bytes, &frame) == SOOT_OK) {
        printf("%zu sprites, the farthest at z = %.2f m\n", frame.sprite_count,
               frame.sprites[0].position.z);
    }
    free(buffer);
    soot_destroy(world);
    return 0;
}
