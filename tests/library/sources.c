// Births by distance, on a curve, from lines and meshes, and from the host; and how they vary.
#include "support/worlds.h"

#define STILL "life = 100\ngravity = 0\n"

static void assert_evenly_spaced(rig test, int layer, size_t wanted, double spacing) {
    size_t count;
    const soot_particle *all = particles_of(test, layer, &count);
    assert_near(count, wanted, 1);
    for (size_t i = 1; i < count; i++) {
        assert_within_share(v3_length(v3_sub(all[i].position, all[i - 1].position)), spacing,
                            0.002);
    }
    soot_destroy(test.world);
}

TEST(births_by_distance_are_evenly_spaced) {
    const rig fast = rig_layer(STILL "rate_per_meter = 4");
    run(fast, 0.5);
    assert_int_equal(layer_of(fast, 0).born, 0);
    assert_ok(soot_set_velocity(fast.world, fast.effect, (v3){170, 0, 0}, v3_all(0)));
    run(fast, 1);
    assert_evenly_spaced(fast, 0, 680, 0.25);

    const rig swung = rig_layer(STILL "rate_per_meter = 20\nposition = 2 0 0");
    assert_ok(soot_set_velocity(swung.world, swung.effect, v3_all(0), (v3){0, 10, 0}));
    run(swung, 0.5);
    assert_evenly_spaced(swung, 0, 200, 0.05);

    const rig slowing =
        rig_layer(STILL "burst = 1\nspeed = 170\ndrag = 2\n[particles trail]\nparent = p\n" STILL
                        "rate_per_meter = 2");
    run(slowing, 1);
    assert_evenly_spaced(slowing, 1, (size_t)(2 * 85 * (1 - exp(-2))), 0.5);
}

TEST(a_rate_follows_its_curve) {
    const rig test = rig_layer(STILL "rate = 1000\nduration = 2\nrate_over_time = 0:0, 0.5:2, 1:0");
    static const double born[] = {250, 1000, 1750, 2000, 2000};
    for (int i = 0; i < COUNT_OF(born); i++) {
        run(test, 0.5);
        assert_near(layer_of(test, 0).born, born[i], 1);
    }
    soot_destroy(test.world);
}

TEST(a_line_runs_from_end_to_end) {
    const rig test = rig_layer(STILL "burst = 4000\nshape = line\nextent = 4 2 0");
    size_t count, in_first_quarter = 0;
    const soot_particle *all = particles_of(test, 0, &count);
    for (size_t i = 0; i < count; i++) {
        assert_near(all[i].position.x, 2 * all[i].position.y, 1e-5);
        assert_between(all[i].position.x, -2, 2);
        in_first_quarter += all[i].position.x < -1;
    }
    assert_near(in_first_quarter, 1000, 90);
    soot_destroy(test.world);
}

// A floor of area 2 that faces up, a wall of area 6 that faces +x, and a sliver with none.
static void give_triangles(rig to, float lift) {
    const v3 corners[] = {{0, lift, 0}, {0, lift, 2}, {2, lift, 0},
                          {5, 0, 0},    {5, 3, 0},    {5, 0, 4}};
    const soot_surface_def def = {sizeof def, corners, .vertex_count = 6,
                                  .indices = (const uint32_t[]){0, 1, 2, 0, 0, 3, 3, 4, 5},
                                  .triangle_count = 3};
    assert_ok(soot_set_surface(to.world, to.effect, "p", &def));
}

TEST(a_mesh_bears_by_area_along_its_normals) {
    const rig test = rig_layer(STILL "trigger = go\nburst = 20000\nshape = mesh\nspeed = 2");
    give_triangles(test, 0);
    assert_ok(soot_trigger(test.world, test.effect, "go"));
    size_t count, on_floor = 0, near_corner = 0;
    const soot_particle *all = particles_of(test, 0, &count);
    for (size_t i = 0; i < count; i++) {
        const bool is_floor = all[i].position.x < 4;
        assert_near(v3_length(v3_sub(all[i].velocity, is_floor ? (v3){0, 2, 0} : (v3){2, 0, 0})), 0,
                    1e-5);
        on_floor += is_floor;
        near_corner += is_floor && all[i].position.x + all[i].position.z < 1;
    }
    assert_near(on_floor, 5000, 200);
    assert_near(near_corner, 1250, 110);
    soot_destroy(test.world);
}

TEST(a_mesh_deforms_for_one_instance_with_no_allocation) {
    const rig asset =
        rig_asset(NULL, "[particles p]\nrate = 3000\nlife = 0.05\ngravity = 0\nshape = mesh");
    give_triangles(asset, 0);
    const rig moving = play(asset, (soot_play_def){0}), resting = play(asset, (soot_play_def){0});
    give_triangles(moving, 1);
    const size_t bytes = info_of(asset).bytes;
    for (int frame = 0; frame < 20; frame++) {
        give_triangles(moving, minf((float)frame, 7));
        run(asset, 1.0 / 60);
    }
    assert_int_equal(info_of(asset).bytes, bytes);
    for (int which = 0; which < 2; which++) {
        size_t count;
        const soot_particle *all = particles_of(which ? moving : resting, 0, &count);
        assert_near(count, 150, 2);
        for (size_t i = 0; i < count; i++) {
            assert_true(all[i].position.x > 4 || all[i].position.y == 7.0f * (float)which);
        }
    }
    const soot_surface_def broken = {sizeof broken, &(v3){0}, .vertex_count = 1,
                                     .indices = (const uint32_t[]){0, 0, 1}, .triangle_count = 1};
    assert_int_equal(soot_set_surface(asset.world, asset.effect, "p", &broken), SOOT_BAD_ARGUMENT);
    soot_destroy(asset.world);
}

