// How a gas is shown: its front, its cut-away, and the law that it is plotted against.
#include "app/sedov.h"
#include "stage/gas_scale.h"
#include "support/scenes.h"

enum {
    WIDTH = 160,
    HEIGHT = 120
};

// A shock about 5 m in radius, at the centre of a view that is 20 m high.
static player open_ball(void) {
    scratch_file("ball.soot", "format = 1\n[gas g]\ncount = 4096\nextent = 16 16 16\n"
                              "energy = 3e8\ntime_scale = 0.03\n");
    player opened = open_scene(
        scratch_file("ball.scene", "format = 1\n[camera]\nposition = 0 0 100\ntarget = 0 0 0\n"
                                   "fov = 11.42\n[place it]\neffect = ball.soot\n"),
        NULL);
    run(rig_of(&opened), 0.1);
    return opened;
}

static void change(player *opened, const char *path, const char *value) {
    error problem;
    if (!scene_set(opened->scene, path, value, &problem)) {
        fail_msg("%s", problem.text);
    }
}

static float shock_radius(const player *opened) {
    const soot_gas_volume *gas = frame_from(rig_of(opened), (v3){0, 0, 100}).gases;
    return gas->shocks[gas->shock_count - 1].radius;
}

static float metres_above_centre(int row) {
    return (HEIGHT / 2.0f - (float)row - 0.5f) * 20 / HEIGHT;
}

// Kamm and Timmes's values.
TEST(the_law_has_the_published_factors) {
    assert_near(sedov_factor(1.4), 1.03278, 2e-4);
    assert_near(sedov_factor(5.0 / 3), 1.15167, 2e-4);
    assert_within_share(sedov_radius(sedov_factor(1.4), 7.1e13, 1.25, 0.025), 130, 0.04);

    // A stiffer gas turns more of the same energy into pressure.
    double last = 0;
    for (int i = 0; i <= 12; i++) {
        const double factor = sedov_factor(1 + 4 / pow(2, 12 - i));
        assert_between(factor, last, 2);
        last = factor;
    }
}

TEST(the_front_is_drawn_where_the_shock_is) {
    player opened = open_ball();
    const image *bent = take_picture(&opened, WIDTH, HEIGHT, QUALITY_HIGH);
    change(&opened, "g.refraction", "0");
    const image *plain = take_picture(&opened, WIDTH, HEIGHT, QUALITY_HIGH);

    int row = 0;
    while (row < HEIGHT / 2 &&
           abs(pixel_at(bent, WIDTH / 2, row)[2] - pixel_at(plain, WIDTH / 2, row)[2]) < 3) {
        row++;
    }

    // The pressure starts to rise a smoothing length or two ahead of the crest.
    assert_between(metres_above_centre(row) - shock_radius(&opened), 0, 2.4);
    player_close(&opened);
}

TEST(the_cut_away_is_lightest_where_the_value_is_highest) {
    player opened = open_ball();
    static const char *const quantities[] = {"density", "temperature"};
    for (int i = 0; i < COUNT_OF(quantities); i++) {
        change(&opened, "stage.cutaway", quantities[i]);
        const image *cut = take_picture(&opened, WIDTH, HEIGHT, QUALITY_LOW);
        int lightest = HEIGHT / 2;
        for (int row = HEIGHT / 2; metres_above_centre(row) < 7.5f; row--) {
            if (pixel_at(cut, WIDTH / 2, row)[1] > pixel_at(cut, WIDTH / 2, lightest)[1]) {
                lightest = row;
            }
        }
        assert_near(metres_above_centre(lightest), i == 0 ? shock_radius(&opened) : 0, 0.8);
    }

    // The still gas near the corner is at the bottom of the scale of temperature.
    const uint8_t *corner = pixel_at(take_picture(&opened, WIDTH, HEIGHT, QUALITY_LOW),
                                     WIDTH / 2 - 44, HEIGHT / 2 - 44);
    assert_near(corner[2], gas_colors[0] >> 8 & 255U, 3);
    player_close(&opened);
}

RUN_TESTS(CASE(the_law_has_the_published_factors), CASE(the_front_is_drawn_where_the_shock_is),
          CASE(the_cut_away_is_lightest_where_the_value_is_highest))
