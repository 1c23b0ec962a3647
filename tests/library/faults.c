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

static const char with_gas_and_groom[] = "format = 1\n[gas g]\ncount = 64\n[particles dust]\nburst "
                                         "= 3\n[hair h]\nfile = two.hair\nhairs = 8";

static soot_result add_gas_groom_and_mesh(soot_world *world) {
    static const v3 points[] = {{0, 0, 0}, {0, 1, 0}, {1, 0, 0}, {1, 1, 0}};
    const soot_strands_def strands = {.size = sizeof strands,
                                      .points = points,
                                      .point_counts = (uint32_t[]){2, 2},
                                      .strand_count = 2};
    const soot_collider_def mesh = {.size = sizeof mesh,
                                    .shape = SOOT_MESH,
                                    .vertices = points,
                                    .vertex_count = 4,
                                    .indices = (uint32_t[]){0, 1, 2},
                                    .triangle_count = 1};
    soot_id effect = 0;
    soot_result result = add_text(world, with_gas_and_groom, strlen(with_gas_and_groom), &effect);
    result = result ? result : soot_set_strands(world, effect, "h", &strands);
    result = result ? result : soot_set(world, effect, "g.count", "125");
    return result ? result : soot_add_collider(world, &mesh, &(soot_id){0});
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
        result = result ? result : add_gas_groom_and_mesh(test.world);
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

TEST(a_layer_keeps_its_pool_if_a_smaller_one_cannot_be_had) {
    rationed store = {.left = -1};
    const soot_world_def def = {
        .size = sizeof def, .allocate = ration, .release = give_back, .allocator = &store};
    const rig test = rig_with(&def, "[particles p]\nrate = 9000\nlife = 2");
    set(test, "p.rate", "8000");
    store.left = 0;
    set(test, "p.rate", "10");
    assert_int_equal(store.left, -1);
    run(test, 1);
    assert_int_equal(layer_of(test, 0).alive, 10);
    soot_destroy(test.world);
    assert_int_equal(store.live, 0);
}

TEST(every_function_refuses_null_pointers) {
    const rig test = rig_with(NULL, strchr(with_gas_and_groom, '['));
    const v3 point = {0};
    const soot_pose pose = {0};
    const soot_id id = test.effect;
    char buffer[256];
    soot_world *const worlds[] = {NULL, test.world};
    for (int i = 0; i < COUNT_OF(worlds); i++) {
        soot_world *world = worlds[i];
        const soot_result results[] = {
            soot_create(NULL, NULL),
            soot_get_info(world, NULL),
            soot_add_effect(world, NULL, NULL),
            soot_add_collider(world, NULL, NULL),
            soot_set_strands(world, id, NULL, NULL),
            soot_set_strands(world, id, "h", NULL),
            soot_trigger(world, id, NULL),
            soot_set(world, id, NULL, "1"),
            soot_set(world, id, "dust.rate", NULL),
            soot_get_param(world, id, 0, NULL),
            soot_get_layer(world, id, 0, NULL),
            soot_each_particle(world, id, 0, NULL, NULL),
            soot_each_contact(world, id, 0, NULL, NULL),
            soot_get_air(world, id, point, NULL),
            soot_get_gas(world, id, point, NULL),
            soot_get_smoke(world, point, NULL),
            soot_prepare(world, NULL, buffer, sizeof buffer, NULL),
            soot_advance(NULL, 1, 0),
            soot_restart(NULL),
            soot_remove(NULL, id),
            soot_move(NULL, id, pose),
            soot_teleport(NULL, id, pose),
            soot_set_velocity(NULL, id, point, point),
        };
        for (int call = 0; call < COUNT_OF(results); call++) {
            if (results[call] != SOOT_BAD_ARGUMENT) {
                fail_msg("call %d gave '%s'", call, soot_result_text(results[call]));
            }
        }
    }
    assert_int_equal(soot_hash(NULL), 0);
    assert_non_null(soot_last_error(NULL));
    assert_between((double)soot_frame_bytes(NULL, NULL), 0, sizeof buffer);
    soot_destroy(NULL);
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
          CASE(a_layer_keeps_its_pool_if_a_smaller_one_cannot_be_had),
          CASE(every_function_refuses_null_pointers), CASE(each_number_may_be_swept_while_running))
