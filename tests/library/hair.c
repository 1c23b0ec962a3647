// Control hairs keep their length, swing as a chain does, come to rest, and stay on the head.
#include "support/worlds.h"

enum {
    STRANDS = 60,
    POINTS = 10,
    ALL = STRANDS * POINTS
};

#define SKULL 0.08f

static const soot_particle *points_of(rig test) {
    return particles_of(test, 0, &(size_t){0});
}

// On a round skull, over a pair of shoulders.
static rig head_of_hair(const char *style, soot_particle start[ALL]) {
    const rig test =
        rig_with(NULL, "[hair h]\nstrands = 60\npoints = 10\nhairs = 400\nscalp = 0.08 0.08 0.08");
    set(test, "h.style", "%s", style);
    add_shape(test, SOOT_SPHERE, (v3){0, -0.34f, 0}, v3_all(0), 0.13f);
    assert_int_equal(layer_of(test, 0).alive, ALL);
    memcpy(start, points_of(test), sizeof(soot_particle) * ALL);
    return test;
}

static float segment(const soot_particle *end) {
    return v3_length(v3_sub(end[0].position, end[-1].position));
}

static void assert_unstretched(rig test, const soot_particle start[ALL]) {
    const soot_particle *now = points_of(test);
    for (int i = 0; i < ALL; i++) {
        if (now[i].point > 0) {
            assert_within_share(segment(&now[i]), segment(&start[i]), 0.001);
        }
    }
}

static float largest_move(const soot_particle *now, const soot_particle *before, v3 expected) {
    float largest = 0;
    for (int i = 0; i < ALL; i++) {
        const float move = v3_length(v3_sub(now[i].position, v3_add(before[i].position, expected)));
        assert_true(isfinite(move));
        largest = maxf(largest, move);
    }
    return largest;
}

static const char *const styles[] = {"loose", "bob", "ponytail", "swept"};

TEST(hair_grows_from_the_scalp_and_clear_of_the_face) {
    for (int style = 0; style < COUNT_OF(styles); style++) {
        soot_particle start[ALL];
        const rig test = head_of_hair(styles[style], start);
        for (int i = 0; i < ALL; i++) {
            const v3 at = start[i].position;
            assert_between(v3_length(at), 0.999 * SKULL, start[i].point == 0 ? 1.001 * SKULL : 1);
            assert_false(fabsf(at.x) < 0.04f && at.y < -0.02f && at.y > -0.12f && at.z > 0.03f);
            if (start[i].point == POINTS - 1) {
                assert_true(segment(&start[i]) > segment(&start[i - 3]));
            }
        }
        soot_destroy(test.world);
    }
}

TEST(a_gale_streams_the_hair_without_stretching_it) {
    soot_particle start[ALL];
    const rig test = head_of_hair("loose", start);
    set(test, "world.wind", "35 0 0");
    for (int look = 0; look < 40; look++) {
        run(test, 0.05);
        assert_unstretched(test, start);
    }
    const soot_particle *now = points_of(test);
    double tips = 0;
    for (int i = 0; i < ALL; i++) {
        tips += now[i].point == POINTS - 1 ? now[i].position.x / STRANDS : 0;
        assert_between(v3_length(now[i].position), 0.97 * SKULL, 1);
        assert_true(now[i].point > 0 ||
                    v3_length(v3_sub(now[i].position, start[i].position)) < 1e-6f);
    }
    assert_between(tips, 0.12, 0.36);
    soot_destroy(test.world);
}

TEST(a_fast_spin_does_not_stretch_it) {
    for (int style = 0; style < COUNT_OF(styles); style++) {
        soot_particle start[ALL];
        const rig test = head_of_hair(styles[style], start);
        assert_ok(soot_set_velocity(test.world, test.effect, v3_all(0), (v3){0, 20, 0}));
        for (int look = 0; look < 20; look++) {
            run(test, 0.05);
            assert_unstretched(test, start);
        }
        soot_destroy(test.world);
    }
}

