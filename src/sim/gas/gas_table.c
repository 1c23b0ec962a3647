// The parameters of [gas NAME].
#include "sim/gas/gas.h"

#define ROW_STRUCT gas_params

static const param_row rows[] = {
    ROW(energy, SOOT_NUMBER, "0", LIMITS(0, 1e24), SLIDER(0, 4e9), "J",
        "Heat released at the centre at time 0. A kilogram of TNT gives 4.184e6."),
    ROW(time_scale, SOOT_NUMBER, "1", LIMITS(0, 1e6), SLIDER(0, 0.03), "",
        "The gas's seconds in one of the scene's. It holds for all gas layers."),
    ROW(count, SOOT_INTEGER, "4096", LIMITS(1, MAX_GAS_PARTICLES), SLIDER(4000, 200000), "",
        "Particles. They start on the nearest lattice that fills the box evenly."),
    ROW(extent, SOOT_VECTOR, "10 10 10", LIMITS(0.001, 1e6), SLIDER(1, 60), "m",
        "The full size of the box of gas, along the world's axes."),
    ROW(position, SOOT_VECTOR, "0 0 0", LIMITS(-1e6, 1e6), SLIDER(-20, 20), "m",
        "The box's centre, from the effect's origin."),
    ROW(charge, SOOT_VECTOR, "0 0 0", LIMITS(-1e6, 1e6), SLIDER(-20, 20), "m",
        "Moves the release of energy away from the box's centre."),
    ROW(density, SOOT_NUMBER, "1.204", LIMITS(1e-6, 1e5), SLIDER(0.1, 5), "kg/m3",
        "Of the gas at rest."),
    ROW(pressure, SOOT_NUMBER, "101325", LIMITS(0, 1e15), SLIDER(0, 2e5), "Pa",
        "Of the gas at rest."),
    ROW(gamma, SOOT_NUMBER, "1.4", LIMITS(1.001, 5), SLIDER(1.1, 2), "",
        "The ratio of specific heats: 1.4 for air, and 1.6667 for a gas of single atoms."),
    ROW(molar_mass, SOOT_NUMBER, "0.02896", LIMITS(1e-4, 10), SLIDER(0.002, 0.15), "kg/mol",
        "Gives the temperature from the pressure and the density. It changes no motion."),
    ROW(gravity, SOOT_NUMBER, "0", LIMITS(-100, 100), SLIDER(0, 1), "",
        "The share of the world's gravity that pulls on the gas."),
    ROW_CHOICE(boundary, "wall", "open|wall|periodic",
               "The box around all gas layers opens on a vacuum, reflects, or wraps round."),
    ROW(absorb, SOOT_NUMBER, "0", LIMITS(0, 1e6), SLIDER(0, 10), "m",
        "Waves die away within this distance of that box's sides and top, as if they had left."),
    ROW(viscosity, SOOT_NUMBER, "1", LIMITS(0.1, 2), SLIDER(0.1, 2), "",
        "Artificial viscosity, which turns motion into heat in a shock. For all gas layers."),
    ROW(conduction, SOOT_NUMBER, "1", LIMITS(0, 2), SLIDER(0, 2), "",
        "Artificial conduction, which smooths jumps in temperature. For all gas layers."),
    ROW_OR_WORD(repeat, SOOT_NUMBER, "never", LIMITS(0.001, 1e6), SLIDER(1, 20), "s",
                "The interval, on the scene's clock, at which all the gas starts again."),
    ROW(refraction, SOOT_NUMBER, "1", LIMITS(0, 100), SLIDER(0, 3), "",
        "How strongly a shock front is drawn bending the view. For all gas layers."),
};

const param_table gas_table = {"gas", true, sizeof(gas_params), rows, COUNT_OF(rows), NULL};
