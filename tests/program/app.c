// The program's small parts.
#include "app/bench/statistics.h"
#include "app/editor/views/nudge.h"
#include "app/window/auto_quality.h"
#include "app/window/guides/wind_tunnel.h"
#include "scene/catalog.h"
#include "support/scenes.h"

#include <stdatomic.h>

TEST(statistics_of_known_traces) {
    double times[1000];
    for (int i = 0; i < 1000; i++) {
        times[i] = (i * 7) % 1000 + 1;
    }
    const frame_statistics ramp = summarise_frames(times, 1000);
    assert_near(ramp.median, 500.5, 0);
    assert_near(ramp.p99, 990, 0);
    assert_near(ramp.worst_1pct_mean, 995.5, 0);
    assert_near(summarise_frames((double[]){10, 30, 10, 30}, 4).fps, 50, 1e-9);
    assert_near(summarise_frames((double[]){2000}, 1).fps, 0.5, 1e-9);
}

static void count_call(void *calls, int index) {
    atomic_fetch_add(&((atomic_int *)calls)[index], 1);
}

TEST(the_pool_runs_each_task_once) {
    thread_pool *pool = thread_pool_create(5);
    for (int round = 0; round < 3000; round++) {
        atomic_int calls[40] = {0};
        thread_pool_run(pool, count_call, calls, round % 40);
        for (int i = 0; i < 40; i++) {
            assert_int_equal(atomic_load(&calls[i]), i < round % 40);
        }
    }
    thread_pool_destroy(pool);
}

// A screen makes each frame last a whole number of its periods.
static frame_timing made_up_frame(double cost, int hertz, bool counts_waiting) {
    const double refresh = hertz > 0 ? 1.0 / hertz : 0;
    const double interval = hertz > 0 ? ceil(cost / refresh) * refresh : cost;
    return (frame_timing){counts_waiting ? interval : cost, interval, refresh};
}

// Of drawing, as a share of the best picture's: the pixels, and fewer particles at `low`.
static double cost_of(const auto_quality *chooser) {
    const double scale = shot_scale(&(shot){.level = chooser->level, .thrift = chooser->thrift});
    return scale * scale * (chooser->level == QUALITY_LOW ? 0.7 : 1);
}

TEST(quality_settles_near_the_best_that_holds_the_frame_rate) {
    static const double best_costs[] = {0.005, 0.045, 0.07, 0.15};
    static const int screens[] = {0, 30, 60, 144};
    for (int trial = 0; trial < COUNT_OF(best_costs) * COUNT_OF(screens) * 3; trial++) {
        const double best = best_costs[trial / 12];
        const int hertz = screens[trial / 3 % 4];
        const bool is_software = trial % 3 == 0, counts_waiting = trial % 3 == 1;
        const double allowed = is_software || hertz == 30 ? 1.0 / 30 : 1.0 / 50;
        auto_quality chooser = auto_quality_start(QUALITY_AUTO, is_software);
        int late = 0, wasteful = 0;
        for (int frame = 0; frame < 10000; frame++) {
            const double cost = best * cost_of(&chooser);
            auto_quality_observe(&chooser,
                                 made_up_frame(cost, is_software ? 0 : hertz, counts_waiting));
            late += cost > allowed;
            wasteful += cost < fmin(best, 0.55 * allowed);
        }
        assert_between(late, 0, 300);
        assert_between(wasteful, 0, 600);
    }
}

TEST(quality_changes_in_small_steps) {
    auto_quality chooser = auto_quality_start(QUALITY_AUTO, true);
    float before = 1;
    int sizes = 0;
    for (int frame = 0; frame < 2000; frame++) {
        auto_quality_observe(&chooser, made_up_frame(frame < 100 ? 1 : 0.001, 0, false));
        const float scale = shot_scale(&(shot){.level = chooser.level, .thrift = chooser.thrift});
        assert_between(scale / before, 0.88, 1.06);
        sizes += scale != before;
        before = scale;
    }
    assert_near(before, 1, 0);
    assert_between(sizes, 30, 100);
}

