// The parameters of [world], [air] and [panel].
#include "base/memory.h"
#include "sim/params.h"

#define ROW_STRUCT world_params
static const param_row world_rows[] = {
    ROW(gravity, SOOT_VECTOR, "0 -9.81 0", LIMITS(-1e4, 1e4), SLIDER(-20, 20), "m/s2",
        "The acceleration of free fall. Hot things rise against it."),
    ROW(wind, SOOT_VECTOR, "0 0 0", LIMITS(-1e3, 1e3), SLIDER(-20, 20), "m/s",
        "The mean velocity of the air, the same everywhere."),
    ROW(gust, SOOT_NUMBER, "0", LIMITS(0, 1e3), SLIDER(0, 10), "m/s",
        "The amplitude of Perlin gusts added to the wind; a quarter of it acts vertically."),
    ROW(gust_frequency, SOOT_NUMBER, "0.4", LIMITS(0, 100), SLIDER(0, 3), "1/s",
        "How often the slowest gusts change."),
    ROW(gust_octaves, SOOT_INTEGER, "3", LIMITS(1, 12), SLIDER(1, 8), "",
        "Layers of gusts, each twice as fast as the one before."),
    ROW(gust_persistence, SOOT_NUMBER, "0.5", LIMITS(0, 1), SLIDER(0, 1), "",
        "The strength of each octave, as a share of the one before."),
    ROW(temperature, SOOT_NUMBER, "293.15", LIMITS(50, 2000), SLIDER(220, 400), "K",
        "The temperature of the surrounding air."),
    ROW(step_rate, SOOT_NUMBER, "60", LIMITS(MIN_STEP_RATE, 10000), SLIDER(15, 240), "1/s",
        "Simulation steps a second. It does not depend on the frame rate."),
    ROW(seed, SOOT_INTEGER, "1", LIMITS(0, 2147483647), SLIDER(0, 100), "",
        "Picks all the random numbers. The same seed gives the same run."),
};
#undef ROW_STRUCT

const param_table world_table = {
    "world", false, sizeof(world_params), world_rows, COUNT_OF(world_rows), NULL};

#define ROW_STRUCT air_params
static const param_row air_rows[] = {
    ROW(cell, SOOT_NUMBER, "0.25", LIMITS(0.001, 1000), SLIDER(0.07, 2), "m",
        "The side of a cell. Halving it costs eight times as much. Changing it stills the air."),
    ROW(extent, SOOT_VECTOR, "8 12 8", LIMITS(0.001, 1e5), SLIDER(1, 50), "m",
        "The grid's full size, along the world's axes. Its sides are open to the wind."),
    ROW(position, SOOT_VECTOR, "0 5.5 0", LIMITS(-1e5, 1e5), SLIDER(-20, 20), "m",
        "The grid's centre, from the effect's origin."),
    ROW(cooling, SOOT_NUMBER, "0.2", LIMITS(0, 1000), SLIDER(0, 3), "1/s",
        "How fast heated air loses its warmth."),
    ROW(max_temperature, SOOT_NUMBER, "1200", LIMITS(50, 5000), SLIDER(300, 2000), "K",
        "Air is heated no further than this, which limits its buoyancy."),
    ROW(expansion, SOOT_NUMBER, "1", LIMITS(0, 1), SLIDER(0, 1), "",
        "How much air swells as it is heated, as a share of an ideal gas's swelling."),
    ROW(swirl, SOOT_NUMBER, "0.3", LIMITS(0, 5), SLIDER(0, 1), "",
        "Vorticity confinement: gives back the spin that a coarse grid smooths away."),
    ROW(stir, SOOT_NUMBER, "0.3", LIMITS(0, 5), SLIDER(0, 1), "",
        "Random forces on hot air, as a share of gravity. They break up a smooth plume."),
    ROW(eddies, SOOT_NUMBER, "0.15", LIMITS(0, 2), SLIDER(0, 0.5), "",
        "Turbulence added to particles, as a share of the air's speed through the wind."),
    ROW(iterations, SOOT_INTEGER, "12", LIMITS(1, 1000), SLIDER(4, 60), "",
        "Pressure sweeps a step. More keep the air closer to incompressible."),
};

const param_table air_table = {"air", false, sizeof(air_params), air_rows, COUNT_OF(air_rows),
                               NULL};
#undef ROW_STRUCT

#define ROW_STRUCT panel_params
static const param_row panel_rows[] = {
    ROW_PLAIN(first, SOOT_TEXT, "none",
              "The effect's most telling parameters, as paths with commas between. An editor lists "
              "them first."),
};

const param_table panel_table = {
    "panel", false, sizeof(panel_params), panel_rows, COUNT_OF(panel_rows), NULL};
