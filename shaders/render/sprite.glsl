// What the vertex shader of sprites hands to their fragment shader. UNLIT, SMOKE and FLAME say which
// shadings a batch has. A MIXED one has all three, for effects with blobs in place of grids.
#if MIXED
flat VARYING float own_shading;
flat VARYING float has_texture;
#define IS_SMOKE (own_shading == 1.0)
#define IS_FLAME (own_shading == 2.0)
#define IS_TEXTURED (has_texture > 0.0)
VARYING vec4 field; // Smoke: what a light grid would hold. Flame: the place in its blob, and the peak.
flat VARYING mat3 field_axes; // Smoke has the fire's colour in the first column.
#else
#define IS_SMOKE (SMOKE == 1)
#define IS_FLAME (FLAME == 1)
#define IS_TEXTURED (TEXTURED == 1)
#endif

VARYING vec2 corner; // From -1 to 1 across the quad.
VARYING vec3 point;
VARYING vec2 uv;
flat VARYING float page; // Of the atlas.

#if RIBBED
VARYING vec4 tint;
#else
flat VARYING vec4 tint; // Linear colour times brightness; alpha.
#endif
flat VARYING vec4 coverage; // 1 over the softness in metres; 0 if additive; the two fusion factors.

#if SMOKE || FLAME
flat VARYING vec3 glow_tint;
flat VARYING vec4 body; // Radius, thickness, erosion, temperature.
flat VARYING vec4 heat; // Glow, fuel, age, and the share that is haze.
#endif
#if MIXED
// OpenGL ES promises room for only 60 numbers, and no sprite is both smoke and a flame.
VARYING vec4 sun_and_sky;
VARYING vec3 ambient;
#define first_cell sun_and_sky
#define second_cell ambient
#define cell_weights toward_fire
#define flame billow
#elif SMOKE
flat VARYING vec4 sun_and_sky; // Their directions across the billow.
flat VARYING vec3 ambient;
#elif FLAME
VARYING vec4 first_cell; // In one piece of noise; how far that may move the sheet, in metres.
VARYING vec3 second_cell;
flat VARYING vec2 cell_weights;
flat VARYING vec2 flame; // The fineness of the noise; the burn temperature.
flat VARYING vec3 heading;
#endif
#if SMOKE
flat VARYING vec2 billow; // Its frame, and which wisp it wears to.
flat VARYING vec2 toward_fire;
#if PASS == PASS_NORMAL
flat VARYING mat2 billow_axes; // On screen.
#endif
#endif

#if COMPANIONS
flat VARYING float own_material;
#endif

#if ANIMATED
VARYING vec2 next_uv;
flat VARYING float fade; // From one picture of the sheet to the next.
#endif

#if RIBBED
VARYING vec4 place;          // Along the form; across it, times a weight; that weight; erosion.
flat VARYING vec4 pattern;   // Tiles, feather, the brightness of an eroded edge, the soot_form.
flat VARYING vec4 slide;     // How far it has scrolled; a random number.
flat VARYING vec2 cell_size; // Of one picture in the atlas, whose top left is at `uv`.
flat VARYING float lies_flat;
#if BEND
VARYING vec4 bending; // How far the view moves for a unit slope along it, and across it.
#endif
#if MESH
VARYING vec3 mesh_facing;
flat VARYING float has_texture;
#endif
#endif

#if THERMAL
flat VARYING float emissivity;
#endif

#if IMPOSTOR
VARYING vec2 in_cell; // From -1 to 1.
#endif

#if BAKED
flat VARYING vec2 baked_mark; // As in image/image.h.
#endif

#if PASS == PASS_EMISSION
flat VARYING vec3 own_light; // The part of an unlit sprite's tint that is not reflected.
#elif PASS == PASS_MOTION
flat VARYING vec2 motion;
#endif
