// Placements that loop, repeat, are styled, and carry the camera.
#include "scene/warnings.h"
#include "support/scenes.h"

static player open_with(const char *layer, const char *rest) {
    scratch_file("e.soot", "format = 1\n[particles p]\ngravity = 0\n%s\n", layer);
    return open_scene(scratch_file("e.scene", "format = 1\n[place e]\neffect = e.soot\n%s\n", rest),
                      NULL);
}

TEST(a_looping_paths_return_is_a_teleport) {
    player opened = open_with("rate = 600\nlife = 5\ninherit_velocity = 0.2\nribbon = on",
                              "position_keys = 0: 0 0 0, 1: 8 0 0\nloop = on");
    run(rig_of(&opened), 1.5);
    size_t count;
    const soot_particle *all = particles_of(rig_of(&opened), 0, &count);
    for (size_t i = 0; i < count; i++) {
        assert_between(all[i].velocity.x, 0, 1.61);
    }
    const soot_frame frame = frame_from(rig_of(&opened), (v3){0, 0, 30});
    for (size_t i = 0; i < frame.sprite_count; i++) {
        const soot_rib *pair = &frame.ribs[(size_t)frame.details[i].rib];
        assert_between(v3_length(v3_sub(pair[1].position, pair[0].position)), 0, 0.15);
    }
    player_close(&opened);
}

TEST(a_placement_has_inputs_a_target_and_the_scenes_forces) {
    player opened =
        open_with("burst = 1\nlife = 9\nform = beam\n[input count]\ndrives = p.burst",
                  "inputs = count 3\ntarget = fan\n[force fan]\nkind = push\nstrength = "
                  "2\nposition = 0 9 0\nrotation = 0 0 -90");
    run(rig_of(&opened), 1);
    size_t count;
    const soot_particle *all = particles_of(rig_of(&opened), 0, &count);
    assert_int_equal(count, 3);
    assert_near(all->position.x, 1, 1e-4);
    const soot_frame frame = frame_from(rig_of(&opened), (v3){0, 0, 30});
    assert_near(frame.ribs[frame.rib_count - 1].position.y, 9, 1e-4);

    error problem;
    assert_false(scene_set(opened.scene, "e.inputs", "cuont 2", &problem));
    assert_contains(problem.text, "did you mean 'count'");
    player_close(&opened);
}

TEST(copies_start_in_turn_and_again) {
    player opened = open_with("burst = 1\nlife = 99", "count = 100\nstagger = 2\nrepeat = 2");
    for (int second = 1; second <= 5; second++) {
        run(rig_of(&opened), 1);
        assert_near(info_of(rig_of(&opened)).particles, 50 * second, 3);
    }
    player_close(&opened);
}

TEST(a_placement_has_a_scale_a_time_scale_and_a_tint) {
    player opened = open_with("burst = 1\nlife = 9\nspeed = 1\nsize = 0.5",
                              "scale = 3\ntime_scale = 0.5\ntint = #0000ff");
    run(rig_of(&opened), 2);
    const soot_sprite sprite = frame_from(rig_of(&opened), (v3){0, 0, 30}).sprites[0];
    assert_near(sprite.position.y, 3, 1e-3);
    assert_near(sprite.size, 1.5, 1e-6);
    assert_memory_equal(sprite.color, ((uint16_t[]){0, 0, 65535, 65535}), sizeof sprite.color);
    player_close(&opened);
}

TEST(an_edit_that_all_copies_cannot_afford_is_refused_and_memory_comes_back) {
    player opened = open_with("rate = 10\nlife = 9", "count = 200");
    run(rig_of(&opened), 1);
    const size_t before = info_of(rig_of(&opened)).bytes;
    error problem;
    assert_false(scene_set(opened.scene, "p.max", "170000", &problem));
    assert_contains(problem.text, "past the limit of 1536 MiB");
    assert_between(info_of(rig_of(&opened)).bytes, 0, 2.0 * (double)before);
    assert_near(info_of(rig_of(&opened)).particles, 2000, 200);
    player_close(&opened);
}

TEST(a_framed_camera_on_a_mover_sees_what_it_sees_at_rest) {
    const image *pictures[2];
    for (int moves = 0; moves < 2; moves++) {
        player opened =
            open_with("rate = 300\nlife = 1\nspeed = 2\nspread = 30\nsize = 0.3\ninherit_velocity "
                      "= 1\ncolor = #ff0000",
                      moves ? "velocity = 40 0 0\n[camera]\non = e" : "[camera]\non = e");
        run(rig_of(&opened), 3);
        pictures[moves] = take_picture(&opened, 64, 64, QUALITY_HIGH);
        player_close(&opened);
    }
    int red = 0;
    for (int i = 0; i < 64 * 64; i++) {
        red += pictures[1]->pixels[4 * i] > 200 && pictures[1]->pixels[4 * i + 1] < 120;
    }
    assert_true(red > 100);
    assert_between(mean_difference(pictures[0], pictures[1]), 0, 1.5);
}

static void append_line(void *all, const char *line) {
    snprintf((char *)all + strlen(all), 1024 - strlen(all), "%s\n", line);
}

TEST(a_trigger_that_nothing_fires_is_named_with_the_nearest) {
    player opened = open_with("burst = 1\ntrigger = frie", "[trigger fire]\ntime = 1");
    char said[1024] = "";
    scene_each_warning(opened.scene, append_line, said);
    assert_contains(said, "e.soot:5: warning: p.trigger waits for ever");
    assert_contains(said, "did you mean 'fire'");
    assert_contains(said, "e.scene:4: warning: no trigger or until waits for this one");
    player_close(&opened);
}

RUN_TESTS(CASE(a_looping_paths_return_is_a_teleport),
          CASE(a_placement_has_inputs_a_target_and_the_scenes_forces),
          CASE(copies_start_in_turn_and_again),
          CASE(a_placement_has_a_scale_a_time_scale_and_a_tint),
          CASE(an_edit_that_all_copies_cannot_afford_is_refused_and_memory_comes_back),
          CASE(a_framed_camera_on_a_mover_sees_what_it_sees_at_rest),
          CASE(a_trigger_that_nothing_fires_is_named_with_the_nearest))
