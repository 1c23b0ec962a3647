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

#include "scene/mesh_files.h"
#include "scene/mesh_normals.h"

#include <assimp/cimport.h>
#include <assimp/material.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    MAX_TRIANGLES = 5000000
};

typedef struct importer {
    const char *path;
    bool is_gltf;
    mesh_files files;
    const struct aiScene *file;
} importer;

// What a material gives each vertex. Colours are linear.
typedef struct finish {
    v3 color;
    float emission;
    unsigned uv_set;
} finish;

static uint8_t to_level(float share) {
    return (uint8_t)(clampf(share, 0, 1) * 255 + 0.5f);
}

static float encode_srgb(float linear) {
    return linear < 0.0031308f ? 12.92f * linear : 1.055f * powf(linear, 1 / 2.4f) - 0.055f;
}

// Returns the set of coordinates that the texture uses.
static unsigned load_texture(importer *from, const struct aiMaterial *material, image *texture) {
    struct aiString name;
    unsigned uv_set = 0;
    if (aiGetMaterialTexture(material, aiTextureType_DIFFUSE, 0, &name, NULL, &uv_set, NULL, NULL,
                             NULL, NULL) != AI_SUCCESS) {
        return 0;
    }
    error problem;
    bool ok;
    const struct aiScene *file = from->file;
    const unsigned long index =
        name.data[0] == '*' ? strtoul(name.data + 1, NULL, 10) : file->mNumTextures;
    if (index < file->mNumTextures && file->mTextures[index]->mHeight == 0) {
        ok = image_decode(name.data, file->mTextures[index]->pcData, file->mTextures[index]->mWidth,
                          texture, &problem);
    } else {
        char resolved[FILE_PATH_MAX];
        path_resolve(from->path, name.data, resolved);
        const mesh_file *read = mesh_files_read(&from->files, resolved, &problem);
        ok = read && read->data.bytes &&
             image_decode(read->path, read->data.bytes, read->data.size, texture, &problem);
    }
    if (!ok) {
        fprintf(stderr, "%s: warning: drawn without its texture: %s\n", from->path, problem.text);
    }
    return uv_set < AI_MAX_NUMBER_OF_TEXTURECOORDS ? uv_set : 0;
}

static finish load_material(importer *from, const struct aiMaterial *material, image *texture) {
    finish found = {.uv_set = load_texture(from, material, texture)};
    struct aiColor4D tint = {1, 1, 1, 1}, glow = {0, 0, 0, 1};
    struct aiString name = {0};
    aiGetMaterialString(material, AI_MATKEY_NAME, &name);

    // assimp makes up a grey where a file gives no colour, which would darken the texture.
    if (from->is_gltf || !texture->pixels || mesh_files_set_color(&from->files, name.data)) {
        aiGetMaterialColor(material, AI_MATKEY_COLOR_DIFFUSE, &tint);
    }
    found.color = (v3){tint.r, tint.g, tint.b};

    // A vertex has one colour, so the stronger of its own light and its reflection sets that.
    if (!texture->pixels && aiGetMaterialTextureCount(material, aiTextureType_EMISSIVE) == 0) {
        aiGetMaterialColor(material, AI_MATKEY_COLOR_EMISSIVE, &glow);
    }
    const float own = maxf(glow.r, maxf(glow.g, glow.b));
    const float reflected = maxf(tint.r, maxf(tint.g, tint.b));
    if (own > reflected) {
        found.color = v3_scale((v3){glow.r, glow.g, glow.b}, 1 / maxf(own, 1));
    }
    found.emission = own > 0 ? own / maxf(minf(own, 1), reflected) : 0;
    return found;
}

// glTF's vertex colours are linear, and multiply the material's. The other formats' are sRGB, and
// stand in for it.
static v3 vertex_color(const importer *from, const struct aiMesh *mesh, unsigned index, v3 base) {
    if (mesh->mColors[0]) {
        const struct aiColor4D own = mesh->mColors[0][index];
        const v3 painted = {own.r, own.g, own.b};
        if (!from->is_gltf) {
            return painted;
        }
        base = v3_mul(base, painted);
    }
    return (v3){encode_srgb(base.x), encode_srgb(base.y), encode_srgb(base.z)};
}

static void add_vertices(model *to, const importer *from, const struct aiMesh *mesh, finish look) {
    const struct aiVector3D *uvs = mesh->mTextureCoords[look.uv_set];
    for (unsigned i = 0; i < mesh->mNumVertices; i++) {
        const struct aiVector3D at = mesh->mVertices[i];
        const struct aiVector3D normal =
            mesh->mNormals ? mesh->mNormals[i] : (struct aiVector3D){0, 1, 0};
        const v3 shade = vertex_color(from, mesh, i, look.color);
        to->vertices[to->vertex_count++] = (model_vertex){
            .position = {at.x, at.y, at.z},
            .normal = v3_unit((v3){normal.x, normal.y, normal.z}),
            .uv = {uvs ? uvs[i].x : 0, uvs ? 1 - uvs[i].y : 0},
            .color = {to_level(shade.x), to_level(shade.y), to_level(shade.z)},
            .openness = 255,
            .gloss = 60,
            .emission = to_level(sqrtf(look.emission / 16)),
        };
    }
}

static void add_mesh(model *to, importer *from, const struct aiMesh *mesh) {
    model_part *part = &to->parts[to->part_count++];
    part->first_index = to->index_count;
    for (unsigned face = 0; face < mesh->mNumFaces; face++) {
        for (unsigned corner = 0; mesh->mFaces[face].mNumIndices == 3 && corner < 3; corner++) {
            to->indices[to->index_count++] = to->vertex_count + mesh->mFaces[face].mIndices[corner];
        }
    }
    part->index_count = to->index_count - part->first_index;
    add_vertices(to, from, mesh,
                 load_material(from, from->file->mMaterials[mesh->mMaterialIndex], &part->texture));
}