TEST(quality_recovers_from_a_stall_though_waiting_counts_as_work) {
    static const int screens[] = {30, 60, 144};
    for (int i = 0; i < COUNT_OF(screens); i++) {
        auto_quality chooser = auto_quality_start(QUALITY_AUTO, false);
        for (int frame = 0; frame < 1500; frame++) {
            auto_quality_observe(&chooser,
                                 made_up_frame(frame < 30 ? 0.1 : 0.002, screens[i], true));
            assert_true(frame != 29 || chooser.level == QUALITY_LOW);
        }
        assert_int_equal(chooser.level, QUALITY_HIGH);
        assert_near(chooser.thrift, 0, 0);
    }
}

TEST(the_arrow_keys_change_every_kind_of_value) {
    static const struct {
        const char *path;
        int part, direction;
        bool fine;
        const char *expected;
    } cases[] = {
        {"sparks.rate", 0, 1, false, "36670"},       {"sparks.rate", 0, -1, true, "33000"},
        {"sparks.life", 0, 1, false, "2.2..4.4"},    {"sparks.gravity", 0, -1, false, "0.9"},
        {"world.wind", 2, -1, false, "0 0 -1"},      {"sparks.collide", 0, 1, false, "off"},
        {"sparks.blend", 0, 1, false, "alpha"},      {"world.seed", 0, 1, false, "2"},
        {"sparks.color", 1, -1, false, "#fff2ffff"}, {"sparks.start", 0, -1, false, "0"},
    };
    player opened = open_scene("fountain", NULL);
    for (int i = 0; i < COUNT_OF(cases); i++) {
        soot_param param;
        char value[SOOT_VALUE_MAX];
        scene_describe_param(opened.scene,
                             scene_find_param(opened.scene, cases[i].path, &(error){0}), &param);
        assert_true(param_nudge(
            &param, (nudge){{cases[i].part, ALL_KEYS}, cases[i].direction, cases[i].fine, 0},
            value));
        assert_string_equal(value, cases[i].expected);
    }
    player_close(&opened);
}

static soot_param describe(const player *opened, const char *path) {
    soot_param param;
    scene_describe_param(opened->scene, scene_find_param(opened->scene, path, &(error){0}), &param);
    return param;
}

TEST(one_key_of_a_value_is_changed_added_moved_and_removed) {
    player opened = open_scene("fountain", "sparks.size_over_life=0:0, 0.5:2, 1:4", NULL);
    const soot_param life = describe(&opened, "sparks.life");
    const soot_param growth = describe(&opened, "sparks.size_over_life");
    char value[SOOT_VALUE_MAX];

    param_nudge(&life, (nudge){.part = {0, 1}, .direction = 1}, value);
    assert_string_equal(value, "2..4.4");
    param_nudge(&growth, (nudge){.part = {0, ALL_KEYS}, .direction = 1}, value);
    assert_string_equal(value, "0:0, 0.5:2.2, 1:4.4");
    param_nudge(&growth, (nudge){.direction = 1}, value);
    assert_string_equal(value, "0:0.05, 0.5:2, 1:4");

    curve keys = param_keys(&growth);
    assert_int_equal(keys_insert(&keys, &growth, 0.5f), -1);
    assert_int_equal(keys_insert(&keys, &growth, 0.75f), 2);
    keys_move(&keys, &growth, 1, 0.9f);
    keys_remove(&keys, 0);
    param_write_keys(&growth, &keys, value);
    assert_string_equal(value, "0.745:2, 0.75:3, 1:4");
    player_close(&opened);
}

