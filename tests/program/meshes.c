// Imported meshes have the colours and the normals that their formats specify.
#include "app/output.h"
#include "support/scenes.h"

static model load(const char *path) {
#ifndef SOOTLIGHT_HAS_ASSIMP
    skip();
#endif
    model loaded;
    error problem;
    if (!model_load(path, &loaded, &problem)) {
        fail_msg("%s", problem.text);
    }
    return loaded;
}

static void write_picture(const char *name) {
    uint8_t pixels[4 * 4] = {0};
    assert_true(output_png(scratch_file(name, " "), &(image){pixels, 2, 2, true}, &(error){0}));
}

// One triangle, whose vertices all have one grey.
static model load_gltf(float grey, const char *material) {
    const float numbers[] = {0,    0,    0,    1,    0,    0,    0,    1,    0,
                             grey, grey, grey, grey, grey, grey, grey, grey, grey};
    FILE *buffer = fopen(scratch_file("one.bin", " "), "wb");
    fwrite(numbers, sizeof numbers, 1, buffer);
    fclose(buffer);
    return load(scratch_file(
        "one.gltf",
        "{\"asset\":{\"version\":\"2.0\"},\"scene\":0,\"scenes\":[{\"nodes\":[0]}],\"nodes\":[{"
        "\"mesh\":0}],"
        "\"meshes\":[{\"primitives\":[{\"attributes\":{\"POSITION\":0,\"COLOR_0\":1},\"material\":"
        "0}]}],"
        "\"materials\":[{\"pbrMetallicRoughness\":{%s}}],\"textures\":[{\"source\":0}],\"images\":["
        "{\"uri\":\"my%%20skin.png\"}],"
        "\"buffers\":[{\"uri\":\"one.bin\",\"byteLength\":72}],\"bufferViews\":[{\"buffer\":0,"
        "\"byteLength\":72}],"
        "\"accessors\":[{\"bufferView\":0,\"componentType\":5126,\"count\":3,\"type\":\"VEC3\"},"
        "{\"bufferView\":0,\"byteOffset\":36,\"componentType\":5126,\"count\":3,\"type\":\"VEC3\"}]"
        "}",
        material));
}

TEST(gltf_vertex_colours_are_linear_and_multiply_the_material) {
    model loaded = load_gltf(0.5f, "\"baseColorFactor\":[1,0.5,0,1]");
    assert_memory_equal(loaded.vertices[0].color, ((uint8_t[]){188, 137, 0}), 3);
    model_free(&loaded);
}

TEST(gltf_names_are_percent_encoded) {
    write_picture("my skin.png");
    model loaded = load_gltf(1, "\"baseColorTexture\":{\"index\":0}");
    assert_int_equal(loaded.parts[0].texture.width, 2);
    model_free(&loaded);
}

TEST(a_material_with_no_colour_leaves_its_texture_as_it_is) {
    write_picture("cloth.png");
    scratch_file("bare.mtl", "newmtl cloth\nmap_Kd cloth.png\n");
    model loaded = load(scratch_file(
        "bare.obj",
        "mtllib bare.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nusemtl cloth\nf 1/1 2/1 3/1\n"));
    assert_memory_equal(loaded.vertices[0].color, ((uint8_t[]){255, 255, 255}), 3);
    model_free(&loaded);
}

static void write_facet(FILE *file, v3 a, v3 b, v3 c) {
    fprintf(file,
            "facet normal 0 0 0\nouter loop\nvertex %f %f %f\nvertex %f %f %f\nvertex %f %f "
            "%f\nendloop\nendfacet\n",
            a.x, a.y, a.z, b.x, b.y, b.z, c.x, c.y, c.z);
}

TEST(zero_normals_become_smooth_on_a_curve_and_sharp_at_a_crease) {
    const char *path = scratch_file("drum.stl", "solid drum\n");
    FILE *file = fopen(path, "a");
    for (int i = 0; i < 24; i++) {
        const v3 up = {0, 1, 0}, here = {sin_turns((float)i / 24), 0, cos_turns((float)i / 24)},
                 next = {sin_turns((float)(i + 1) / 24), 0, cos_turns((float)(i + 1) / 24)};
        write_facet(file, here, next, v3_add(next, up));
        write_facet(file, here, v3_add(next, up), v3_add(here, up));
        write_facet(file, v3_add(here, up), v3_add(next, up), up);
    }
    fputs("endsolid\n", file);
    fclose(file);

    model loaded = load(path);
    for (uint32_t i = 0; i < loaded.index_count; i++) {
        const model_vertex *vertex = &loaded.vertices[loaded.indices[i]];
        const v3 wanted =
            i % 9 < 6 ? (v3){vertex->position.x, 0, vertex->position.z} : (v3){0, 1, 0};

        // A flat face's normal is 0.13 from that at its edge.
        assert_near(v3_length(v3_sub(vertex->normal, wanted)), 0, 0.05);
    }
    model_free(&loaded);
}

RUN_TESTS(CASE(gltf_vertex_colours_are_linear_and_multiply_the_material),
          CASE(gltf_names_are_percent_encoded),
          CASE(a_material_with_no_colour_leaves_its_texture_as_it_is),
          CASE(zero_normals_become_smooth_on_a_curve_and_sharp_at_a_crease))
