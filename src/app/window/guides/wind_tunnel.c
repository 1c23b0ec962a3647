#include "app/window/guides/wind_tunnel.h"

#include "app/editor/value_keys.h"
#include "app/editor/views/siblings.h"

#include <stdio.h>
#include <string.h>

#define INSTANT_RATE "10000" // Steps a second.

// The flake is held at 30 degrees to the wind. The puff feels only its buoyancy.
static const char specimens[] = "format = 1\n"
                                "[particles grain]\nburst = 1\ngravity = 0\nrotation = 30\n"
                                "diameter = 0.002\ndensity = 150\nlift = 0.8\n"
                                "[particles puff]\nburst = 1\ngravity = 0\ncooling = 0\n";

static void set_number(wind_tunnel *self, soot_id owner, const char *path, float number) {
    char value[SOOT_VALUE_MAX];
    value_format(&(param_row){.type = SOOT_NUMBER, .words = ""}, &number, value);
    soot_set(self->world, owner, path, value);
}

static void take_grain(wind_tunnel *self, const scene *from, int index) {
    for (int i = 0; sibling_number(from, index, "diameter") < 0 && from->params[i].place; i++) {
        index = param_starts_section(from, i) ? i : -1;
    }
    const float diameter = sibling_number(from, index, "diameter");
    if (diameter < 0) {
        snprintf(self->subject, sizeof self->subject, "a 2 mm flake of ash");
        return;
    }

    set_number(self, self->effect, "grain.diameter", diameter);
    set_number(self, self->effect, "grain.density", sibling_number(from, index, "density"));
    set_number(self, self->effect, "grain.lift", sibling_number(from, index, "lift"));
    snprintf(self->subject, sizeof self->subject, "%.*s, %.2g mm",
             mini(param_section_length(from, index), NAME_MAX_BYTES), from->params[index].path,
             1000 * (double)diameter);
}

bool wind_tunnel_load(wind_tunnel *self, const scene *from, int index) {
    wind_tunnel_free(self);
    const soot_effect_def def = {
        .size = sizeof def, .text = specimens, .length = strlen(specimens)};
    if (soot_create(NULL, &self->world) != SOOT_OK ||
        soot_add_effect(self->world, &def, &self->effect) != SOOT_OK) {
        wind_tunnel_free(self);
        return false;
    }

    const soot_world_info info = scene_info(from);
    char gravity[SOOT_VALUE_MAX];
    value_format(&(param_row){.type = SOOT_VECTOR, .words = ""}, &info.gravity, gravity);
    soot_set(self->world, SOOT_WORLD, "world.gravity", gravity);
    soot_set(self->world, SOOT_WORLD, "world.step_rate", INSTANT_RATE);
    self->air_kelvin = info.temperature;
    take_grain(self, from, index);
    return true;
}

void wind_tunnel_free(wind_tunnel *old) {
    soot_destroy(old->world);
    *old = (wind_tunnel){0};
}

static void keep_acceleration(void *acceleration, const soot_particle *particle) {
    *(v3 *)acceleration = v3_scale(particle->velocity, 1 / particle->age);
}

static v3 accelerate(wind_tunnel *self, int layer, float air_kelvin) {
    v3 acceleration = v3_all(0);
    set_number(self, SOOT_WORLD, "world.temperature", air_kelvin);
    soot_restart(self->world);
    soot_step(self->world);
    soot_each_particle(self->world, self->effect, layer, keep_acceleration, &acceleration);
    return acceleration;
}

forces wind_tunnel_measure(wind_tunnel *self, float wind_speed, float kelvin) {
    char wind[SOOT_VALUE_MAX];
    value_format(&(param_row){.type = SOOT_VECTOR, .words = ""},
                 &(v3){minf(wind_speed, 1e3f), 0, 0}, wind);
    soot_set(self->world, SOOT_WORLD, "world.wind", wind);
    set_number(self, self->effect, "puff.temperature", kelvin);

    const v3 grain = accelerate(self, 0, kelvin), puff = accelerate(self, 1, self->air_kelvin);
    return (forces){.drag = grain.x,
                    .lift = hypotf(grain.y, grain.z),
                    .buoyancy = copysignf(v3_length(puff), kelvin - self->air_kelvin)};
}
