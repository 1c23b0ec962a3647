// The built-in scenes as pictures: present, alike at every quality, and steady from frame to frame.
// Each has inputs, and drops no birth.
#include "scene/catalog.h"
#include "support/scenes.h"

enum {
    WIDTH = 320,
    HEIGHT = 180,
    PATCH = 3
};

static void remove_effects(const scene *from) {
    for (const node *each = from->nodes; each < from->nodes + from->node_count; each++) {
        for (int copy = 0; copy < each->copy_count; copy++) {
            assert_ok(soot_remove(from->world, each->copies[copy]));
        }
    }
}

static int count_inputs(const scene *from, const node *place) {
    int count = 0;
    soot_param param = {.size = sizeof param};
    for (int i = 0; soot_get_param(from->world, place->id, i, &param) == SOOT_OK; i++) {
        count += strcmp(param.kind, "input") == 0 && strcmp(param.key, "value") == 0;
    }
    return count;
}

static void check_placements(const scene *current) {
    for (const node *place = current->nodes; place < current->nodes + current->node_count;
         place++) {
        soot_layer_info layer = {.size = sizeof layer};
        for (int index = 0;
             place->copies && soot_get_layer(current->world, place->id, index, &layer) == SOOT_OK;
             index++) {
            assert_true(layer.kind == SOOT_GAS || layer.dropped == 0);
        }

        // `blank` is the least that shows anything, and so has no inputs.
        if (place->copies && strcmp(current->name, "blank") != 0) {
            assert_between(count_inputs(current, place), 2, 3);
        }
    }
}

TEST(every_scene_shows_its_effect_at_every_quality) {
    catalog scenes;
    catalog_load(&scenes);
    for (int i = 0; i < scenes.count; i++) {
        player opened = open_scene(scenes.entries[i].name, NULL);
        const rig effect = rig_of(&opened);
        run(effect, 3);
        check_placements(opened.scene);
        if (info_of(effect).particles == 0) { // A short burst is over by then.
            scene_restart(opened.scene);
            run(effect, 1);
        }
        const image *high = take_picture(&opened, 2 * WIDTH, 2 * HEIGHT, QUALITY_HIGH);
        const double medium =
            mean_difference(high, take_picture(&opened, 2 * WIDTH, 2 * HEIGHT, QUALITY_MEDIUM));
        const double low =
            mean_difference(high, take_picture(&opened, 2 * WIDTH, 2 * HEIGHT, QUALITY_LOW));
        remove_effects(opened.scene);
        const double absent =
            mean_difference(high, take_picture(&opened, 2 * WIDTH, 2 * HEIGHT, QUALITY_HIGH));
        print_message("%s differs by %.2f at medium, %.2f at low, %.2f with no effect\n",
                      scenes.entries[i].name, medium, low, absent);
        assert_between(absent, 0.5, 255);
        assert_between(medium, 0, 2.5);
        assert_between(low, 0, 7);
        player_close(&opened);
    }
}

// The largest change of any small patch, in levels.
static double worst_patch(const image *a, const image *b) {
    double worst = 0;
    for (int y = 0; y + PATCH <= HEIGHT; y++) {
        for (int x = 0; x + PATCH <= WIDTH; x++) {
            int change = 0;
            for (int i = 0; i < PATCH * PATCH; i++) {
                change += pixel_at(a, x + i % PATCH, y + i / PATCH)[1] -
                          pixel_at(b, x + i % PATCH, y + i / PATCH)[1];
            }
            worst = fmax(worst, fabs((double)change) / (PATCH * PATCH));
        }
    }
    return worst;
}

// Smooth motion shrinks with the interval between frames, and a pop does not. So the frames here
// are 1 ms apart, across the ends of two steps.
TEST(smoke_and_fireballs_do_not_pop) {
    static const struct {
        const char *name;
        double time;
        const char *closer;
    } cases[] = {{"smoke", 9, "camera.fov=25"}, {"explosion", 2.6, "camera.fov=22"}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        player opened = open_scene(cases[i].name, cases[i].closer, NULL);
        run(rig_of(&opened), cases[i].time - 0.002);
        const image *before = take_picture(&opened, WIDTH, HEIGHT, QUALITY_HIGH);
        double worst = 0;
        for (int frame = 0; frame < 22; frame++) {
            run(rig_of(&opened), 0.001);
            const image *now = take_picture(&opened, WIDTH, HEIGHT, QUALITY_HIGH);
            worst = fmax(worst, worst_patch(before, now));
            before = now;
        }
        print_message("%s: no patch changes by more than %.1f levels\n", cases[i].name, worst);
        assert_between(worst, 0.1, 6);
        player_close(&opened);
    }
}

RUN_TESTS(CASE(every_scene_shows_its_effect_at_every_quality), CASE(smoke_and_fireballs_do_not_pop))
