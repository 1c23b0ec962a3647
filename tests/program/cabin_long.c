// Smoke in the built-in cabin.
#include "support/scenes.h"

// The cabin's section is an ellipse cut off by the floor, and it is 15 m long.
static bool is_in_cabin(v3 at) {
    return pow(at.x / 1.85, 2) + pow((at.y - 0.85) / 1.5, 2) <= 1 && at.y >= 0 &&
           fabsf(at.z) <= 7.5f;
}

static bool is_in_a_bin(v3 at) {
    return fabsf(at.x) > 0.9f && at.y > 1.66f && at.z > -5.1f && at.z < 6.9f;
}

typedef struct census {
    int outside, in_bins, far_and_high, far_and_low;
} census;

static census count_smoke(rig fire) {
    census found = {0};
    for (int layer = 0; layer < 2; layer++) {
        size_t count;
        const soot_particle *all = particles_of(fire, layer, &count);
        for (size_t i = 0; i < count; i++) {
            const v3 at = all[i].position;
            found.outside += !is_in_cabin(at);
            found.in_bins += is_in_a_bin(at);
            found.far_and_high += at.z > 6.5f && at.y > 1.6f;
            found.far_and_low += at.z > 6.5f && at.y < 0.6f;
        }
    }
    return found;
}

TEST(smoke_runs_along_the_ceiling_banks_down_and_stays_in) {
    player opened = open_scene("cabin", NULL);
    const rig fire = rig_of(&opened);
    double reached_ceiling = INFINITY, reached_floor = INFINITY;
    probe_reading start, end;
    assert_true(scene_read_probe(opened.scene, 0, &start));
    for (int look = 1; look <= 240; look++) {
        run(fire, 0.25);
        const census found = count_smoke(fire);
        assert_int_equal(found.outside, 0);
        assert_int_equal(found.in_bins, 0);
        reached_ceiling =
            found.far_and_high > 0 ? fmin(reached_ceiling, look / 4.0) : reached_ceiling;
        reached_floor = found.far_and_low > 0 ? fmin(reached_floor, look / 4.0) : reached_floor;
    }
    assert_true(scene_read_probe(opened.scene, 0, &end));
    print_message("the far end: ceiling after %.1f s, floor after %.1f s\n", reached_ceiling,
                  reached_floor);
    print_message("after 60 s: layer at %.2f m, visibility %.1f m\n", end.layer_height,
                  end.visibility);
    assert_between(reached_ceiling, 3, 30);
    assert_between(reached_floor, reached_ceiling + 5, INFINITY);
    assert_near(start.layer_height, 2.2, 1e-6);
    assert_between(end.layer_height, 0, 1.5);
    assert_between(end.visibility, 0.5, 10);
    player_close(&opened);
}

TEST(an_open_door_lets_smoke_out) {
    player opened = open_scene("cabin", "open_door.time=1", NULL);
    run(rig_of(&opened), 60);
    const census found = count_smoke(rig_of(&opened));
    print_message("%d particles have left\n", found.outside);
    assert_between(found.outside, 100, 5000);
    player_close(&opened);
}

TEST(the_cabin_holds_fast_points_too) {
    player opened =
        open_scene("cabin", "smoke.burst=20000", "smoke.spread=180", "smoke.speed=1..300",
                   "smoke.drag=0", "smoke.collision_radius=0", NULL);
    run(rig_of(&opened), 1);
    const census found = count_smoke(rig_of(&opened));
    assert_int_equal(found.outside, 0);
    assert_int_equal(found.in_bins, 0);
    assert_true(found.far_and_low > 0);
    player_close(&opened);
}

TEST(a_probe_reads_an_even_cloud) {
    // 3200 billows a cubic metre, each of 0.35 x 0.00625 x 0.4^2 m2, above a height of 1 m.
    scratch_file("even.soot",
                 "format = 1\n[particles p]\nburst = 160000\nshape = box\nextent = 5 2 5\nposition "
                 "= 0 2 0\nsize = 0.4\nthickness = 0.00625\nshading = smoke");
    player opened =
        open_scene(scratch_file("even.scene", "format = 1\n[probe p]\nposition = 0 2 0\nheights = "
                                              "0..2\n[place a]\neffect = even.soot"),
                   NULL);
    probe_reading reading;
    assert_true(scene_read_probe(opened.scene, 0, &reading));
    assert_within_share(reading.visibility, 3 / (3200 * 0.35 * 0.00625 * 0.16), 0.1);
    assert_near(reading.layer_height, 0.9, 0.05);
    player_close(&opened);
}

RUN_TESTS(CASE(smoke_runs_along_the_ceiling_banks_down_and_stays_in),
          CASE(an_open_door_lets_smoke_out), CASE(the_cabin_holds_fast_points_too),
          CASE(a_probe_reads_an_even_cloud))
