// The outlines of quads, rings, ribbons and beams, as a frame's ribs give them.
#include "support/worlds.h"

#define ONE "burst = 1\nlife = 9\ngravity = 0\nsize = 2\n"

static const v3 far_eye = {0, 0, 1e4f};

static v3 edge_of(const soot_rib *rib, bool is_top) {
    return v3_add_scaled(rib->position, rib->side, is_top ? 1 : rib->from);
}

static bounds outline_of(const soot_frame *frame) {
    bounds box = bounds_empty();
    for (size_t i = 0; i < 2 * frame->rib_count; i++) {
        box = bounds_including(box, edge_of(&frame->ribs[i / 2], i % 2));
    }
    return box;
}

TEST(outlines_from_known_angles) {
    static const struct {
        const char *keys;
        v3 eye;
        bounds box;
    } cases[] = {
        {"aspect = 3", {0, 0, 1e4f}, {{-3, -1, 0}, {3, 1, 0}}},
        {"aspect = 3", {1e4f, 0, 0}, {{0, -1, -3}, {0, 1, 3}}},
        {"aspect = 3\nrotation = 90", {0, 0, 1e4f}, {{-1, -3, 0}, {1, 3, 0}}},
        {"pivot = 0.5 -0.5 0", {0, 0, 1e4f}, {{-2, 0, 0}, {0, 2, 0}}},
        {"facing = fixed\naspect = 3", {5, 5, 5}, {{-3, 0, -1}, {3, 0, 1}}},
        {"facing = fixed\naxis = 0 0 2\naspect = 3", {9, 1, 1}, {{-3, -1, 0}, {3, 1, 0}}},
        {"facing = axis\naspect = 0.5", {1e4f, 1e4f, 0}, {{0, -1, -0.5f}, {0, 1, 0.5f}}},
        {"facing = velocity\naspect = 0.5\ndirection = 1 0 0\nspeed = 5",
         {0, 0, 1e4f},
         {{-1, -0.5f, 0}, {1, 0.5f, 0}}},
        {"form = ring\nfacing = fixed", {0, 9, 9}, {{-1, 0, -1}, {1, 0, 1}}},
        {"form = ring\narc = 180\nband = 1", {0, 0, 9}, {{-1, 0, 0}, {1, 1, 0}}},
        {"form = cylinder\naspect = 0.5\nflare = 3\npivot = 0 -0.5 0",
         {0, 3, 9},
         {{-1.5f, 0, -1.5f}, {1.5f, 2, 1.5f}}},
        {"form = beam\ntarget = 7 0 0", {0, 0, 1e4f}, {{0, -1, 0}, {7, 1, 0}}},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        const rig test = rig_layer(ONE "%s", cases[i].keys);
        const soot_frame frame = frame_from(test, cases[i].eye);
        const bounds found = outline_of(&frame);
        assert_near(v3_length(v3_sub(found.low, cases[i].box.low)) +
                        v3_length(v3_sub(found.high, cases[i].box.high)),
                    0, 0.02);

        bounds told;
        assert_ok(soot_get_bounds(test.world, test.effect, &told.low, &told.high));
        assert_memory_equal(&told, (bounds[]){bounds_union(told, found)}, sizeof told);
        soot_destroy(test.world);
    }
}

// A convex body's mean shadow is a quarter of its surface, so a sheet's is half of one side.
TEST(tumbling_quads_face_every_way_alike) {
    const rig test = rig_layer("burst = 4000\nlife = 9\ngravity = 0\nsize = 1\ntumble = 200..400");
    run(test, 1);
    const soot_frame frame = frame_from(test, far_eye);
    v3 shadows = v3_all(0);
    for (const soot_rib *left = frame.ribs; left < frame.ribs + frame.rib_count; left += 2) {
        const v3 area = v3_cross(v3_sub(left[1].position, left->position), v3_scale(left->side, 2));
        assert_near(v3_length(area), 1, 1e-4);
        shadows = v3_add(shadows, v3_max(area, v3_scale(area, -1)));
    }
    for (int axis = 0; axis < 3; axis++) {
        assert_near(v3_axis(shadows, axis) / 4000, 0.5, 0.015);
    }
    soot_destroy(test.world);
}

TEST(a_mark_lies_on_what_was_hit_and_turns_with_that) {
    const rig test = rig_layer("burst = 1\nvisible = off\ngravity = 0\nposition = 3 0.2 "
                               "0\ndirection = -1 0 0\nspeed = 50\non_contact = die\n"
                               "[particles mark]\nparent = p\nwhen = contact\nfollow_parent = "
                               "on\nburst = 1\nlife = 9\nfacing = fixed\non_contact = stick");
    const soot_id box = add_shape(test, SOOT_BOX, v3_all(0), v3_all(2), 0);
    run(test, 0.5);
    assert_ok(soot_set_velocity(test.world, box, v3_all(0), (v3){0, PI / 2, 0}));
    for (int turn = 0; turn < 2; turn++) {
        const soot_frame frame = frame_from(test, (v3){9, 1, -9});
        const bounds found = outline_of(&frame);
        assert_int_equal(frame.rib_count, 2);
        assert_near(turn ? -found.low.z : found.low.x, 1, 2e-3);
        assert_near(turn ? -found.high.z : found.high.x, 1, 2e-3);
        assert_near(found.high.y, 0.25, 2e-3);
        run(test, 1);
    }
    soot_destroy(test.world);
}