TEST(the_host_places_particles) {
    const rig asset = rig_asset(NULL, "[particles p]\nwhen = host\nlife = 3\ngravity = 0\nspeed = "
                                      "1\nsize = 1\ninherit_color = on\ninherit_size = on");
    const rig test = play(asset, (soot_play_def){0});
    run(test, 5);
    static soot_birth births[5000];
    for (int i = 0; i < COUNT_OF(births); i++) {
        births[i] = (soot_birth){.position = {(float)i / 1000, 0, 0},
                                 .velocity = {0, 2, 0},
                                 .up = {0, 0, 9},
                                 .color = {1, 0.2f, 0},
                                 .size = 0.25f};
    }
    assert_ok(soot_emit(test.world, test.effect, 0, births, COUNT_OF(births)));
    run(test, 1);
    size_t count;
    const soot_particle *all = particles_of(test, 0, &count);
    assert_int_equal(count, COUNT_OF(births));
    for (size_t i = 0; i < count; i++) {
        assert_near(v3_length(v3_sub(all[i].position, (v3){(float)i / 1000, 2, 1})), 0, 1e-4);
    }
    const soot_sprite sprite = frame_from(test, (v3){0, 0, 30}).sprites[0];
    assert_near(sprite.size, 0.25, 1e-6);
    assert_near(sprite.color[1], 0.2 * 65535, 2);

    assert_int_equal(soot_emit(test.world, test.effect, 1, births, 1), SOOT_NOT_FOUND);
    assert_ok(soot_stop(test.world, test.effect));
    run(test, 3);
    assert_false(soot_is_playing(test.world, test.effect));
    soot_destroy(test.world);
}

TEST(children_inherit_a_random_colour_and_a_size) {
    const rig test = rig_layer(
        STILL "burst = 400\nshape = line\nsize = 1..2\ncolor_random = 0:#ff0000, 1:#0000ff\n"
              "[particles c]\nparent = p\nwhen = birth\nburst = 1\n" STILL
              "size = 0.5\ninherit_color = on\ninherit_size = on");
    run(test, 0.1);
    const soot_frame frame = frame_from(test, (v3){0, 0, 10});
    int pairs = 0, redder = 0;
    for (const soot_sprite *parent = frame.sprites; parent < frame.sprites + frame.sprite_count;
         parent++) {
        for (const soot_sprite *child = frame.sprites;
             parent->material == 0 && child < frame.sprites + frame.sprite_count; child++) {
            if (child->material == 1 && child->position.x == parent->position.x) {
                assert_near(child->size, parent->size / 2, 1e-5);
                assert_near(child->color[0], parent->color[0], 130);
                assert_near(parent->color[0] + parent->color[2], 65535, 2);
                redder += parent->color[0] > 49152;
                pairs++;
            }
        }
    }
    assert_int_equal(pairs, 400);
    assert_near(redder, 100, 30);
    soot_destroy(test.world);
}

TEST(size_and_colour_follow_speed) {
    const rig test =
        rig_layer("burst = 1\nlife = 9\nsize = 1\nspeed_range = 0..19.62\nsize_by_speed = 0:1, "
                  "1:3\ncolor_by_speed = 0:#000000, 1:#ffffff");
    run(test, 1);
    const soot_sprite sprite = frame_from(test, (v3){0, 0, 90}).sprites[0];
    assert_near(sprite.size, 2, 1e-3);
    assert_near(sprite.color[0], 32768, 30);
    soot_destroy(test.world);
}

TEST(the_longest_gradient_reads_back_whole) {
    char text[SOOT_VALUE_MAX] = "";
    for (int key = 0; key < 64; key++) {
        snprintf(text + strlen(text), sizeof text - strlen(text),
                 "%s%.9g: 1.2345678e-10 0.12345679 %d 1.2345678e-10", key ? ", " : "",
                 (key + 0.1234567) / 64, key % 2);
    }
    const rig test = rig_layer(STILL "burst = 1\ncolor_over_life = %s", text);
    int index;
    soot_param param = {.size = sizeof param};
    assert_ok(soot_find_param(test.world, test.effect, "p.color_over_life", &index));
    assert_ok(soot_get_param(test.world, test.effect, index, &param));
    assert_ok(soot_set(test.world, test.effect, "p.color_over_life", param.value));
    run(test, 100 * (61 + 0.1234567) / 64);
    assert_near(frame_from(test, (v3){0, 0, 9}).sprites[0].color[2], 65535, 300);
    soot_destroy(test.world);
}

RUN_TESTS(CASE(births_by_distance_are_evenly_spaced), CASE(a_rate_follows_its_curve),
          CASE(a_line_runs_from_end_to_end), CASE(a_mesh_bears_by_area_along_its_normals),
          CASE(a_mesh_deforms_for_one_instance_with_no_allocation), CASE(the_host_places_particles),
          CASE(children_inherit_a_random_colour_and_a_size), CASE(size_and_colour_follow_speed),
          CASE(the_longest_gradient_reads_back_whole))
