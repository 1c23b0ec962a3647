// The air grid: incompressibility, expansion and walls.
#include "support/worlds.h"

#define CELL 0.2f
#define GRID "[air]\ncell = 0.2\nextent = 4.8 4.8 4.8\nposition = 0 0 0\n"
#define HEATER(watts) \
    "burst = 1\nlife = 100\ngravity = 0\nposition = 0.1 -0.5 0.1\nheat = " #watts "00\n"

static soot_air air_at(rig test, v3 point) {
    soot_air air = {.size = sizeof air};
    assert_ok(soot_get_air(test.world, test.effect, point, &air));
    return air;
}

static v3 cell_centre(int x, int y, int z) {
    return v3_scale((v3){(float)x + 0.5f, (float)y + 0.5f, (float)z + 0.5f}, CELL);
}

// The flow out through a cell's faces, in m/s; `gross` gets the sum of its parts' sizes.
static double outflow(rig test, v3 centre, double *gross) {
    double net = 0;
    for (int axis = 0; axis < 3; axis++) {
        const v3 half = v3_along(axis, CELL / 2);
        const double part = v3_axis(v3_sub(air_at(test, v3_add(centre, half)).velocity,
                                           air_at(test, v3_sub(centre, half)).velocity),
                                    axis);
        net += part;
        *gross += fabs(part);
    }
    return net;
}

TEST(projection_leaves_almost_no_divergence) {
    static const struct {
        int iterations;
        double share;
    } cases[] = {{12, 0.005}, {200, 0.0002}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        const rig test =
            rig_layer(HEATER(30000) GRID "expansion = 0\niterations = %d", cases[i].iterations);
        run(test, 2);
        double net = 0, gross = 0;
        for (int cell = 0; cell < 8000; cell++) {
            net += fabs(outflow(
                test, cell_centre(cell % 20 - 10, cell / 20 % 20 - 10, cell / 400 - 10), &gross));
        }
        print_message("%d sweeps leave %.2g of the stretching as divergence\n", cases[i].iterations,
                      net / gross);
        assert_true(air_at(test, (v3){0.1f, 0.3f, 0.1f}).velocity.y > 0.5f);
        assert_between(net / gross, 0, cases[i].share);
        soot_destroy(test.world);
    }
}

TEST(heated_air_swells_as_an_ideal_gas) {
    // At constant pressure, dV/dt = (gamma - 1) / gamma x power / pressure.
    const rig test = rig_layer(HEATER(10000) GRID "iterations = 60");
    set(test, "world.gravity", "0 0 0");
    run(test, 0.5);
    double swelling = 0;
    for (int cell = 0; cell < 512; cell++) {
        swelling += outflow(test, cell_centre(cell % 8 - 4, cell / 8 % 8 - 6, cell / 64 - 4),
                            &(double){0}) *
                    CELL * CELL;
    }
    assert_within_share(swelling, 0.4 / 1.4 * 10000 / 101325, 0.01);
    soot_destroy(test.world);
}

// The mean square of the wind's change in one step.
static double wind_roughness(const char *octaves, const char *persistence) {
    const rig test = rig_layer("rate = 0");
    set(test, "world.gust", "2");
    set(test, "world.gust_octaves", "%s", octaves);
    set(test, "world.gust_persistence", "%s", persistence);
    double sum = 0;
    soot_step(test.world);
    for (int step = 0; step < 6000; step++) {
        const v3 before = info_of(test).wind;
        soot_step(test.world);
        const v3 change = v3_sub(info_of(test).wind, before);
        sum += v3_dot(change, change);
    }
    soot_destroy(test.world);
    return sum / 6000;
}

TEST(octaves_make_gusts_rougher_by_their_persistence) {
    const double smooth = wind_roughness("1", "0.5");
    assert_near(wind_roughness("4", "0") / smooth, 1, 1e-4);
    assert_between(wind_roughness("4", "0.9") / wind_roughness("4", "0.3"), 2, 100);
}

TEST(unheated_air_is_the_wind) {
    const rig test = rig_layer(GRID);
    set(test, "world.wind", "3 0 -1");
    set(test, "world.gust", "2");
    run(test, 2);
    assert_near(v3_length(v3_sub(air_at(test, v3_all(0.3f)).velocity, info_of(test).wind)), 0,
                1e-3);
    soot_destroy(test.world);
}

static double warmest_at_x(rig test, float x) {
    double warmest = 0;
    for (int cell = 0; cell < 400; cell++) {
        const v3 centre = cell_centre(0, cell % 20 - 10, cell / 20 - 10);
        warmest = fmax(warmest, air_at(test, (v3){x, centre.y, centre.z}).temperature - 293.15);
    }
    return warmest;
}

TEST(a_closed_room_keeps_its_heat_until_the_door_opens) {
    const rig test = rig_layer(HEATER(30000) GRID "cooling = 0");
    soot_id door = 0;
    for (int wall = 0; wall < 6; wall++) {
        const v3 along = v3_along(2 - wall / 2, 1);
        door = add_shape(test, SOOT_BOX, v3_scale(along, wall % 2 ? 1 : -1),
                         v3_add_scaled(v3_all(2), along, -1.999f), 0);
    }
    run(test, 5);
    assert_between(warmest_at_x(test, 0.9f), 20, 1000);
    assert_near(warmest_at_x(test, 1.1f), 0, 0.01);
    assert_near(air_at(test, (v3){0.1f, 1.1f, 0.1f}).temperature, 293.15, 0.01);

    // Hot air leaves by the top of the doorway, and cold air enters by the bottom.
    assert_ok(soot_set_velocity(test.world, door, (v3){0, 0, 8}, v3_all(0)));
    run(test, 3);
    assert_between(warmest_at_x(test, 1.1f), 10, 1000);
    assert_true(air_at(test, (v3){1, 0.85f, 0}).velocity.x > 0.2f);
    assert_true(air_at(test, (v3){1, -0.7f, 0}).velocity.x < -0.05f);
    soot_destroy(test.world);
}

TEST(wind_does_not_blow_through_a_mesh) {
    const rig test = rig_layer(GRID);
    set(test, "world.wind", "5 0 0");
    add_mesh_box(test, v3_all(2), 1);
    run(test, 2);
    assert_between(v3_length(air_at(test, v3_all(0)).velocity), 0, 0.1);
    assert_between(air_at(test, (v3){0, 1.6f, 0}).velocity.x, 4, 9);
    soot_destroy(test.world);
}

RUN_TESTS(CASE(projection_leaves_almost_no_divergence), CASE(heated_air_swells_as_an_ideal_gas),
          CASE(octaves_make_gusts_rougher_by_their_persistence), CASE(unheated_air_is_the_wind),
          CASE(a_closed_room_keeps_its_heat_until_the_door_opens),
          CASE(wind_does_not_blow_through_a_mesh))
