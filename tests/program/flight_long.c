// What the flight scenes are for: hiding a tank, and outshining an engine.
#include "support/scenes.h"

enum {
    WIDTH = 320,
    HEIGHT = 180
};

// The difference that the tank makes to the picture.
static double tank_contrast(player *opened) {
    const image *with = take_picture(opened, WIDTH, HEIGHT, QUALITY_HIGH);
    assert_true(scene_set(opened->scene, "tank.visible", "off", &(error){0}));
    const image *without = take_picture(opened, WIDTH, HEIGHT, QUALITY_HIGH);
    assert_true(scene_set(opened->scene, "tank.visible", "on", &(error){0}));
    return mean_difference(with, without);
}

TEST(the_screen_hides_the_tank_in_both_views_and_then_clears) {
    static const char *const views[] = {"stage.view=visible", "stage.view=white_hot"};
    for (int i = 0; i < COUNT_OF(views); i++) {
        player opened = open_scene("screen", views[i], NULL);
        const double open = tank_contrast(&opened);
        run(rig_of(&opened), 3);
        const double screened = tank_contrast(&opened);
        run(rig_of(&opened), 17);
        const double cleared = tank_contrast(&opened);
        print_message("%s: %.1f%% of the contrast is left at 3 s, and %.1f%% at 20 s\n", views[i],
                      100 * screened / open, 100 * cleared / open);
        assert_between(open, 0.2, 255);
        assert_between(screened / open, 0, 0.1);
        assert_within_share(cleared, open, 0.02);
        player_close(&opened);
    }
}

static int brightest(const image *picture) {
    int most = 0;
    for (int i = 0; i < picture->width * picture->height; i++) {
        most = maxi(most, picture->pixels[4 * i]);
    }
    return most;
}

TEST(flares_outshine_the_engines) {
    player opened = open_scene("flares", "stage.view=white_hot", "camera.position=0 6 -110",
                               "camera.target=0 -8 0", NULL);
    const image *before = take_picture(&opened, 2 * WIDTH, 2 * HEIGHT, QUALITY_HIGH);
    const int engines = brightest(before), ground = pixel_at(before, 0, 2 * HEIGHT - 1)[0];
    run(rig_of(&opened), 0.8);
    const int flares = brightest(take_picture(&opened, 2 * WIDTH, 2 * HEIGHT, QUALITY_HIGH));
    print_message("grey levels: ground %d, engines %d, flares %d\n", ground, engines, flares);
    assert_between(engines, ground + 80, flares - 20);
    player_close(&opened);
}

RUN_TESTS(CASE(the_screen_hides_the_tank_in_both_views_and_then_clears),
          CASE(flares_outshine_the_engines))
