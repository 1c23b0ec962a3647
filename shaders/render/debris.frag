#define MATT 0
#define HAIR 0
#include "render/frame.glsl"
#include "render/lighting.glsl"
#include "render/output.glsl"
#include "common/surface.glsl"

flat in vec3 glow;
out vec4 result;

void main() {
    vec3 normal = normal_toward_eye();
    vec3 color = lit_surface(surface_albedo(), normal, past_solids_and_smoke(normal), 2.0 * sky_light, glow);
    result = vec4(solid_for_host(color), 1.0);
}
