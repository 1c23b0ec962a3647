// Each built-in scene against a small picture of how it should look.
//
// After a change that is meant to show, look at the scene, and then remake its picture:
//     build/tests/test_references_long --remake SCENE...
#include "app/output.h"
#include "scene/catalog.h"
#include "support/scenes.h"

enum {
    WIDTH = 48,
    HEIGHT = 27,
    SUPERSAMPLING = 4 // Averages away what differs between drivers: edges and dither.
};

// In levels of 255. Other random numbers show as a change too, in most scenes.
#define MEAN_TOLERANCE 1.5
#define WORST_TOLERANCE 20.0

// In seconds: as early as there is something to see.
static double moment_of(const char *name) {
    return strcmp(name, "smoke") == 0 || strcmp(name, "screen") == 0 ? 3.5 : 1;
}

static const char *reference_path(const char *name) {
    static char path[FILE_PATH_MAX];
    snprintf(path, sizeof path, "%s/%s.png", TEST_REFERENCES, name);
    return path;
}

static image draw_small(const char *name) {
    player opened = open_scene(name, NULL);
    run(rig_of(&opened), moment_of(name));
    const image *large =
        take_picture(&opened, SUPERSAMPLING * WIDTH, SUPERSAMPLING * HEIGHT, QUALITY_HIGH);
    player_close(&opened);

    image small;
    assert_true(image_copy_within(large, WIDTH, &small));
    return small;
}

// The largest difference in the mean of a channel over any 3 x 3 pixels.
static double worst_patch(const image *a, const image *b) {
    int worst = 0;
    for (int at = 0; at < (WIDTH - 2) * (HEIGHT - 2) * 3; at++) {
        const int channel = at % 3, left = at / 3 % (WIDTH - 2), top = at / 3 / (WIDTH - 2);
        int change = 0;
        for (int i = 0; i < 9; i++) {
            change += pixel_at(a, left + i % 3, top + i / 3)[channel] -
                      pixel_at(b, left + i % 3, top + i / 3)[channel];
        }
        worst = maxi(worst, abs(change));
    }
    return worst / 9.0;
}

TEST(every_scene_looks_like_its_reference) {
    catalog scenes;
    catalog_load(&scenes);
    int changed = 0;
    for (int i = 0; i < scenes.count; i++) {
        const char *name = scenes.entries[i].name;
        image wanted, drawn = draw_small(name);
        error problem;
        if (!image_load(reference_path(name), &wanted, &problem)) {
            fail_msg("%s; make it with test_references_long --remake %s", problem.text, name);
        }

        const double mean = mean_difference(&wanted, &drawn), worst = worst_patch(&wanted, &drawn);
        const bool same = mean <= MEAN_TOLERANCE && worst <= WORST_TOLERANCE;
        print_message("%-10s mean %5.2f, worst %5.1f%s\n", name, mean, worst,
                      same ? "" : ": CHANGED");
        changed += !same;
        image_free(&wanted);
        image_free(&drawn);
    }
    assert_int_equal(changed, 0);
}

static int remake(char **names) {
    for (; *names; names++) {
        image drawn = draw_small(*names);
        error problem;
        const bool written = output_png(reference_path(*names), &drawn, &problem);
        image_free(&drawn);
        if (!written) {
            fprintf(stderr, "%s\n", problem.text);
            return 1;
        }
    }
    return 0;
}

int main(int argc, char **argv) {
    if (argc > 2 && strcmp(argv[1], "--remake") == 0) {
        return remake(argv + 2);
    }
    const struct CMUnitTest tests[] = {CASE(every_scene_looks_like_its_reference)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
