// The program's small parts.
#include "app/statistics.h"
#include "app/window/auto_quality.h"
#include "app/window/nudge.h"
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

TEST(quality_settles_on_the_best_that_holds_the_frame_rate) {
    static const double costs[][QUALITY_COUNT] = {
        {0.05, 0.2, 0.6}, {0.003, 0.012, 0.04}, {0.001, 0.002, 0.005}};
    for (int machine = 0; machine < COUNT_OF(costs); machine++) {
        for (int software = 0; software < 2; software++) {
            auto_quality chooser = auto_quality_start(QUALITY_AUTO, software);
            for (int frame = 0; frame < 1000; frame++) {
                auto_quality_observe(&chooser, costs[machine][chooser.level]);
            }
            assert_int_equal(chooser.level, machine);
        }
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
        scene_describe_param(opened.stage,
                             scene_find_param(opened.stage, cases[i].path, &(error){0}), &param);
        assert_true(param_nudge(&param, cases[i].part, cases[i].direction, cases[i].fine, value));
        assert_string_equal(value, cases[i].expected);
    }
    player_close(&opened);
}

RUN_TESTS(CASE(statistics_of_known_traces), CASE(the_pool_runs_each_task_once),
          CASE(quality_settles_on_the_best_that_holds_the_frame_rate),
          CASE(the_arrow_keys_change_every_kind_of_value))