TEST(it_comes_to_rest) {
    for (int style = 0; style < COUNT_OF(styles); style++) {
        soot_particle before[ALL];
        const rig test = head_of_hair(styles[style], before);
        run(test, 5);
        for (int step = 0; step < 30; step++) {
            memcpy(before, points_of(test), sizeof before);
            soot_step(test.world);
            assert_between(60 * largest_move(points_of(test), before, v3_all(0)), 0, 0.001);
        }
        soot_destroy(test.world);
    }
}

TEST(a_teleport_does_not_whip_it_and_a_jump_does_not_stretch_it) {
    soot_particle start[ALL], before[ALL];
    const rig test = head_of_hair("bob", start);
    run(test, 5);
    memcpy(before, points_of(test), sizeof before);
    assert_ok(soot_teleport(test.world, test.effect, (soot_pose){.position = {100, 0, 0}}));
    run(test, 0.2);
    assert_between(largest_move(points_of(test), before, (v3){100, 0, 0}), 0, 0.001);

    assert_ok(soot_move(test.world, test.effect, (soot_pose){.position = {0, 0, 0}}));
    for (int step = 0; step < 30; step++) {
        soot_step(test.world);
        assert_unstretched(test, start);
    }
    soot_destroy(test.world);
}

TEST(a_full_hold_keeps_the_rest_pose_in_any_wind) {
    float moves[3];
    for (int i = 0; i < 3; i++) {
        soot_particle start[ALL];
        const rig test = head_of_hair("bob", start);
        set(test, "world.wind", "8 0 0");
        set(test, "h.hold", "%g", i / 2.0);
        run(test, 1);
        moves[i] = largest_move(points_of(test), start, v3_all(0));
        soot_destroy(test.world);
    }
    assert_between(moves[1], 0.01, 0.7 * moves[0]);
    assert_between(moves[2], 0, 1e-4);
}

TEST(the_frame_rate_does_not_change_the_swing) {
    static const int rates[] = {30, 60, 165};
    soot_particle start[ALL], first[ALL];
    for (int i = 0; i < COUNT_OF(rates); i++) {
        const rig test = head_of_hair("loose", start);
        assert_ok(soot_set_velocity(test.world, test.effect, (v3){0.1f, 0, 0}, (v3){0, 4, 0}));
        for (int frame = 0; frame < rates[i]; frame++) {
            run(test, 1.0 / rates[i]);
        }
        if (i == 0) {
            memcpy(first, points_of(test), sizeof first);
        }
        assert_between(largest_move(points_of(test), first, v3_all(0)), 0, 1e-6);
        soot_destroy(test.world);
    }
}

TEST(between_steps_the_roots_are_on_the_scalp_and_the_wisps_outside_the_skin) {
    soot_particle start[ALL];
    const rig test = head_of_hair("loose", start);
    set(test, "world.wind", "0 0 8");
    assert_ok(soot_set_velocity(test.world, test.effect, (v3){0, 0.05f, 0}, (v3){0, 6, 0}));
    run(test, 0.5);
    for (int frame = 0; frame < 24; frame++) {
        run(test, 1.0 / 240);
        const soot_hair_batch batch = frame_from(test, (v3){0, 0, 2}).hair[0];
        const v3 centre = {0, 0.05f * (float)info_of(test).time, 0};
        for (int i = 0; i < batch.wisp_count * batch.points; i++) {
            const v3 at = batch.wisps[i].position;
            assert_between(v3_length(v3_sub(at, centre)), SKULL - 1e-4,
                           i % batch.points == 0 ? SKULL + 1e-4 : 1);
            assert_between(v3_length(v3_sub(at, (v3){0, -0.34f, 0})), 0.13, 1);
        }

        float before = -INFINITY;
        for (const soot_hair_piece *piece = batch.pieces; piece < batch.pieces + batch.piece_count;
             piece++) {
            const soot_wisp_point *ends =
                batch.wisps + piece->wisp * batch.points + piece->first_point;
            assert_between(ends[0].position.z + ends[1].position.z, before - 1e-5, 1);
            before = ends[0].position.z + ends[1].position.z;
        }
    }
    soot_destroy(test.world);
}

