// Readings of the smoke at a place.
#include "scene/scene.h"

// Jin's rule: a sign that reflects light can be seen through an optical depth of about 3.
#define VISIBLE_DEPTH 3.0f

// The layer starts where one could see no further than 10 m.
#define LAYER_EXTINCTION (VISIBLE_DEPTH / 10)

enum {
    HEIGHT_SAMPLES = 10
};

static float extinction_at(const scene *from, v3 point) {
    float extinction = 0;
    soot_get_smoke(from->world, point, &extinction);
    return extinction;
}

static float layer_height(const scene *from, const probe_params *probe) {
    const float spacing = (probe->heights.high - probe->heights.low) / HEIGHT_SAMPLES;
    float below = 0;
    for (int i = 0; i <= HEIGHT_SAMPLES; i++) {
        const float height = probe->heights.low + spacing * (float)i;
        const float here = extinction_at(from, (v3){probe->position.x, height, probe->position.z});
        if (here > LAYER_EXTINCTION) {
            return i == 0 ? height : height - spacing * (here - LAYER_EXTINCTION) / (here - below);
        }
        below = here;
    }
    return probe->heights.high;
}

bool scene_read_probe(const scene *from, int index, probe_reading *reading) {
    for (const section *each = from->doc.sections; each < from->doc.sections + from->doc.count;
         each++) {
        if (each->table == &probe_table && index-- == 0) {
            const probe_params *probe = each->values;
            const float extinction =
                maxf(extinction_at(from, probe->position), VISIBLE_DEPTH / MAX_VISIBILITY);
            *reading =
                (probe_reading){each->name, layer_height(from, probe), VISIBLE_DEPTH / extinction};
            return true;
        }
    }
    return false;
}
