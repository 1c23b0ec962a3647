// Burning and cooling; the buoyancy of hot puffs; and the drag, lift and cooling of solid grains.
#include "sim/particles/block.h"

#define IGNITION_RATE 11.0f            // 1/s: how fast burning reaches its temperature.
#define STEFAN_BOLTZMANN 5.670374e-8f  // W/(m2 K4)
#define AIR_DENSITY_KELVIN 352.98f     // Density x temperature at sea level, in kg K/m3.
#define FREE_PATH_PER_KELVIN 2.25e-10f // m/K: 66 nm at room temperature.
#define PRANDTL 0.71f
#define PRANDTL_CUBE_ROOT 0.892f
#define AIR_HEAT_CAPACITY 1005.0f // J/(kg K)

// T^4 - Tair^4, over T - Tair: this makes radiation one more rate of relaxing toward the air.
WIDE wfloat radiation_factor(wfloat temperature, wfloat air) {
    return (temperature * temperature + air * air) * (temperature + air);
}

// Sutherland's law, in Pa s.
WIDE wfloat air_viscosity(wfloat temperature) {
    return 1.458e-6f * temperature * w_sqrt(temperature) / (temperature + 110.4f);
}

// Across the flow, in a plane that each flake keeps. Its sign follows the angle of attack.
WIDE w3 lift_direction(const layer *from, wint id, w3 flow) {
    const wfloat heading = w_random_unit(from->keys[FOR_FLUTTER], id);
    const w3 hinge = {w_sin_turns(heading), w_all(0.2f), w_sin_turns(heading + 0.25f)};
    return w3_unit(w3_cross(flow, hinge));
}

// Adds a grain's forces, and returns the rate at which it cools.
WIDE wfloat apply_grain(const particle_block *block, int i, particle_forces *forces,
                        wfloat temperature) {
    const layer *from = block->target;
    const particle_params *params = from->params;
    float *const *column = from->particles->column;
    const wint id = wi_load(from->particles->id + i);
    const wfloat diameter = w_draw(params->diameter, from->keys[FOR_DIAMETER], id);
    const w3 flow = w3_sub(forces->air_velocity, w3_load(column + VELOCITY, i));

    // A scaled instance has the grains of the original, and only their paths are larger.
    const wfloat speed = w3_length(flow) * (1 / block->step->scale);

    // The air's properties are taken a third of the way from the grain's temperature to its own.
    const wfloat reference = (2.0f * temperature + forces->air_temperature) * (1.0f / 3);
    const wfloat viscosity = air_viscosity(reference);
    const wfloat air_density = AIR_DENSITY_KELVIN / forces->air_temperature;
    const wfloat reynolds = w_max(air_density * speed * diameter / viscosity, w_all(1e-12f));
    const wfloat knudsen = FREE_PATH_PER_KELVIN * reference / diameter;
    const wfloat inertia = params->density * diameter * diameter;

    // Stokes's drag, with Schiller and Naumann's correction up to Newton's constant 0.44. Dividing
    // by 1 + c Kn is Gyarmathy's interpolation toward a gas of separate molecules.
    const wfloat over_stokes =
        w_max(1.0f + 0.15f * w_exp(0.687f * w_log(reynolds)), reynolds * (0.44f / 24));
    forces->drag += 18.0f * viscosity * over_stokes / (inertia * (1.0f + 3.31f * knudsen));
    forces->acceleration =
        w3_add_scaled(forces->acceleration, w3_all(v3_scale(block->step->gravity, params->gravity)),
                      -air_density / params->density);

    if (params->lift > 0) {
        // A flat plate at angle a: lift goes as sin 2a, and drag as 1 - cos 2a.
        const wfloat life = w_load(column[LIFE] + i);
        const wfloat attack =
            w_angle(from, &block->spin_curve, id, w_load(column[AGE] + i) / life, life);
        const wfloat rate = params->lift * 0.75f * air_density * speed * diameter / inertia;
        forces->drag += rate * (1.0f - w_sin_turns(2.0f * attack + 0.25f));

        // Lift only turns the velocity. The limit keeps a light flake from turning past its aim.
        const wfloat limit = 0.7f * w_max(forces->drag, w_all(1 / block->step->length));
        const wfloat turning = w_min(rate, limit) * w_sin_turns(2.0f * attack);
        forces->acceleration = w3_add_scaled(forces->acceleration, lift_direction(from, id, flow),
                                             turning * speed * block->step->scale);
    }

    // Ranz and Marshall's heat transfer, with the same interpolation.
    const wfloat conductivity = viscosity * (AIR_HEAT_CAPACITY / PRANDTL);
    const wfloat nusselt =
        (2.0f + 0.6f * PRANDTL_CUBE_ROOT * w_sqrt(reynolds)) / (1.0f + 3.18f * knudsen);
    const wfloat radiated = params->emissivity * STEFAN_BOLTZMANN * diameter *
                            radiation_factor(temperature, forces->air_temperature);
    return 6.0f * (conductivity * nusselt + radiated) / (inertia * params->heat_capacity);
}

void KERNEL(apply_heat)(particle_block *block) {
    const particle_params *params = block->target->params;
    const step_context *step = block->step;
    float *const *column = block->target->particles->column;
    const bool grains = params_are_grains(params);
    const bool in_gas = block->flow.gas != NULL;
    const float radiation = params->radiation / (1500.0f * 1500 * 1500 * 1500);

    particle_forces *forces = block->forces;
    for (int i = block->begin; i < block->end; i += LANES, forces++) {
        const wfloat age = w_load(column[AGE] + i);
        const wfloat before = w_load(column[TEMPERATURE] + i);
        const wfloat air = forces->air_temperature;
        wfloat rate = grains ? apply_grain(block, i, forces, before)
                             : params->cooling + radiation * radiation_factor(before, air);

        // A blast's thin, hot gas is clear: it heats a puff, which still radiates to the cold
        // world.
        wfloat settled = air;
        if (in_gas && !grains) {
            const wfloat world = w_all(step->temperature);
            const wfloat radiating = radiation * radiation_factor(before, world);
            rate = params->cooling + radiating;
            settled = w_lerp(air, world, radiating / (rate + 1e-20f));
        }
        if (column[EXPOSURE]) {
            rate *= w_lerp(w_all(1), w_load(column[EXPOSURE] + i), w_all(params->shelter));
        }

        // A particle may burn for the first part of the step and cool for the rest.
        wfloat time = w_time_alive(age, step->length);
        wfloat after = before;
        if (column[BURN_TIME]) {
            const wfloat left = w_load(column[BURN_TIME] + i) - w_max(age, w_zero());
            const wfloat burning = w_min(w_max(left, w_zero()), time);
            const wfloat flame = params->burn_temperature * w_load(column[BURN_WARMTH] + i);
            after = w_lerp(flame, after, w_exp(-IGNITION_RATE * burning));
            time -= burning;
        }
        after = w_lerp(settled, after, w_exp(-rate * time));
        w_store(column[PREVIOUS_TEMPERATURE] + i, before);
        w_store(column[TEMPERATURE] + i, after);

        if (!grains) {
            const wfloat excess = (0.5f * (before + after) - air) / air;
            forces->acceleration = w3_add_scaled(forces->acceleration, w3_all(step->gravity),
                                                 -params->buoyancy * excess);
        }
    }
}
