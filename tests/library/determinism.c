// One state, whatever the frame rate, the order of tasks or the instruction set.
#include "base/random.h"
#include "support/worlds.h"

#include <fenv.h>

// It reaches every kernel.
static const char everything[] =
    "[particles sparks]\nrate = 3000..6000\nlife = 0.5..1.5\nposition = 0 1 0\nspread = 180\nspeed "
    "= 2..9\ndrag = 0.3\nfriction = 0.1\n"
    "[particles fire]\nburst = 301\nrepeat = 0.7\nshape = sphere\nradius = 0.3\nposition = 0 0.6 "
    "0\nlumps = 5\ngravity = 0\ndrag = 5..9\n"
    "turbulence = 1\ntemperature = 2000\nburn_time = 0.2\nburn_patchiness = 1\nradiation = "
    "900\nshelter = 1\nheat = 300\nsize = 0.1..0.3\n"
    "collision_radius = 0.5\nshading = smoke\n"
    "[particles ash]\nparent = fire\nwhen = contact\nburst = 1\nmax = 500\ndiameter = "
    "0.001..0.01\ndensity = 50\nlift = 1\nspin = -300..300\n"
    "on_contact = stick\n"
    "[particles flat]\nburst = 13\nrepeat = 0.3\nshape = disc\nradius = 0.2\nplanar = on\nfan = "
    "20\n"
    "spread = 30\nspeed = 5\nspeed_law = gaussian\nradial_speed = 1..2\n"
    "[particles steered]\nspace = local\nrate = 200\nrate_per_meter = 50\nshape = line\nspeed = "
    "3\nmax_speed = 2.5\nspeed_over_life = 0:1, 1:0.5\nfacing = fixed\n"
    "[particles wake]\nparent = steered\nrate_per_meter = 3\ninherit_size = on\ninherit_color = "
    "on\nlife = 0.2\n"
    "[force well]\nfalloff = 1.7\nstrength = 5\nkill_radius = 0.1\n[force whirl]\nkind = "
    "orbit\nfalloff = 1\nradius = 2\n[force twist]\nkind = vortex\n"
    "[hair hair]\nposition = 1 1 0\nstrands = 21\nhairs = 50\n"
    "[air]\ncell = 0.21\nextent = 3 3.5 2.7\nposition = 0 1.5 0\n";

static rig busy_world(soot_world_def def) {
    def.size = sizeof def;
    const rig test = rig_with(&def, everything);
    set(test, "world.wind", "1 0 0.3");
    set(test, "world.gust", "2");
    add_shape(test, SOOT_PLANE, v3_all(0), v3_all(0), 0);
    add_shape(test, SOOT_CAPSULE, (v3){1, 0.8f, 0}, v3_all(0.4f), 0.07f);
    const soot_id box = add_shape(test, SOOT_BOX, (v3){-1, 1, 0}, v3_all(0.6f), 0);
    assert_ok(soot_set_velocity(test.world, box, (v3){0.1f, 0, 0}, (v3){1, 2, 0}));
    assert_ok(soot_set_velocity(test.world, test.effect, (v3){0.1f, 0, 0}, (v3){0, 0.3f, 0}));
    add_mesh_box(test, (v3){5, 5, 2}, 3);
    assert_ok(soot_restart(test.world));
    return test;
}

static uint64_t finish(rig test) {
    const uint64_t hash = soot_hash(test.world);
    soot_destroy(test.world);
    return hash;
}

static uint64_t hash_after(soot_world_def def, double seconds) {
    const rig test = busy_world(def);
    run(test, seconds);
    return finish(test);
}

TEST(frames_may_come_at_any_rate) {
    static const int rates[] = {24, 60, 144, 1000, 0};
    uint64_t expected = 0;
    for (int r = 0; r < COUNT_OF(rates); r++) {
        const rig test =
            rig_layer("rate = 700\nlife = 1..3\nspread = 40\nspeed = 5\ndrag = 1\nturbulence = 1");
        set(test, "world.gust", "2");
        add_shape(test, SOOT_PLANE, v3_all(0), v3_all(0), 0);
        for (int frame = 0; frame < 10 * rates[r]; frame++) {
            run(test, 1.0 / rates[r]);
        }
        for (uint32_t frame = 0; rates[r] == 0 && info_of(test).time < 10; frame++) {
            run(test, fmin(0.2 * random_unit(1, frame), 10 - info_of(test).time));
        }
        assert_int_equal(info_of(test).steps, 600);
        assert_int_equal(layer_of(test, 0).born, 7000);
        const uint64_t hash = finish(test);
        expected = r == 0 ? hash : expected;
        assert_int_equal(hash, expected);
    }
}

