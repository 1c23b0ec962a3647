// The renderer's own copies of the images and meshes that assets name.
#ifndef RENDER_STORE_H
#define RENDER_STORE_H

#include "image/image.h"
#include "sootlight_render.h"

enum {
    MAX_SPRITE_SIDE = 2048 // A larger image is shrunk.
};

typedef struct stored_part {
    uint32_t first_index, index_count;
    image texture; // No pixels if it has none.
} stored_part;

typedef struct stored_mesh {
    soot_vertex *vertices;
    uint32_t *indices;
    stored_part *parts;
    size_t vertex_count, index_count, part_count;
} stored_mesh;

typedef struct stored_file {
    struct stored_file *next;
    uint32_t key;
    bool is_mesh;
    image picture;
    stored_mesh mesh;
    error *failure; // Null if it was found.
    char names[];   // The asset's and then its own, each ending in a zero.
} stored_file;

typedef struct store {
    soot_renderer_def host;
    stored_file *files;
} store;

// Each asks the host the first time. On failure it returns null, each time.
const image *store_find_image(store *from, const char *asset_name, const char *name, error *problem);
const stored_mesh *store_find_mesh(store *from, const char *asset_name, const char *name, error *problem);
void store_clear(store *old);

#endif
