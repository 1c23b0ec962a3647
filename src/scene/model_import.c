// Reads OBJ, STL, PLY and glTF files through assimp.
#include "scene/files.h"
#include "scene/mesh_census.h"
#include "scene/model.h"

#ifndef SOOTLIGHT_HAS_ASSIMP

bool model_import(const char *path, model *loaded, error *problem) {
    (void)loaded;
    return fail(problem, SOOT_UNSUPPORTED,
                "'%s' needs assimp, which this build lacks; install libassimp-dev and build again",
                path);
}

#else

#include <assimp/cimport.h>
#include <assimp/config.h>
#include <assimp/material.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    MAX_FILE_BYTES = 512 << 20,
    MAX_TRIANGLES = 5000000
};

#define CREASE_DEGREES 40.0f

static uint8_t encode_srgb(float linear) {
    return (uint8_t)(powf(clampf(linear, 0, 1), 1 / 2.2f) * 255 + 0.5f);
}

static void load_texture(const struct aiScene *file, const struct aiMaterial *material,
                         const char *path, image *texture) {
    struct aiString name;
    if (aiGetMaterialTexture(material, aiTextureType_DIFFUSE, 0, &name, NULL, NULL, NULL, NULL,
                             NULL, NULL) != AI_SUCCESS) {
        return;
    }
    error problem;
    bool ok;
    const unsigned long index =
        name.data[0] == '*' ? strtoul(name.data + 1, NULL, 10) : file->mNumTextures;
    if (index < file->mNumTextures && file->mTextures[index]->mHeight == 0) {
        ok = image_decode(name.data, file->mTextures[index]->pcData, file->mTextures[index]->mWidth,
                          texture, &problem);
    } else {
        char resolved[FILE_PATH_MAX];
        path_resolve(path, name.data, resolved);
        ok = image_load(resolved, texture, &problem);
    }
    if (!ok) {
        fprintf(stderr, "%s: warning: drawn without its texture: %s\n", path, problem.text);
    }
}

static void add_vertices(model *to, const struct aiMesh *mesh, const struct aiMaterial *material,
                         bool textured) {
    struct aiColor4D tint = {1, 1, 1, 1}, glow = {0, 0, 0, 1};
    if (!mesh->mColors[0]) {
        aiGetMaterialColor(material, AI_MATKEY_COLOR_DIFFUSE, &tint);
    }
    aiGetMaterialColor(material, AI_MATKEY_COLOR_EMISSIVE, &glow);
    const float emission = textured ? 0 : maxf(glow.r, maxf(glow.g, glow.b));

    for (unsigned i = 0; i < mesh->mNumVertices; i++) {
        model_vertex *vertex = &to->vertices[to->vertex_count++];
        const struct aiVector3D at = mesh->mVertices[i];
        const struct aiVector3D normal =
            mesh->mNormals ? mesh->mNormals[i] : (struct aiVector3D){0, 1, 0};
        *vertex = (model_vertex){
            .position = {at.x, at.y, at.z},
            .normal = v3_unit((v3){normal.x, normal.y, normal.z}),
            .color = {encode_srgb(tint.r), encode_srgb(tint.g), encode_srgb(tint.b)},
            .openness = 255,
            .gloss = 60,
            .emission = (uint8_t)(255 * sqrtf(clampf(emission / 16, 0, 1))),
        };
        if (mesh->mColors[0]) {
            const struct aiColor4D painted = mesh->mColors[0][i];
            vertex->color[0] = (uint8_t)(255 * clampf(painted.r, 0, 1));
            vertex->color[1] = (uint8_t)(255 * clampf(painted.g, 0, 1));
            vertex->color[2] = (uint8_t)(255 * clampf(painted.b, 0, 1));
        }
        if (mesh->mTextureCoords[0]) {
            vertex->uv[0] = mesh->mTextureCoords[0][i].x;
            vertex->uv[1] = 1 - mesh->mTextureCoords[0][i].y;
        }
    }
}

static void add_mesh(model *to, const struct aiScene *file, const struct aiMesh *mesh,
                     const char *path) {
    const struct aiMaterial *material = file->mMaterials[mesh->mMaterialIndex];
    model_part *part = &to->parts[to->part_count++];
    part->first_index = to->index_count;
    for (unsigned face = 0; face < mesh->mNumFaces; face++) {
        for (unsigned corner = 0; mesh->mFaces[face].mNumIndices == 3 && corner < 3; corner++) {
            to->indices[to->index_count++] = to->vertex_count + mesh->mFaces[face].mIndices[corner];
        }
    }
    part->index_count = to->index_count - part->first_index;
    load_texture(file, material, path, &part->texture);
    add_vertices(to, mesh, material, part->texture.pixels != NULL);
}

