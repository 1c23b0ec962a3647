// What the vertex shader of sprites hands to their three fragment shaders.
VARYING vec2 corner; // From -1 to 1 across the quad.
VARYING vec3 point;
VARYING vec2 uv;

flat VARYING vec4 tint;     // Linear colour times brightness; alpha.
flat VARYING vec4 coverage; // 1 over the softness in metres; 0 if additive; the two fusion factors.

#if SHADING != UNLIT
flat VARYING vec4 body; // Radius, thickness, erosion, temperature.
flat VARYING vec4 heat; // Glow, fuel, age, and the share that is haze.
#endif
#if SHADING == SMOKE
VARYING vec2 billow_uv;
flat VARYING vec4 sun_and_sky; // Their directions across the billow.
flat VARYING vec2 toward_fire;
flat VARYING vec3 ambient;
#endif
#if SHADING == FLAME
flat VARYING vec4 flame; // The fineness of the noise, how far it has risen, the burn temperature.
#endif

#if ANIMATED
VARYING vec2 next_uv;
flat VARYING float fade; // From one picture of the sheet to the next.
#endif

#if RIBBONS
flat VARYING float apex; // Where along the quad its particle is, from -1 to 1; 2 if not a ribbon.
#endif

#if THERMAL
flat VARYING float emissivity;
#endif

#if IMPOSTOR
VARYING vec2 in_cell; // From -1 to 1.
#endif
