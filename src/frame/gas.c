// What a host gets to draw a gas with.
#include "frame/frame.h"

soot_gas_volume frame_describe_gas(const frame_plan *plan, frame_gas *from) {
    const gas *source = &from->source->media->gas;
    const gas_params *params = gas_main_layer(source)->params;
    const gas_field *field = source->keeps_field ? &source->field : &from->field;
    if (!source->keeps_field) {
        gas_field_build(&from->field, source, &plan->world->step);
    }

    return (soot_gas_volume){
        .effect = from->source->id,
        .cells = field->state,
        .width = field->cells[0],
        .height = field->cells[1],
        .depth = field->cells[2],
        .low = field->box.low,
        .high = field->box.high,
        .time = source->time,
        .charge = v3_add(source->origin, gas_charge_position(params)),
        .shocks = source->shocks,
        .shock_count = source->shock_count,
        .shock_pressure = source->shock_pressure,
        .energy = params->energy,
        .density = params->density,
        .pressure = params->pressure,
        .gamma = params->gamma,
        .absorb = source->shared.absorb,
        .refraction = source->shared.refraction,
    };
}