TEST(every_instruction_set_agrees) {
    const uint64_t expected = hash_after((soot_world_def){.simd = SOOT_SIMD_SCALAR}, 2);
    for (soot_simd simd = SOOT_SIMD_SSE2; simd <= SOOT_SIMD_AVX512; simd++) {
        soot_world *probe;
        if (soot_create(&(soot_world_def){.size = sizeof(soot_world_def), .simd = simd}, &probe) ==
            SOOT_OK) {
            soot_destroy(probe);
            assert_int_equal(hash_after((soot_world_def){.simd = simd}, 2), expected);
        }
    }
}

TEST(tasks_may_run_in_any_order) {
    assert_int_equal(hash_after((soot_world_def){.run_tasks = run_backward}, 2),
                     hash_after((soot_world_def){0}, 2));
}

static void hash_particle(void *hash, const soot_particle *particle) {
    *(uint64_t *)hash = hash_memory(*(uint64_t *)hash, particle, sizeof *particle);
}

static uint64_t hash_of_layers_among(int other_effects) {
    static const char other[] = "format = 1\n[particles p]\nrate = 50\n";
    const rig test = busy_world((soot_world_def){0});
    for (int i = 0; i < other_effects; i++) {
        assert_ok(add_text(test.world, other, strlen(other), &(soot_id){0}));
    }
    run(test, 1.5);

    uint64_t hash = 0;
    for (int layer = 0; layer < 4; layer++) {
        assert_true(layer_of(test, layer).alive > 0);
        assert_ok(soot_each_particle(test.world, test.effect, layer, hash_particle, &hash));
    }
    soot_destroy(test.world);
    return hash;
}

// Among many effects, small layers are moved in an earlier task than large ones.
TEST(an_effect_runs_the_same_in_a_crowd) {
    assert_int_equal(hash_of_layers_among(100), hash_of_layers_among(0));
}

TEST(drawing_and_restarting_leave_no_trace) {
    const rig test = busy_world((soot_world_def){0});
    for (int frame = 0; frame < 20; frame++) {
        run(test, 0.05);
        frame_from(test, (v3){0, 1, 5});
    }
    assert_int_equal(finish(test), hash_after((soot_world_def){0}, 1));

    const rig again = rig_with(NULL, everything), once = rig_with(NULL, everything);
    run(again, 0.7);
    assert_ok(soot_restart(again.world));
    run(again, 1);
    run(once, 1);
    assert_int_equal(finish(again), finish(once));
}

TEST(the_hosts_rounding_mode_does_not_matter) {
    const uint64_t expected = hash_after((soot_world_def){0}, 0);
    fesetround(FE_UPWARD);
    const uint64_t found = hash_after((soot_world_def){0}, 0);
    assert_int_equal(fegetround(), FE_UPWARD);
    fesetround(FE_TONEAREST);
    assert_int_equal(found, expected);
}

TEST(another_seed_gives_another_run) {
    const rig test = busy_world((soot_world_def){0});
    set(test, "world.seed", "2");
    run(test, 0.1);
    assert_int_not_equal(finish(test), hash_after((soot_world_def){0}, 0.1));
}

TEST(a_capped_clock_falls_behind) {
    const rig test = rig_layer("rate = 1");
    assert_ok(soot_advance(test.world, 100, 4));
    assert_int_equal(info_of(test).steps, 4);
    assert_near(info_of(test).time, 4.0 / 60, 1e-9);
    soot_destroy(test.world);
}

RUN_TESTS(CASE(frames_may_come_at_any_rate), CASE(every_instruction_set_agrees),
          CASE(tasks_may_run_in_any_order), CASE(an_effect_runs_the_same_in_a_crowd),
          CASE(drawing_and_restarting_leave_no_trace),
          CASE(the_hosts_rounding_mode_does_not_matter), CASE(another_seed_gives_another_run),
          CASE(a_capped_clock_falls_behind))
