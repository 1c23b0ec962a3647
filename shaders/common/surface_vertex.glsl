// A mesh's vertex, and what its fragments are told.
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec2 texture_position;
layout(location = 3) in vec4 color_and_openness;
layout(location = 4) in vec4 surface_finish; // Gloss, emission, warmth, softness.

out vec3 point;
out vec3 own_point;
out vec3 facing;
out vec2 uv;
out vec4 albedo_and_openness;
out vec4 finish;
flat out vec2 heat; // Temperature and emissivity.

void pass_surface_on(vec3 tint) {
    own_point = position;
    uv = texture_position;
    albedo_and_openness = vec4(to_linear(color_and_openness.rgb) * to_linear(tint), color_and_openness.a);
    finish = surface_finish;
}
