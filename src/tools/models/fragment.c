// A torn, bent piece of sheet metal, 1 m across, for debris.
#include "base/random.h"
#include "tools/models/models.h"

enum {
    CORNERS = 9
};

static v3 fragment_point(const void *shape, float u, float v, finish *surface) {
    (void)shape;
    const uint32_t corner = (uint32_t)(v * CORNERS + 0.5f) % CORNERS;
    const float reach = u * lerp(0.25f, 0.55f, random_unit(5, corner));
    const float x = reach * sin_turns(v), z = 0.7f * reach * cos_turns(v);
    surface->color = v3_lerp(surface->color, RGB(0x302c28), u * u * random_unit(6, corner));
    return (v3){x, 0.9f * x * x - 0.5f * x * z - 0.06f, z};
}

void build_fragment(builder *into) {
    into->surface.gloss = 0.6f;
    builder_patch(into, fragment_point, NULL, 2, CORNERS);
}