enum {
    LINKS = 30
};

// With no stiffness and no friction, unless `keys` gives some.
static rig chain_of(const v3 *points, uint32_t strands, bool pinned_tips, const char *keys) {
    static const uint32_t counts[] = {LINKS + 1, LINKS + 1};
    char text[256];
    snprintf(text, sizeof text, "[hair h]\nhairs = 1\n%s", keys);
    const rig test = rig_with(NULL, text);
    const soot_strands_def def = {sizeof def, points, counts, strands, pinned_tips};
    assert_ok(soot_set_strands(test.world, test.effect, "h", &def));
    return test;
}

#define LIMP "stiffness = 0\nbending = 0\ncohesion = 0\n"

static double bessel_j0(double x) {
    double sum = 0, term = 1;
    for (int k = 1; k < 20; k++) {
        sum += term;
        term *= -x * x / (4 * k * k);
    }
    return sum;
}

TEST(a_hanging_chain_has_bernoullis_period) {
    // It starts in its slowest mode, a Bessel function. The links lengthen toward the tip.
    v3 points[LINKS + 1];
    for (int i = 0; i <= LINKS; i++) {
        const float down = (float)(i * (i + LINKS)) / (2 * LINKS * LINKS);
        points[i] = (v3){0.03f * (float)bessel_j0(2.404826 * sqrtf(1 - down)), -down, 0};
    }
    const rig test = chain_of(points, 1, false, LIMP "drag = 0");
    double crossings[16], before = 1;
    int count = 0;
    while (count < 9 && info_of(test).time < 12) {
        soot_step(test.world);
        const double now = points_of(test)[LINKS].position.x;
        if (now * before < 0) {
            crossings[count++] = info_of(test).time - now / (now - before) / 60;
        }
        before = now;
    }
    assert_int_equal(count, 9);
    print_message("period %.4f s\n", (crossings[8] - crossings[0]) / 4);
    assert_within_share((crossings[8] - crossings[0]) / 4, 4 * M_PI / 2.404826 * sqrt(1 / 9.81),
                        0.02);
    soot_destroy(test.world);
}

TEST(a_chain_with_both_ends_pinned_hangs_as_a_catenary) {
    // 1.2 m over a span of 1 m.
    v3 points[LINKS + 1];
    for (int i = 0; i <= LINKS; i++) {
        points[i] = (v3){(float)i / LINKS, -sqrtf(0.44f) * (float)mini(i, LINKS - i) / LINKS, 0};
    }
    const rig test = chain_of(points, 1, true, LIMP);
    run(test, 6);
    print_message("sag %.5f m\n", -points_of(test)[LINKS / 2].position.y);
    assert_within_share(-points_of(test)[LINKS / 2].position.y, 0.292344, 0.02);
    assert_near(points_of(test)[LINKS].position.x, 1, 1e-6);
    soot_destroy(test.world);
}

TEST(more_passes_make_it_no_stiffer) {
    v3 points[LINKS + 1];
    for (int i = 0; i <= LINKS; i++) {
        points[i] = (v3){0.2f * (float)i / LINKS, 0, 0};
    }
    double sags[2];
    for (int i = 0; i < 2; i++) {
        const rig test =
            chain_of(points, 1, false, i == 0 ? "substep_rate = 240" : "substep_rate = 480");
        run(test, 5);
        sags[i] = -points_of(test)[LINKS].position.y;
        soot_destroy(test.world);
    }
    print_message("a level strand sags by %.5f m, and by %.5f m with twice the passes\n", sags[0],
                  sags[1]);
    assert_between(sags[0], 0.005, 0.15);
    assert_within_share(sags[1], sags[0], 0.05);
}

