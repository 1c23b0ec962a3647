// At 60 frames a second, no frame's change from the one before stands out from its neighbours'.
#include "support/scenes.h"

enum {
    WIDTH = 256,
    HEIGHT = 144,
    MOST_FRAMES = 120
};

#define ORBIT_RATE 0.5f // Radians a second.
#define UNSEEN \
    0.1 // Levels. It keeps a picture that hardly changes from being judged on its dither.

static void orbit(player *of, float angle) {
    const v3 target = of->scene->camera->target;
    const v3 arm = v3_sub(of->scene->camera->position, target);
    of->scene->camera->position =
        v3_add(target, (v3){arm.x * cosf(angle) + arm.z * sinf(angle), arm.y,
                            arm.z * cosf(angle) - arm.x * sinf(angle)});
}

// The largest change, as a multiple of the mean of the changes before it and after it.
static double worst_flicker(const char *name, double start, int frames, float orbit_rate) {
    player opened = open_scene(name, NULL);
    run(rig_of(&opened), start);
    const image *before = take_picture(&opened, WIDTH, HEIGHT, QUALITY_HIGH);
    double changes[MOST_FRAMES], worst = 0;
    for (int i = 0; i < frames; i++) {
        run(rig_of(&opened), 1 / 60.0);
        orbit(&opened, orbit_rate / 60);
        const image *now = take_picture(&opened, WIDTH, HEIGHT, QUALITY_HIGH);
        changes[i] = mean_difference(before, now) + UNSEEN;
        before = now;
    }
    for (int i = 1; i + 1 < frames; i++) {
        worst = fmax(worst, 2 * changes[i] / (changes[i - 1] + changes[i + 1]));
    }
    player_close(&opened);
    return worst;
}

TEST(no_frame_stands_out) {
    static const struct {
        const char *name;
        double start;
    } cases[] = {{"explosion", 1}, {"fire", 1},   {"smoke", 3}, {"screen", 6},
                 {"torch", 1},     {"candle", 1}, {"fires", 2}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        const double still = worst_flicker(cases[i].name, cases[i].start, 24, 0);
        const double orbiting = worst_flicker(cases[i].name, cases[i].start, 24, ORBIT_RATE);
        print_message("%s: %.2f still, %.2f orbiting\n", cases[i].name, still, orbiting);
        assert_between(still, 0.9, 1.3);
        assert_between(orbiting, 0.9, 1.3);
    }
}

RUN_TESTS(CASE(no_frame_stands_out))
