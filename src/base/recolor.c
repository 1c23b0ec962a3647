#include "base/maths.h"

// A product of orange and blue is a dark olive. So the colour first loses its own hue, the more the
// stronger the tint's is. shaders/render/glow.glsl has the same rule.
soot_vec3 soot_recolor(soot_vec3 original, soot_vec3 tint) {
    return v3_mul(v3_lerp(original, v3_all(v3_largest(original)), recoloring_strength(tint)), tint);
}