TEST(locks_that_meet_do_not_swing_through_each_other) {
    // Two strands from one root, let go on opposite sides.
    v3 points[2 * (LINKS + 1)];
    for (int i = 0; i <= LINKS; i++) {
        points[i] = v3_scale((v3){0.1f, -0.3f, 0}, (float)i / LINKS);
        points[LINKS + 1 + i] = v3_scale((v3){-0.1f, -0.3f, 0}, (float)i / LINKS);
    }
    float overshoots[2] = {0};
    for (int i = 0; i < 2; i++) {
        const rig test = chain_of(points, 2, false, LIMP "drag = 0");
        set(test, "h.cohesion", "%d", 40 * i);
        for (int step = 0; step < 60; step++) {
            soot_step(test.world);
            overshoots[i] = maxf(overshoots[i], -points_of(test)[2 * LINKS / 3].position.x);
        }
        soot_destroy(test.world);
    }
    assert_between(overshoots[1], 0, 0.35 * overshoots[0]);
}

TEST(a_strand_rests_on_a_box_and_on_any_number_of_balls) {
    v3 points[LINKS + 1];
    for (int i = 0; i <= LINKS; i++) {
        points[i] = (v3){0.3f * (float)i / LINKS, 0, 0};
    }
    for (int balls = 0; balls <= 20; balls += 20) {
        const rig test = chain_of(points, 1, false, LIMP);
        for (int i = 0; i < balls; i++) {
            add_shape(test, SOOT_SPHERE, (v3){0, 0.1f, 0.1f}, v3_all(0), 0.01f);
        }
        add_shape(test, balls ? SOOT_SPHERE : SOOT_BOX, (v3){0.1f, -5.05f, 0}, v3_all(10), 5);
        run(test, 2);
        assert_between(points_of(test)[LINKS].position.y, -0.056, -0.04);
        soot_destroy(test.world);
    }
}

TEST(strands_that_cannot_be_used_are_refused) {
    const rig test = rig_with(NULL, "[hair h]\nfile = wig.hair");
    run(test, 0.1);
    assert_int_equal(layer_of(test, 0).alive, 0);

    v3 points[] = {{0, 0, 0}, {0, NAN, 0}, {0, -2, 0}, {1, 0, 0}};
    soot_strands_def def = {sizeof def, points, (uint32_t[]){3, 1}, 2, false};
    assert_int_equal(soot_set_strands(test.world, test.effect, "h", &def), SOOT_BAD_ARGUMENT);
    assert_contains(soot_last_error(test.world), "strand 0");
    points[1].y = -1;
    assert_int_equal(soot_set_strands(test.world, test.effect, "wig", &def), SOOT_NOT_FOUND);
    assert_ok(soot_set_strands(test.world, test.effect, "h", &def));
    run(test, 0.5);
    assert_int_equal(layer_of(test, 0).alive, 6);
    assert_near(points_of(test)[5].position.x, 1, 1e-6);

    def.strand_count = 65536;
    assert_int_equal(soot_set_strands(test.world, test.effect, "h", &def), SOOT_OVER_LIMIT);
    soot_destroy(test.world);
}

RUN_TESTS(CASE(hair_grows_from_the_scalp_and_clear_of_the_face),
          CASE(a_gale_streams_the_hair_without_stretching_it),
          CASE(a_fast_spin_does_not_stretch_it), CASE(it_comes_to_rest),
          CASE(a_teleport_does_not_whip_it_and_a_jump_does_not_stretch_it),
          CASE(a_full_hold_keeps_the_rest_pose_in_any_wind),
          CASE(the_frame_rate_does_not_change_the_swing),
          CASE(between_steps_the_roots_are_on_the_scalp_and_the_wisps_outside_the_skin),
          CASE(a_hanging_chain_has_bernoullis_period),
          CASE(a_chain_with_both_ends_pinned_hangs_as_a_catenary),
          CASE(more_passes_make_it_no_stiffer),
          CASE(locks_that_meet_do_not_swing_through_each_other),
          CASE(a_strand_rests_on_a_box_and_on_any_number_of_balls),
          CASE(strands_that_cannot_be_used_are_refused))
