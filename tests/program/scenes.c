// Scene files: paths, motion, triggers, meshes and mistakes.
#include "support/scenes.h"
#include "scene/catalog.h"

#include <dirent.h>

#define SPARKS "format = 1\n[particles sparks]\nrate = 10\nlife = 99\ngravity = 0\n"

static const char *refusal(const char *text) {
    static error problem;
    scratch_file("sparks.soot", SPARKS);
    assert_null(scene_open(scratch_file("bad.scene", "format = 1\n%s", text), NULL,
                           &(soot_world_def){.size = sizeof(soot_world_def)}, &problem));
    return problem.text;
}

TEST(mistakes_name_the_file_and_the_line) {
    scratch_file("textured.soot", SPARKS "texture = gone.png");
    static const char *const cases[][2] = {
        {"[world]\nwnd = 1 0 0", "bad.scene:3: unknown key 'wnd'; did you mean 'wind'?"},
        {"[world]\n[world]", "bad.scene:3: the section name 'world' is already used"},
        {"[world]\nseed = 1\nSEED = 2", "bad.scene:4: seed is already set on line 3"},
        {"[place a]", "bad.scene:2: [place a] needs an effect"},
        {"[place a]\neffect = gone.soot", "bad.scene:3: cannot read"},
        {"[place a]\neffect = textured.soot", "textured.soot:6: cannot read"},
        {"[particles a]", "bad.scene:2: [particles] belongs in a .soot file"},
        {"[object a]\nshape = mesh", "bad.scene:2: a mesh needs a file"},
        {"[object a]\non = b\n[object b]\non = a", "bad.scene:3: 'a' rides on itself"},
        {"[camera]\non = plane", "bad.scene:3: unknown object 'plane'"},
        {"[stage]\npanorama = sparks.soot", "is not a PNG"},
        {"[trigger t]\nkey = w", "bad.scene:3: key must be one of"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        assert_contains(refusal(cases[i][0]), cases[i][1]);
    }
}

TEST(a_name_that_occurs_twice_needs_its_placement) {
    scratch_file("sparks.soot", SPARKS);
    player opened = open_scene(
        scratch_file(
            "two.scene",
            "format = 1\n[place a]\neffect = sparks.soot\n[place b]\neffect = sparks.soot"),
        "b.sparks.rate=30", NULL);
    error problem;
    assert_false(scene_set(opened.scene, "sparks.rate", "1", &problem));
    assert_contains(problem.text, "put the placement first");
    run(rig_of(&opened), 1);
    assert_int_equal(scene_info(opened.scene).particles, 40);
    player_close(&opened);
}

TEST(an_effect_rides_on_a_moving_object) {
    scratch_file("sparks.soot", SPARKS "burst = 1\nstart = 1");
    player opened = open_scene(scratch_file("ride.scene",
                                            "format = 1\n[object cart]\nshape = box\ncollide = "
                                            "off\nvelocity = 0 5 0\nspin = 0 90 0\n"
                                            "position_keys = 0: 0 0 0, 2: 8 0 0\n[place a]\neffect "
                                            "= sparks.soot\non = cart\nposition = 2 0 0"),
                               NULL);
    run(rig_of(&opened), 1);
    const v3 at = only_particle(rig_of(&opened)).position;
    assert_near(v3_length(v3_sub(at, (v3){4, 5, -2})), 0, 1e-3);
    player_close(&opened);
}

TEST(the_timeline_fires_triggers) {
    scratch_file("bang.soot", "format = 1\n[particles p]\ntrigger = bang\nburst = 5\nlife = 9");
    player opened = open_scene(
        scratch_file(
            "timed.scene",
            "format = 1\n[trigger bang]\ntime = 1\nrepeat = 2\n[place a]\neffect = bang.soot"),
        NULL);
    run(rig_of(&opened), 5.5);
    size_t count;
    const soot_particle *all = particles_of(rig_of(&opened), 0, &count);
    assert_int_equal(count, 15);
    assert_near(all[0].age, 4.5, 1e-3);
    player_close(&opened);
}

TEST(the_timeline_starts_and_stops_every_copy_of_an_effect) {
    scratch_file("sparks.soot", SPARKS);
    player opened = open_scene(
        scratch_file(
            "span.scene",
            "format = 1\n[place a]\neffect = sparks.soot\nstart = 1\nduration = 2\ncount = 3"),
        "sparks.rate=20", "a.count=5", NULL);
    run(rig_of(&opened), 1);
    assert_int_equal(scene_info(opened.scene).particles, 0);
    run(rig_of(&opened), 4);
    assert_int_equal(scene_info(opened.scene).particles, 5 * 40);
    player_close(&opened);
}

TEST(the_camera_follows_its_keyframes_and_its_carrier) {
    player opened = open_scene(
        scratch_file("dolly.scene", "format = 1\n[object cart]\nvelocity = 3 0 0\n[camera]\non = "
                                    "cart\nposition = 0 1 5\nposition_keys = 0: 0 0 0, 2: 0 4 0"),
        NULL);
    soot_advance(opened.scene->world, 1, 0);
    const camera_params now = scene_camera_now(opened.scene, opened.scene->camera);
    assert_near(v3_length(v3_sub(now.position, (v3){3, 3, 5})), 0, 1e-4);
    player_close(&opened);
}

TEST(the_camera_turns_by_its_target_keys) {
    player opened = open_scene(
        scratch_file("pan.scene", "format = 1\n[camera]\nposition = 0 1 5\ntarget = 1 0 0\n"
                                  "target_keys = 0: 0 0 0, 2: 0 4 0"),
        NULL);
    for (int second = 1; second <= 3; second++) {
        soot_advance(opened.scene->world, 1, 0);
        const camera_params now = scene_camera_now(opened.scene, opened.scene->camera);
        assert_near(v3_length(v3_sub(now.target, (v3){1, second == 1 ? 2 : 4, 0})), 0, 1e-4);
        assert_near(v3_length(v3_sub(now.position, (v3){0, 1, 5})), 0, 1e-6);
    }
    player_close(&opened);
}

TEST(triggers_reach_an_effect_only_while_it_runs) {
    scratch_file("bang.soot", "format = 1\n[particles p]\ntrigger = bang\nburst = 5\nlife = 9");
    player opened = open_scene(
        scratch_file("gated.scene", "format = 1\n[trigger bang]\ntime = 0.5\nrepeat = 1\n"
                                    "[place a]\neffect = bang.soot\nstart = 1\nduration = 2"),
        NULL);
    run(rig_of(&opened), 5);
    assert_int_equal(layer_of(rig_of(&opened), 0).born, 2 * 5);
    player_close(&opened);
}

TEST(an_animation_at_rest_disturbs_nothing_and_reaches_new_copies) {
    scratch_file("held.soot", SPARKS "[gas g]\ncount = 64\ntime_scale = 0.001\nenergy = 1000");
    player plain =
        open_scene(scratch_file("plain.scene", "format = 1\n[place a]\neffect = held.soot"),
                   "sparks.rate=20", NULL);
    player held =
        open_scene(scratch_file("held.scene", "format = 1\n[place a]\neffect = held.soot\n"
                                              "[animate e]\nparameter = g.energy\nvalues = 1000\n"
                                              "[animate r]\nparameter = sparks.rate\nvalues = 20"),
                   NULL);
    run(rig_of(&plain), 0.5);
    run(rig_of(&held), 0.5);
    assert_int_equal(soot_hash(held.scene->world), soot_hash(plain.scene->world));

    assert_true(scene_set(held.scene, "a.count", "2", &(error){0}));
    const rig added = {held.scene->world, held.scene->nodes[0].copies[1]};
    run(added, 1);
    assert_between((double)layer_of(added, 0).born, 19, 21);
    player_close(&plain);
    player_close(&held);
}

TEST(each_placement_features_its_own_parameters) {
    scratch_file("shown.soot", SPARKS "[panel]\nfirst = sparks.life, world.wind");
    scratch_file("other.soot", "format = 1\n[particles SPARKS]\n[particles lone]\n[particles c]");
    player opened = open_scene(
        scratch_file("shown.scene", "format = 1\n[place a]\neffect = shown.soot\n[place b]\n"
                                    "effect = shown.soot\n[place c]\neffect = other.soot"),
        NULL);
    const scene *current = opened.scene;

    static const char *const featured[] = {"a.sparks.life", "world.wind", "b.sparks.life",
                                           "world.wind"};
    int indices[8];
    assert_int_equal(scene_featured_params(current, indices, 8, &(error){0}), COUNT_OF(featured));
    for (int i = 0; i < COUNT_OF(featured); i++) {
        assert_string_equal(current->params[indices[i]].path, featured[i]);
    }

    static const char *const shortest[] = {"c.SPARKS.rate", "lone.rate", "c.c.rate",
                                           "b.panel.first"};
    for (int i = 0; i < COUNT_OF(shortest); i++) {
        const int index = scene_find_param(current, shortest[i], &(error){0});
        assert_true(index >= 0);
        assert_string_equal(current->params[index].path, shortest[i]);
    }
    player_close(&opened);
}

// The first is too much until the second is set, and must then not undo the third.
TEST(a_value_may_wait_for_a_later_one_and_the_last_wins) {
    player opened = open_scene(scratch_file("sparks.soot", SPARKS), "sparks.sparks.rate = 3e5",
                               "sparks.sparks.life=0.1", "sparks.sparks.rate=30", NULL);
    run(rig_of(&opened), 1);
    assert_int_equal(layer_of(rig_of(&opened), 0).born, 30);
    player_close(&opened);
}

static void count_call(void *calls, soot_task *task, void *job, int count) {
    ++*(int *)calls;
    for (int i = 0; i < count; i++) {
        task(job, i);
    }
}

// Work is counted in calls to the scheduler.
TEST(framing_a_costly_gas_stops_at_its_budget) {
    int calls = 0;
    const soot_world_def def = {.size = sizeof def, .run_tasks = count_call, .scheduler = &calls};
    scene *current =
        scene_open(scratch_file("gas.soot", "format = 1\n[gas g]"), NULL, &def, &(error){0});
    assert_non_null(current);

    calls = 0;
    soot_step(current->world);
    const int in_one_step = calls;
    scene_restart(current);

    calls = 0;
    scene_frame_effects(current);
    assert_between((double)calls / in_one_step, 0.9, 4.5);
    assert_between(current->camera->position.z, 10, 40);
    scene_close(current);
}

TEST(built_in_scenes_agree_on_any_threads_and_drop_nothing) {
    catalog scenes;
    catalog_load(&scenes);
    for (int i = 0; i < scenes.count; i++) {
        uint64_t hashes[3];
        for (int variant = 0; variant < 3; variant++) {
            const options given = {.seed = UNSET,
                                   .threads = 1 + 2 * variant,
                                   .simd = variant == 1 ? SOOT_SIMD_SCALAR : SOOT_SIMD_AUTO};
            player opened;
            assert_true(player_open(&opened, scenes.entries[i].name, &given, false, &(error){0}));
            run(rig_of(&opened), 0.3);
            hashes[variant] = soot_hash(opened.scene->world);
            assert_int_equal(layer_of(rig_of(&opened), 0).dropped, 0);
            player_close(&opened);
        }
        assert_int_equal(hashes[1], hashes[0]);
        assert_int_equal(hashes[2], hashes[0]);
    }
}

#ifdef SOOTLIGHT_HAS_ASSIMP

TEST(a_mesh_is_scaled_turned_upright_and_solid) {
    scratch_file("shelf.obj", "mtllib gone.mtl\nv -900 -900 2000\nv 900 -900 2000\nv 900 900 "
                              "2000\nv -900 900 2000\nf 1 2 3 4\n");
    scratch_file("drop.soot",
                 "format = 1\n[particles p]\nburst = 1\nlife = 9\nposition = 0 3 0\nbounce = 0");
    player opened =
        open_scene(scratch_file("shelf.scene",
                                "format = 1\n[object shelf]\nshape = mesh\nfile = shelf.obj\nscale "
                                "= 0.001\nup = z\n[place a]\neffect = drop.soot"),
                   NULL);
    run(rig_of(&opened), 2);
    assert_near(only_particle(rig_of(&opened)).position.y, 2, 0.001);
    player_close(&opened);
}

TEST(a_mesh_with_no_triangles_is_an_error) {
    static const char *const files[][2] = {{"points.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\n"},
                                           {"line.obj", "v 0 0 0\nv 1 0 0\nl 1 2\n"},
                                           {"empty.stl", ""},
                                           {"junk.glb", "not a model"}};
    for (int i = 0; i < COUNT_OF(files); i++) {
        char text[128];
        scratch_file(files[i][0], "%s", files[i][1]);
        snprintf(text, sizeof text, "[object m]\nshape = mesh\nfile = %s", files[i][0]);
        assert_contains(refusal(text), "has no triangles");
    }
}

static double volume_of(const model *shape) {
    double volume = 0;
    for (const uint32_t *face = shape->indices; face < shape->indices + shape->index_count;
         face += 3) {
        volume +=
            v3_dot(shape->vertices[face[0]].position,
                   v3_cross(shape->vertices[face[1]].position, shape->vertices[face[2]].position)) /
            6;
    }
    return volume;
}

TEST(other_peoples_meshes_load) {
    DIR *listing = opendir(data_file("meshes"));
    for (const struct dirent *entry = readdir(listing); entry; entry = readdir(listing)) {
        if (entry->d_name[0] != '.') {
            player opened = open_scene(
                scratch_file("mesh.scene", "format = 1\n[object m]\nshape = mesh\nfile = %s/%s",
                             data_file("meshes"), entry->d_name),
                NULL);
            const model *shape = &opened.scene->nodes[0].shape;
            assert_true(shape->index_count >= 9);
            if (strcmp(entry->d_name, "angle_block.STL") == 0) {
                assert_int_equal(shape->index_count, 3 * 704);
                assert_within_share(volume_of(shape), 1.14552, 1e-4);
            }
            player_close(&opened);
        }
    }
    closedir(listing);
}

// A point is inside a closed mesh if the mesh fills its whole sphere of directions.
static double solid_angle(const model *shape, v3 point) {
    double sum = 0;
    for (const uint32_t *face = shape->indices; face < shape->indices + shape->index_count;
         face += 3) {
        v3 to[3];
        for (int i = 0; i < 3; i++) {
            to[i] = v3_unit(v3_sub(shape->vertices[face[i]].position, point));
        }
        sum += 2 * atan2f(v3_dot(to[0], v3_cross(to[1], to[2])),
                          1 + v3_dot(to[0], to[1]) + v3_dot(to[1], to[2]) + v3_dot(to[2], to[0]));
    }
    return sum;
}

TEST(nothing_leaves_a_real_room) {
    scratch_file("swarm.soot", "format = 1\n[particles p]\nburst = 100000\nlife = 9\nspread = "
                               "180\nspeed = 1..300\nbounce = 0.9");
    player opened =
        open_scene(scratch_file("room.scene",
                                "format = 1\n[object room]\nshape = mesh\nfile = %s\nscale = "
                                "0.001\nup = z\n[place a]\neffect = swarm.soot",
                                data_file("meshes/INRIA_MUSIS.stl")),
                   NULL);
    const model *room = &opened.scene->nodes[0].shape;
    const v3 centre = v3_lerp(room->box.low, room->box.high, 0.5f);
    assert_within_share(volume_of(room), 51.78, 1e-3);
    set(rig_of(&opened), "p.position", "%g %g %g", centre.x, centre.y, centre.z);
    scene_restart(opened.scene);
    run(rig_of(&opened), 0.5);
    size_t count;
    const soot_particle *all = particles_of(rig_of(&opened), 0, &count);
    assert_int_equal(count, 100000);
    for (size_t i = 0; i < count; i++) {
        assert_near(solid_angle(room, all[i].position), 4 * M_PI, 1);
    }
    player_close(&opened);
}

#define MESH_CASES                                                                               \
    CASE(a_mesh_is_scaled_turned_upright_and_solid), CASE(a_mesh_with_no_triangles_is_an_error), \
        CASE(other_peoples_meshes_load), CASE(nothing_leaves_a_real_room)

#else

TEST(a_build_without_assimp_says_so) {
    assert_contains(refusal("[object m]\nshape = mesh\nfile = any.obj"), "needs assimp");
}

#define MESH_CASES CASE(a_build_without_assimp_says_so)

#endif

RUN_TESTS(CASE(mistakes_name_the_file_and_the_line),
          CASE(a_name_that_occurs_twice_needs_its_placement),
          CASE(an_effect_rides_on_a_moving_object), CASE(the_timeline_fires_triggers),
          CASE(the_timeline_starts_and_stops_every_copy_of_an_effect),
          CASE(the_camera_follows_its_keyframes_and_its_carrier),
          CASE(the_camera_turns_by_its_target_keys),
          CASE(triggers_reach_an_effect_only_while_it_runs),
          CASE(an_animation_at_rest_disturbs_nothing_and_reaches_new_copies),
          CASE(each_placement_features_its_own_parameters),
          CASE(a_value_may_wait_for_a_later_one_and_the_last_wins),
          CASE(framing_a_costly_gas_stops_at_its_budget),
          CASE(built_in_scenes_agree_on_any_threads_and_drop_nothing), MESH_CASES)
