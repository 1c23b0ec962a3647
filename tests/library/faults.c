// Misuse, failing allocations and extreme values leave a world usable.
#include "support/worlds.h"

static const char sample[] =
    "format = 1\n[particles p]\nrate = 200\nspread = 90\nspeed = 3\ndrag = 1\nshelter = "
    "1\nburn_time = 0.2\nheat = 50\nshading = smoke\nglow = 1\nlight = 1\n"
    "[particles c]\nparent = p\nrate = 2\nshading = flame\ndiameter = 0.01\nlift = 1\n[hair "
    "h]\nstrands = 16\nhairs = 20\n[air]\ncell = 1";

typedef struct rationed {
    int left, live;
} rationed;

static void *ration(void *user, size_t bytes) {
    rationed *store = user;
    if (store->left-- == 0) {
        return NULL;
    }
    store->live++;
    return malloc(bytes);
}

static void give_back(void *user, void *memory) {
    ((rationed *)user)->live--;
    free(memory);
}

TEST(each_allocation_may_fail_and_a_step_makes_none) {
    bool failed = true;
    for (int failing = 0; failed; failing++) {
        rationed store = {.left = failing};
        const soot_world_def def = {
            .size = sizeof def, .allocate = ration, .release = give_back, .allocator = &store};
        rig test = {0};
        soot_result result = soot_create(&def, &test.world);
        result = result ? result : add_text(test.world, sample, strlen(sample), &test.effect);
        result = result ? result
                        : soot_add_collider(test.world,
                                            &(soot_collider_def){.size = sizeof(soot_collider_def)},
                                            &(soot_id){0});
        static const char *const edits[][2] = {
            {"p.rate", "900"}, {"air.cell", "0.9"}, {"h.strands", "20"}};
        for (int i = 0; i < COUNT_OF(edits); i++) {
            result = result ? result : soot_set(test.world, test.effect, edits[i][0], edits[i][1]);
        }
        failed = store.left < 0;
        assert_int_equal(result, failed ? SOOT_NO_MEMORY : SOOT_OK);

        const int left = store.left;
        if (test.world) {
            run(test, 0.1);
            frame_from(test, (v3){0, 0, 5});
        }
        assert_int_equal(store.left, left);
        soot_destroy(test.world);
        assert_int_equal(store.live, 0);
    }
}

TEST(stale_ids_and_null_arguments_are_errors) {
    rig test = rig_layer("rate = 1");
    const soot_id old = test.effect;
    assert_ok(soot_remove(test.world, old));
    assert_ok(add_text(test.world, sample, strlen(sample), &test.effect));
    assert_int_equal(soot_remove(test.world, old), SOOT_STALE_ID);
    assert_int_equal(soot_set(test.world, old, "p.rate", "1"), SOOT_STALE_ID);
    assert_int_equal(
        soot_trigger(test.world, add_shape(test, SOOT_PLANE, v3_all(0), v3_all(0), 0), "x"),
        SOOT_STALE_ID);
    assert_int_equal(soot_move(test.world, test.effect, (soot_pose){.position.x = NAN}),
                     SOOT_BAD_ARGUMENT);
    assert_int_equal(soot_advance(test.world, -1, 0), SOOT_BAD_ARGUMENT);
    assert_int_equal(soot_advance(test.world, NAN, 0), SOOT_BAD_ARGUMENT);
    assert_int_equal(soot_step(NULL), SOOT_BAD_ARGUMENT);
    assert_int_equal(soot_get_info(test.world, NULL), SOOT_BAD_ARGUMENT);
    assert_int_equal(soot_get_info(test.world, &(soot_world_info){0}), SOOT_BAD_ARGUMENT);
    assert_int_equal(soot_add_effect(test.world, NULL, &(soot_id){0}), SOOT_BAD_ARGUMENT);
    assert_int_equal(soot_add_collider(test.world,
                                       &(soot_collider_def){.size = sizeof(soot_collider_def),
                                                            .shape = SOOT_MESH},
                                       &(soot_id){0}),
                     SOOT_BAD_ARGUMENT);
    assert_contains(soot_last_error(test.world), "no triangles");
    assert_int_equal(soot_prepare(test.world, &(soot_view){.size = sizeof(soot_view)}, &(char){0},
                                  1, &(soot_frame){0}),
                     SOOT_BAD_ARGUMENT);
    soot_destroy(test.world);
}

static void assert_finite(void *path, const soot_particle *particle) {
    if (!v3_is_finite(v3_add(particle->position, particle->velocity)) ||
        !isfinite(particle->temperature)) {
        fail_msg("%s made a particle that is not finite", (const char *)path);
    }
}

static void try_value(rig test, soot_id owner, const soot_param *param, double number) {
    char path[128], value[128];
    snprintf(path, sizeof path, "%s.%s", param->section, param->key);
    snprintf(value, sizeof value, param->type == SOOT_VECTOR ? "%.10g %.10g %.10g" : "%.10g",
             number, number, number);
    if (soot_set(test.world, owner, path, value) == SOOT_OK) {
        soot_step(test.world);
        soot_step(test.world);
        frame_from(test, (v3){0, 1, 5});
        for (int layer = 0; layer < 3; layer++) {
            assert_ok(soot_each_particle(test.world, test.effect, layer, assert_finite, path));
        }
    }
    assert_ok(soot_set(test.world, owner, path, param->value));
}

TEST(each_number_may_be_swept_while_running) {
    rig test;
    assert_ok(soot_create(NULL, &test.world));
    assert_ok(add_text(test.world, sample, strlen(sample), &test.effect));
    add_shape(test, SOOT_PLANE, (v3){0, -0.2f, 0}, v3_all(0), 0);
    set(test, "p.max", "400");
    set(test, "c.max", "900");
    run(test, 1);

    const soot_id owners[] = {test.effect, SOOT_WORLD};
    soot_param param = {.size = sizeof param};
    for (int owner = 0; owner < COUNT_OF(owners); owner++) {
        for (int i = 0; soot_get_param(test.world, owners[owner], i, &param) == SOOT_OK; i++) {
            if (param.type <= SOOT_VECTOR || param.type == SOOT_CURVE) {
                try_value(test, owners[owner], &param, param.min);
                try_value(test, owners[owner], &param,
                          param.type == SOOT_INTEGER ? param.slider_max : param.max);
            }
        }
    }
    run(test, 2.5);
    assert_near((double)layer_of(test, 0).alive, 200, 1);
    soot_destroy(test.world);
}

RUN_TESTS(CASE(each_allocation_may_fail_and_a_step_makes_none),
          CASE(stale_ids_and_null_arguments_are_errors),
          CASE(each_number_may_be_swept_while_running))