TEST(one_press_changes_no_built_in_value_by_more_than_a_tenth) {
    catalog scenes;
    catalog_load(&scenes);
    for (int s = 0; s < 10; s++) {
        player opened = open_scene(scenes.entries[s].name, NULL);
        for (int i = 0; i < opened.scene->param_count; i++) {
            soot_param param;
            char value[SOOT_VALUE_MAX];
            scene_describe_param(opened.scene, i, &param);
            const float size = param_size_of(&param, param.value);
            for (int way = -1;
                 way <= 1 && size > 0 && (param.type == SOOT_NUMBER || param.type == SOOT_RANGE);
                 way += 2) {
                assert_true(param_nudge(&param, (nudge){{0, ALL_KEYS}, way, false, size}, value));
                assert_true(strcmp(value, param.choices) == 0 ||
                            fabsf(param_size_of(&param, value) / size - 1) < 0.102f);
            }
        }
        player_close(&opened);
    }
}

TEST(a_slider_holds_the_value_that_the_file_gave) {
    player opened = open_scene("fountain", NULL);
    const soot_param rate = describe(&opened, "sparks.rate"),
                     size = describe(&opened, "sparks.size");
    assert_near(slider_share(slider_scale_for(&rate, "30000"), 30000), 0.5, 1e-6);
    soot_param slower = rate;
    snprintf(slower.value, sizeof slower.value, "900");
    assert_near(slider_number(slider_scale_for(&slower, "1000"), 0.5f), 2500, 1e-3);
    snprintf(slower.value, sizeof slower.value, "14");
    assert_near(slider_number(slider_scale_for(&slower, "14"), 0.5f), 30, 1e-3);

    // From 0.005 to 4, the middle is their geometric mean.
    assert_near(slider_number(slider_scale_for(&size, "1"), 0.5f), 0.141, 1e-6);
    player_close(&opened);
}

// The references are Schiller and Naumann's drag on a sphere, and the buoyancy of an ideal gas.
TEST(the_wind_tunnel_measures_textbook_forces) {
    player opened = open_scene("fountain", "sparks.diameter=0.001", "sparks.density=500", NULL);
    wind_tunnel tunnel = {0};
    assert_true(wind_tunnel_load(&tunnel, opened.scene, 0));

    const double air = 1.204, reynolds = air * 3 * 0.001 / 1.813e-5;
    const double drag = 24 / reynolds * (1 + 0.15 * pow(reynolds, 0.687));
    const forces cool = wind_tunnel_measure(&tunnel, 3, 293.15f);
    assert_within_share(cool.drag, 0.75 * drag * air * 3 * 3 / (500 * 0.001), 0.02);
    assert_near(cool.lift, 0, 1e-6);
    assert_within_share(wind_tunnel_measure(&tunnel, 3, 603.15f).buoyancy, 9.81 * 310 / 293.15,
                        0.01);

    // A plate at 30 degrees, whose lift peaks at 45.
    assert_true(scene_set(opened.scene, "sparks.lift", "1", &(error){0}));
    assert_true(wind_tunnel_load(&tunnel, opened.scene, 0));
    assert_within_share(wind_tunnel_measure(&tunnel, 3, 293.15f).lift,
                        0.75 * sqrt(0.75) * air * 3 * 3 / (500 * 0.001), 0.02);
    wind_tunnel_free(&tunnel);
    player_close(&opened);
}

RUN_TESTS(CASE(one_key_of_a_value_is_changed_added_moved_and_removed),
          CASE(one_press_changes_no_built_in_value_by_more_than_a_tenth),
          CASE(a_slider_holds_the_value_that_the_file_gave),
          CASE(the_wind_tunnel_measures_textbook_forces), CASE(statistics_of_known_traces),
          CASE(the_pool_runs_each_task_once),
          CASE(quality_settles_near_the_best_that_holds_the_frame_rate),
          CASE(quality_changes_in_small_steps),
          CASE(quality_recovers_from_a_stall_though_waiting_counts_as_work),
          CASE(the_arrow_keys_change_every_kind_of_value))