static bool is_within_limit(const char *path, double triangles, error *problem) {
    return triangles <= MAX_TRIANGLES ||
           fail(problem, SOOT_OVER_LIMIT, "'%s' has %.0f triangles, past the limit of %d", path,
                triangles, MAX_TRIANGLES);
}

static bool convert(importer *from, model *loaded, error *problem) {
    const struct aiScene *file = from->file;
    const char *path = from->path;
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
        add_mesh(loaded, from, file->mMeshes[i]);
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

// Many exporters write zeros, and leave the normals to the reader.
static bool lacks_normals(const struct aiMesh *mesh) {
    for (unsigned i = 0; mesh->mNormals && i < mesh->mNumVertices; i++) {
        const struct aiVector3D normal = mesh->mNormals[i];
        if (!(v3_length((v3){normal.x, normal.y, normal.z}) > 0)) {
            return true;
        }
    }
    return !mesh->mNormals;
}

_Static_assert(sizeof(struct aiVector3D) == sizeof(v3), "assimp's vectors are three floats");

static void take_face_normals(const struct aiMesh *mesh) {
    const v3 *positions = (const v3 *)mesh->mVertices;
    v3 *normals = (v3 *)mesh->mNormals;
    memset(normals, 0, sizeof *normals * mesh->mNumVertices);
    for (const struct aiFace *face = mesh->mFaces; face < mesh->mFaces + mesh->mNumFaces; face++) {
        const unsigned *at = face->mIndices;
        for (unsigned corner = 0; face->mNumIndices == 3 && corner < 3; corner++) {
            const v3 across = v3_cross(v3_sub(positions[at[1]], positions[at[0]]),
                                       v3_sub(positions[at[2]], positions[at[0]]));
            normals[at[corner]] = v3_add(normals[at[corner]], v3_unit(across));
        }
    }
    for (unsigned i = 0; i < mesh->mNumVertices; i++) {
        normals[i] = v3_unit(normals[i]);
    }
}

// glTF asks for flat faces where it gives no normals. The other formats leave that open.
static const struct aiScene *add_normals(const struct aiScene *file, bool is_gltf) {
    bool *lacking = calloc(file->mNumMeshes + 1, sizeof *lacking);
    for (unsigned i = 0; lacking && i < file->mNumMeshes; i++) {
        lacking[i] = lacks_normals(file->mMeshes[i]);
    }
    file = aiApplyPostProcessing(file, aiProcess_GenNormals);
    for (unsigned i = 0; file && lacking && i < file->mNumMeshes; i++) {
        const struct aiMesh *mesh = file->mMeshes[i];
        if (lacking[i] && mesh->mNormals) {
            take_face_normals(mesh);
        }
        if (lacking[i] && mesh->mNormals && !is_gltf) {
            mesh_smooth_normals((const v3 *)mesh->mVertices, (v3 *)mesh->mNormals,
                                mesh->mNumVertices);
        }
    }
    free(lacking);
    return file;
}

static const struct aiScene *read_scene(importer *from) {
    const struct aiScene *file = aiImportFileEx(
        from->path,
        aiProcess_ValidateDataStructure | aiProcess_Triangulate | aiProcess_PreTransformVertices,
        &from->files.system);
    file = file ? add_normals(file, from->is_gltf) : NULL;
    return file ? aiApplyPostProcessing(file, aiProcess_JoinIdenticalVertices) : NULL;
}

static bool list_companions(const importer *from, model *loaded, error *problem) {
    size_t bytes = 1;
    for (const mesh_file *each = from->files.first->next; each; each = each->next) {
        bytes += strlen(each->path) + 1;
    }
    char *next = loaded->companions = calloc(bytes, 1);
    if (!next) {
        model_free(loaded);
        return fail_plainly(problem, SOOT_NO_MEMORY);
    }

    // assimp falls back on a default material without telling its caller.
    bool has_warned = false;
    for (const mesh_file *each = from->files.first->next; each; each = each->next) {
        memcpy(next, each->path, strlen(each->path));
        next += strlen(each->path) + 1;
        if (!has_warned && !each->data.bytes && path_has_extension(each->path, ".mtl")) {
            fprintf(stderr, "%s: warning: drawn without its materials: cannot read '%s'\n",
                    from->path, each->path);
            has_warned = true;
        }
    }
    return true;
}

static bool import(importer *from, model *loaded, error *problem) {
    const char *path = from->path;
    const mesh_file *read = mesh_files_read(&from->files, path, problem);
    if (!read || !read->data.bytes ||
        !is_within_limit(path, mesh_count_triangles(path, &read->data), problem)) {
        return false;
    }
    from->file = read_scene(from);
    if (!from->file) {
        return fail(problem, SOOT_BAD_TEXT, "'%s' has no triangles that can be read: %.300s", path,
                    aiGetErrorString());
    }
    const bool ok = convert(from, loaded, problem) && list_companions(from, loaded, problem);
    aiReleaseImport(from->file);
    return ok;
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
    importer from = {.path = path,
                     .is_gltf =
                         path_has_extension(path, ".gltf") || path_has_extension(path, ".glb")};
    mesh_files_open(&from.files, from.is_gltf);
    const bool ok = import(&from, loaded, problem);
    mesh_files_free(&from.files);
    return ok;
}

#endif
