#ifdef SOOTLIGHT_HAS_ASSIMP

#include "scene/mesh_files.h"

#include "system/files.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct open_file {
    struct aiFile calls; // First, so that assimp's pointer is also ours.
    file_data data;
    size_t at;
} open_file;

static void decode_uri(const char *uri, char path[FILE_PATH_MAX]) {
    size_t length = 0;
    for (; *uri && length + 1 < FILE_PATH_MAX; uri++) {
        const bool escaped =
            uri[0] == '%' && isxdigit((unsigned char)uri[1]) && isxdigit((unsigned char)uri[2]);
        path[length++] = (char)(escaped ? strtol((char[]){uri[1], uri[2], 0}, NULL, 16) : *uri);
        uri += escaped ? 2 : 0;
    }
    path[length] = '\0';
}

const mesh_file *mesh_files_read(mesh_files *files, const char *path, error *problem) {
    // Some exporters write a name as it is, percent signs and all.
    char decoded[FILE_PATH_MAX];
    if (files->names_are_uris && !system_has_file(path)) {
        // The folder is the mesh's own, and was never encoded.
        const char *mesh = files->first ? files->first->path : "", *slash = strrchr(mesh, '/');
        const size_t folder = slash ? (size_t)(slash - mesh) : 0;
        const int kept = strncmp(path, mesh, folder) == 0 ? (int)folder : 0;
        char rest[FILE_PATH_MAX];
        decode_uri(path + kept, rest);
        snprintf(decoded, sizeof decoded, "%.*s%s", kept, path, rest);
        path = decoded;
    }

    mesh_file **link = &files->first;
    while (*link && strcmp((*link)->path, path) != 0) {
        link = &(*link)->next;
    }
    if (!*link) {
        *link = calloc(1, sizeof **link + strlen(path) + 1);
        if (!*link) {
            fail_plainly(problem, SOOT_NO_MEMORY);
            return NULL;
        }
        memcpy((*link)->path, path, strlen(path) + 1);
    }
    if (!(*link)->data.bytes) {
        file_read(path, MESH_FILE_MAX_BYTES, &(*link)->data, problem);
    }
    return *link;
}

static size_t read_items(struct aiFile *file, char *to, size_t size, size_t count) {
    open_file *from = (open_file *)file;
    const size_t left = size > 0 ? (from->data.size - from->at) / size : 0;
    count = count < left ? count : left;
    memcpy(to, from->data.bytes + from->at, size * count);
    from->at += size * count;
    return count;
}

static size_t tell_position(struct aiFile *file) {
    return ((open_file *)file)->at;
}

static size_t size_of(struct aiFile *file) {
    return ((open_file *)file)->data.size;
}

static enum aiReturn seek(struct aiFile *file, size_t offset, enum aiOrigin origin) {
    const size_t to = offset + (origin == aiOrigin_SET   ? 0
                                : origin == aiOrigin_CUR ? tell_position(file)
                                                         : size_of(file));
    if (to > size_of(file)) {
        return aiReturn_FAILURE;
    }
    ((open_file *)file)->at = to;
    return aiReturn_SUCCESS;
}

static struct aiFile *open_for_assimp(struct aiFileIO *system, const char *path, const char *mode) {
    (void)mode;
    const mesh_file *found = mesh_files_read((mesh_files *)system, path, &(error){0});
    open_file *opened = found && found->data.bytes ? malloc(sizeof *opened) : NULL;
    if (!opened) {
        return NULL;
    }
    *opened = (open_file){.calls = {.ReadProc = read_items,
                                    .TellProc = tell_position,
                                    .FileSizeProc = size_of,
                                    .SeekProc = seek},
                          .data = found->data};
    return &opened->calls;
}

static void close_for_assimp(struct aiFileIO *system, struct aiFile *file) {
    (void)system;
    free(file);
}

void mesh_files_open(mesh_files *opened, bool names_are_uris) {
    *opened = (mesh_files){.system = {.OpenProc = open_for_assimp, .CloseProc = close_for_assimp},
                           .names_are_uris = names_are_uris};
}

void mesh_files_free(mesh_files *old) {
    while (old->first) {
        mesh_file *next = old->first->next;
        file_free(&old->first->data);
        free(old->first);
        old->first = next;
    }
}

bool mesh_files_set_color(const mesh_files *files, const char *material) {
    for (const mesh_file *each = files->first; each; each = each->next) {
        const char *line = path_has_extension(each->path, ".mtl") ? each->data.bytes : NULL;
        for (bool within = false; line && *line; line += strcspn(line, "\r\n")) {
            line += strspn(line, " \t\r\n");
            if (strncmp(line, "newmtl", 6) == 0) {
                const char *name = line + 6 + strspn(line + 6, " \t");
                within = strncmp(name, material, strlen(material)) == 0 &&
                         (unsigned char)name[strlen(material)] <= ' ';
            } else if (within && strncmp(line, "Kd", 2) == 0) {
                return true;
            }
        }
    }
    return false;
}

#else

typedef int c_needs_something_in_each_file;

#endif
