// What a layer's sprites have in common. A Material has the fields that render/materials.h lists, and
// the numbers that sootlight.h does.
uniform sampler2D material_texture;

vec4 material_texel(int index) {
    return texelFetch(material_texture, ivec2(index % TABLE_WIDTH, index / TABLE_WIDTH), 0);
}

#include "render/material_fields.glsl"

Material material; // A shader that needs it starts by filling it, with material_at().

vec2 sheet_grid() {
    return vec2(material.columns, material.rows);
}
