// An input multiplies what it drives, for an asset or for one instance.
#include "support/worlds.h"

#define LAYERS                                                                                     \
    "[particles p]\nburst = 10\nlife = 50\ngravity = 0\nspeed = 2\nsize = 1\n[particles q]\nrate " \
    "= 60\nlife = 0.5\n"

static const char driven[] = "[input power]\ndrives = p.burst ^ 2, *.speed, p.size^-1\n[input "
                             "size]\ndrives = scale\n[input flow]\ndrives = q.rate\n" LAYERS;

static rig play_with(rig asset, const char *name, float value) {
    return play(asset, (soot_play_def){.inputs = &(soot_input){name, value}, .input_count = 1});
}

static void assert_first_layer(rig test, size_t wanted, double speed, double size) {
    size_t count;
    const soot_particle *all = particles_of(test, 0, &count);
    assert_int_equal(count, wanted);
    assert_within_share(all->velocity.y, speed, 1e-5);
    assert_within_share(all->size, size, 1e-5);
}

TEST(each_instance_has_its_own) {
    const rig asset = rig_asset(NULL, driven);
    const rig plain = play(asset, (soot_play_def){0}), strong = play_with(asset, "power", 3),
              large = play_with(asset, "Size", 4);
    run(asset, 1);
    assert_first_layer(plain, 10, 2, 1);
    assert_first_layer(strong, 90, 6, 1.0 / 3);
    assert_first_layer(large, 10, 8, 4);
    assert_int_equal(layer_of(asset, 0).alive, 110);

    // Edits reach them all, and an input that one has not set follows the asset's.
    set(asset, "p.size", "6");
    assert_ok(soot_set_input(asset.world, asset.effect, "power", 2));
    assert_first_layer(plain, 10, 2, 3);
    assert_first_layer(strong, 90, 6, 2);
    assert_first_layer(large, 10, 8, 12);

    // One that is given an asset of its own keeps its inputs, and its record forgets them.
    set(strong, "p.size", "9");
    assert_first_layer(strong, 90, 6, 3);
    assert_first_layer(play(asset, (soot_play_def){0}), 40, 4, 3);
    soot_destroy(asset.world);
}

TEST(it_is_the_same_as_writing_the_values) {
    const rig by_input = rig_with(NULL, driven), by_hand = rig_with(NULL, LAYERS);
    set(by_input, "power.value", "2");
    set(by_hand, "p.burst", "40");
    set(by_hand, "p.speed", "4");
    for (int i = 0; i < 2; i++) {
        assert_ok(soot_restart((i ? by_input : by_hand).world));
        run(i ? by_input : by_hand, 1);
    }
    assert_int_equal(soot_hash(by_input.world), soot_hash(by_hand.world));

    int index;
    soot_param param = {.size = sizeof param};
    assert_ok(soot_find_param(by_input.world, by_input.effect, "p.burst", &index));
    assert_ok(soot_get_param(by_input.world, by_input.effect, index, &param));
    assert_string_equal(param.value, "10");
    soot_destroy(by_input.world);
    soot_destroy(by_hand.world);
}

TEST(a_throttle_at_nothing_keeps_its_effect_and_takes_no_memory) {
    const rig asset =
        rig_asset(NULL, "[input flow]\ndrives = q.rate\n[particles q]\nrate = 60\nlife = 0.5\n");
    const rig engine = play_with(asset, "flow", 0);
    const size_t bytes = info_of(asset).bytes;
    run(asset, 2);
    assert_int_equal(layer_of(engine, 0).born, 0);
    assert_ok(soot_set_input(asset.world, engine.effect, "flow", 0.5f));
    run(asset, 2);
    assert_int_equal(layer_of(engine, 0).born, 60);
    assert_int_equal(info_of(asset).bytes, bytes);
    soot_destroy(asset.world);
}

TEST(mistakes_are_named) {
    static const char *const cases[][2] = {
        {"[input a]\ndrives = p.sped", ":3: unknown key 'sped'; did you mean 'speed'?"},
        {"[input a]\ndrives = p.texture", ":3: an input cannot drive 'p.texture'"},
        {"[input a]\ndrives = a.value", ":3: an input cannot drive 'a.value'"},
        {"[input a]\ndrives = p.rate^", ":3: the ^ after 'p.rate' needs a power"},
        {"[force f]\nlayers = p, pq", ":3: unknown layer 'pq'"},
    };
    const rig asset = rig_asset(NULL, "[input flow]\ndrives = p.burst^4\n" LAYERS);
    for (int i = 0; i < COUNT_OF(cases); i++) {
        char text[512];
        const int length = snprintf(text, sizeof text, "format = 1\n%s\n" LAYERS, cases[i][0]);
        assert_int_equal(add_text(asset.world, text, (size_t)length, &(soot_id){0}), SOOT_BAD_TEXT);
        assert_contains(soot_last_error(asset.world), cases[i][1]);
    }

    const rig test = play(asset, (soot_play_def){0});
    assert_int_equal(soot_set_input(test.world, test.effect, "flwo", 1), SOOT_NOT_FOUND);
    assert_contains(soot_last_error(test.world), "did you mean 'flow'");
    assert_int_equal(soot_set_input(test.world, test.effect, "flow", NAN), SOOT_BAD_ARGUMENT);
    assert_int_equal(soot_set_input(test.world, test.effect, "flow", 1000), SOOT_OVER_LIMIT);
    assert_ok(soot_restart(test.world));
    assert_first_layer(test, 10, 2, 1);
    soot_destroy(asset.world);
}

RUN_TESTS(CASE(each_instance_has_its_own), CASE(it_is_the_same_as_writing_the_values),
          CASE(a_throttle_at_nothing_keeps_its_effect_and_takes_no_memory),
          CASE(mistakes_are_named))
