// The renderer's own copies of the images and meshes that assets name.
#ifndef RENDER_STORE_H
#define RENDER_STORE_H

#include "image/mesh.h"

enum {
    MAX_SPRITE_SIDE = 2048 // A larger image is shrunk.
};

typedef struct stored_file {
    struct stored_file *next;
    uint32_t key;
    bool is_mesh;
    image picture;
    triangle_mesh mesh;
    error *failure; // Null if it was found.
    char names[];   // The asset's and then its own, each ending in a zero.
} stored_file;

typedef struct store {
    soot_renderer_def host;
    stored_file *files;
} store;

// Each asks the host the first time. On failure it returns null, each time.
const image *store_find_image(store *from, const char *asset_name, const char *name,
                              error *problem);
const triangle_mesh *store_find_mesh(store *from, const char *asset_name, const char *name,
                                     error *problem);
void store_clear(store *old);

#endif
