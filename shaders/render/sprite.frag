#define RIBBED 0
#include "render/sprite_pixel.glsl"

uniform sampler3D heat_grid;
uniform vec3 heat_grid_corner;
uniform vec3 heat_grid_size;

#if UNLIT
#include "render/unlit.glsl"
#endif
#if SMOKE
#include "render/smoke.glsl"
#endif
#if FLAME
#include "render/flame.glsl"
#endif

void main() {
#if SMOKE
    if (IS_SMOKE) {
        shade_smoke();
    }
#endif
#if FLAME
    if (IS_FLAME) {
        shade_flame();
    }
#endif
#if UNLIT
    if (!IS_SMOKE && !IS_FLAME) {
        shade_unlit();
    }
#endif
}
