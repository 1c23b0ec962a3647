// All that passes between the renderer and a back end. The renderer decides what is drawn, from
// which images and in what light. A back end only turns that list into pixels.
#ifndef RENDER_BACKEND_H
#define RENDER_BACKEND_H

#include "render/hair_list.h"
#include "render/materials.h"
#include "render/smoke_map.h"
#include "render/tables.h"

typedef struct draw_list {
    shown_frame shown;
    stream sprites;
    atlas sheets;
    material_table materials;
    lighting lights;
    hair_list hair;
    smoke_map smoke_map;
    heat_haze haze;      // Its strength is 0 if there is none.
    bool has_detail;     // The finest noise, and soft shadows.
    bool halves_sprites; // They are drawn at half the size.
} draw_list;

// What a back end draws into, as that is now.
typedef struct surface_info {
    int height;
    clip_convention clip;
    int max_sheet_side, max_sheets;
    bool has_impostors;
} surface_info;

typedef struct backend backend;

struct backend {
    surface_info (*describe)(backend *self, const soot_draw_def *def);

    // The list stays as it is until the next one is taken, or until `forget`.
    bool (*take)(backend *self, const draw_list *list, error *problem);
    bool (*draw)(backend *self, unsigned parts, error *problem);
    bool (*warm_up)(backend *self, error *problem);

    void (*forget)(backend *self); // What it has made of the list's meshes, which are about to go.
    void (*destroy)(backend *self);
};

#endif
