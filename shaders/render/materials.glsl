// What a layer's sprites have in common: the rows of material_texels in render/materials.c.
uniform sampler2D material_texture;

vec4 material_row(uint material, int row) {
    int index = int(material) * MATERIAL_TEXELS + row;
    return texelFetch(material_texture, ivec2(index % TABLE_WIDTH, index / TABLE_WIDTH), 0);
}