static bool is_in_triangle(v3 point, v3 a, v3 b, v3 c) {
    const float first = v3_cross(v3_sub(b, a), v3_sub(point, a)).z,
                second = v3_cross(v3_sub(c, b), v3_sub(point, b)).z,
                third = v3_cross(v3_sub(a, c), v3_sub(point, c)).z;
    return fabsf(first + second + third) > 1e-9f && (minf(minf(first, second), third) >= -1e-7f ||
                                                     maxf(maxf(first, second), third) <= 1e-7f);
}

// As seen along z.
static bool is_covered(const soot_frame *frame, v3 point) {
    bool found = false;
    for (size_t i = 0; !found && i < frame->sprite_count; i++) {
        const soot_rib *pair = &frame->ribs[(size_t)frame->details[i].rib];
        found = is_in_triangle(point, edge_of(pair, false), edge_of(pair + 1, false),
                               edge_of(pair, true)) ||
                is_in_triangle(point, edge_of(pair + 1, false), edge_of(pair + 1, true),
                               edge_of(pair, true));
    }
    return found;
}

TEST(a_zigzag_has_no_gap_and_no_spike) {
    static const char *const lives[] = {"5", "1..2"};
    for (int i = 0; i < COUNT_OF(lives); i++) {
        const rig test = rig_layer("rate = 12\nlife = %s\nspeed = 2\ngravity = 0\nshape = "
                                   "sphere\nradius = 0.3\nsize = 0.05\nribbon = on",
                                   lives[i]);
        run(test, 3);
        size_t count;
        const soot_particle *all = particles_of(test, 0, &count);
        const soot_frame frame = frame_from(test, far_eye);
        for (size_t point = 1; point + 2 < count; point++) {
            for (int step = 0; step < 80; step++) {
                const int along = step / 8;
                const v3 around = {0.016f * cos_turns((float)step / 8),
                                   0.016f * sin_turns((float)step / 8), 0};
                assert_true(is_covered(
                    &frame,
                    v3_add(v3_lerp(all[point].position, all[point + 1].position, (float)along / 10),
                           around)));
            }
        }
        for (size_t rib = 0; rib < frame.rib_count; rib++) {
            assert_between(v3_length(frame.ribs[rib].side), 0.0249, 0.029);
        }
        soot_destroy(test.world);
    }
}

TEST(a_blades_trail_has_its_edges_on_two_circles) {
    const rig test = rig_layer(
        "rate = 600\ngravity = 0\nposition = 0 1.5 0\nsize = 1\nfacing = axis\nribbon = on");
    assert_ok(soot_set_velocity(test.world, test.effect, v3_all(0), (v3){0, 0, 20}));
    run(test, 0.2);
    const soot_frame frame = frame_from(test, (v3){3, 4, 9});
    assert_near(frame.sprite_count, 119, 1);
    for (size_t i = 0; i < frame.rib_count; i++) {
        assert_near(v3_length(edge_of(&frame.ribs[i], false)), 1, 1e-4);
        assert_near(v3_length(edge_of(&frame.ribs[i], true)), 2, 1e-4);
        assert_true(i == 0 || frame.ribs[i].along < frame.ribs[i - 1].along);
    }
    soot_destroy(test.world);
}

TEST(a_beam_reaches_its_aim_and_strikes_anew) {
    const rig test = rig_layer("burst = 1\nlife = 9\ngravity = 0\nform = beam\njitter = "
                               "0.2\njitter_rate = 2\nbranches = 5");
    assert_ok(soot_aim(test.world, test.effect, (v3){10, 0, 0}));
    v3 middles[3];
    for (int i = 0; i < 3; i++, run(test, 0.3)) {
        const soot_frame frame = frame_from(test, far_eye);
        size_t end = 0;
        while (frame.ribs[end].along < 1) {
            end++;
        }
        assert_int_equal(frame.rib_count - frame.sprite_count, 6);
        assert_near(v3_length(frame.ribs[0].position) +
                        v3_length(v3_sub(frame.ribs[end].position, (v3){10, 0, 0})),
                    0, 1e-5);
        middles[i] = frame.ribs[end / 2].position;
        assert_between(v3_length(v3_sub(middles[i], (v3){5, 0, 0})), 0.01, 2);
    }
    assert_memory_equal(&middles[0], &middles[1], sizeof(v3));
    assert_memory_not_equal(&middles[1], &middles[2], sizeof(v3));
    soot_destroy(test.world);
}

TEST(more_than_can_be_drawn_is_refused) {
    const rig test = rig_layer("burst = 100000");
    assert_int_equal(soot_set(test.world, test.effect, "p.form", "beam"), SOOT_OVER_LIMIT);
    assert_contains(soot_last_error(test.world), "6400000 segments, past the limit");
    soot_destroy(test.world);
}

RUN_TESTS(CASE(more_than_can_be_drawn_is_refused), CASE(outlines_from_known_angles),
          CASE(tumbling_quads_face_every_way_alike),
          CASE(a_mark_lies_on_what_was_hit_and_turns_with_that),
          CASE(a_zigzag_has_no_gap_and_no_spike), CASE(a_blades_trail_has_its_edges_on_two_circles),
          CASE(a_beam_reaches_its_aim_and_strikes_anew))
