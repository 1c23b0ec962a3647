#include "scene/mesh_census.h"

#include <cJSON.h>
#include <stdlib.h>
#include <string.h>

enum {
    STL_HEADER = 84,
    STL_TRIANGLE = 50,
    GLB_HEADER = 20
};

static uint32_t little_endian(const char *bytes) {
    const unsigned char *at = (const unsigned char *)bytes;
    return at[0] | (uint32_t)at[1] << 8 | (uint32_t)at[2] << 16 | (uint32_t)at[3] << 24;
}

static double count_obj(const char *text) {
    double triangles = 0;
    for (const char *at = text; *at; at += strspn(at, "\r\n \t")) {
        const char *end = at + strcspn(at, "\r\n");
        int corners = 0;
        for (const char *letter = at + 1; at[0] == 'f' && letter + 1 < end; letter++) {
            corners += letter[0] <= ' ' && letter[1] > ' ';
        }
        triangles += corners > 2 ? corners - 2 : 0;
        at = end;
    }
    return triangles;
}

static double count_stl(const file_data *data) {
    if (data->size >= STL_HEADER) {
        const uint64_t stated = little_endian(data->bytes + STL_HEADER - 4);
        if (data->size == STL_HEADER + STL_TRIANGLE * stated) {
            return (double)stated;
        }
    }
    double triangles = 0;
    for (const char *at = strstr(data->bytes, "endfacet"); at; at = strstr(at + 1, "endfacet")) {
        triangles++;
    }
    return triangles;
}

static double count_ply(const char *text) {
    const char *faces = strstr(text, "element face");
    return faces ? (double)strtoull(faces + strlen("element face"), NULL, 10) : 0;
}

static double count_gltf(const char *text, size_t length) {
    cJSON *root = cJSON_ParseWithLength(text, length);
    const cJSON *accessors = cJSON_GetObjectItem(root, "accessors"),
                *meshes = cJSON_GetObjectItem(root, "meshes"), *mesh, *part;
    double triangles = 0;
    cJSON_ArrayForEach(mesh, meshes) {
        const cJSON *parts = cJSON_GetObjectItem(mesh, "primitives");
        cJSON_ArrayForEach(part, parts) {
            const cJSON *corners = cJSON_GetObjectItem(part, "indices");
            corners =
                corners ? corners
                        : cJSON_GetObjectItem(cJSON_GetObjectItem(part, "attributes"), "POSITION");
            const cJSON *count = cJSON_GetObjectItem(
                corners ? cJSON_GetArrayItem(accessors, corners->valueint) : NULL, "count");
            triangles += count ? count->valuedouble / 3 : 0;
        }
    }
    cJSON_Delete(root);
    return triangles;
}

double mesh_count_triangles(const char *path, const file_data *data) {
    if (path_has_extension(path, ".obj")) {
        return count_obj(data->bytes);
    }
    if (path_has_extension(path, ".stl")) {
        return count_stl(data);
    }
    if (path_has_extension(path, ".ply")) {
        return count_ply(data->bytes);
    }
    if (path_has_extension(path, ".gltf")) {
        return count_gltf(data->bytes, data->size);
    }
    const size_t length = data->size > GLB_HEADER ? little_endian(data->bytes + 12) : 0;
    return length > 0 && length <= data->size - GLB_HEADER
               ? count_gltf(data->bytes + GLB_HEADER, length)
               : 0;
}