static bool is_within_limit(const char *path, double triangles, error *problem) {
    return triangles <= MAX_TRIANGLES ||
           fail(problem, SOOT_OVER_LIMIT, "'%s' has %.0f triangles, past the limit of %d", path,
                triangles, MAX_TRIANGLES);
}

static bool convert(const struct aiScene *file, const char *path, model *loaded, error *problem) {
    size_t vertices = 0, triangles = 0;
    for (unsigned i = 0; i < file->mNumMeshes; i++) {
        vertices += file->mMeshes[i]->mNumVertices;
        for (unsigned face = 0; face < file->mMeshes[i]->mNumFaces; face++) {
            triangles += file->mMeshes[i]->mFaces[face].mNumIndices == 3;
        }
    }
    if (triangles == 0 || vertices == 0) {
        return fail(problem, SOOT_BAD_TEXT, "'%s' has no triangles", path);
    }
    if (!is_within_limit(path, (double)triangles, problem)) {
        return false;
    }
    if (!model_allocate(loaded, vertices, 3 * triangles, file->mNumMeshes, problem)) {
        return false;
    }
    for (unsigned i = 0; i < file->mNumMeshes; i++) {
        add_mesh(loaded, file, file->mMeshes[i], path);
    }
    for (uint32_t i = 0; i < loaded->vertex_count; i++) {
        if (!v3_is_finite(loaded->vertices[i].position)) {
            model_free(loaded);
            return fail(problem, SOOT_BAD_TEXT, "'%s' has a vertex that is not a finite number",
                        path);
        }
    }
    model_find_bounds(loaded);
    return true;
}

// assimp falls back on a default material without telling its caller.
static void warn_of_missing_materials(const char *path, const char *text) {
    for (const char *at = strstr(text, "mtllib "); at; at = strstr(at + 1, "mtllib ")) {
        if (at > text && at[-1] != '\n' && at[-1] != '\r') {
            continue;
        }
        const char *start = at + strlen("mtllib ");
        size_t length = strcspn(start, "\r\n");
        while (length > 0 && start[length - 1] == ' ') {
            length--;
        }
        char name[FILE_PATH_MAX], resolved[FILE_PATH_MAX];
        snprintf(name, sizeof name, "%.*s", (int)length, start);
        path_resolve(path, name, resolved);
        file_data materials;
        error problem;
        if (!file_read(resolved, MAX_FILE_BYTES, &materials, &problem)) {
            fprintf(stderr, "%s: warning: drawn without its materials: %s\n", path, problem.text);
        }
        file_free(&materials);
    }
}

bool model_import(const char *path, model *loaded, error *problem) {
    static const char *const extensions[] = {".obj", ".stl", ".ply", ".gltf", ".glb"};
    bool known = false;
    for (size_t i = 0; i < sizeof extensions / sizeof *extensions; i++) {
        known = known || path_has_extension(path, extensions[i]);
    }
    if (!known) {
        return fail(problem, SOOT_BAD_TEXT, "'%s' is not an .obj, .stl, .ply, .gltf or .glb file",
                    path);
    }
    file_data data;
    if (!file_read(path, MAX_FILE_BYTES, &data, problem)) {
        return false;
    }
    if (path_has_extension(path, ".obj")) {
        warn_of_missing_materials(path, data.bytes);
    }
    const double triangles = mesh_count_triangles(path, &data);
    file_free(&data);
    if (!is_within_limit(path, triangles, problem)) {
        return false;
    }

    struct aiPropertyStore *options = aiCreatePropertyStore();
    aiSetImportPropertyFloat(options, AI_CONFIG_PP_GSN_MAX_SMOOTHING_ANGLE, CREASE_DEGREES);
    const unsigned steps = aiProcess_ValidateDataStructure | aiProcess_Triangulate |
                           aiProcess_PreTransformVertices | aiProcess_GenSmoothNormals |
                           aiProcess_JoinIdenticalVertices;
    const struct aiScene *file = aiImportFileExWithProperties(path, steps, NULL, options);
    aiReleasePropertyStore(options);
    if (!file) {
        return fail(problem, SOOT_BAD_TEXT, "'%s' has no triangles that can be read: %.300s", path,
                    aiGetErrorString());
    }
    const bool ok = convert(file, path, loaded, problem);
    aiReleaseImport(file);
    return ok;
}

#endif
