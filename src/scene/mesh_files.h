// Gives assimp a mesh's files, so that we know which were read, and which were missing.
#ifndef SCENE_MESH_FILES_H
#define SCENE_MESH_FILES_H

#include "scene/files.h"

#include <assimp/cfileio.h>

enum {
    MESH_FILE_MAX_BYTES = 512 << 20
};

typedef struct mesh_file {
    struct mesh_file *next;
    file_data data; // No bytes if it could not be read.
    char path[];
} mesh_file;

typedef struct mesh_files {
    struct aiFileIO system;
    mesh_file *first;
    bool names_are_uris; // As in glTF.
} mesh_files;

// It must stay where it is until it is freed.
void mesh_files_open(mesh_files *opened, bool names_are_uris);
void mesh_files_free(mesh_files *old);

// Reads a file, unless it has been read already. Null if out of memory.
const mesh_file *mesh_files_read(mesh_files *files, const char *path, error *problem);

// Whether one of the MTL files gives this material a diffuse colour.
bool mesh_files_set_color(const mesh_files *files, const char *material);

#endif
