// The images and meshes that the list is drawn from, laid out for the kernels.
#ifndef RENDER_CPU_SUPPLIES_H
#define RENDER_CPU_SUPPLIES_H

#include "raster/mesh.h"
#include "render/backend.h"

typedef struct kept_mesh {
    const triangle_mesh *source;
    raster_mesh mesh;
} kept_mesh;

typedef struct cpu_supplies {
    noise_cube noise, flame_noise;
    texture billows[BILLOW_FRAMES + WISP_COUNT], hair_cards;
    float glow[GLOW_TEXELS][4];

    texture *pages; // Of the atlas.
    int page_count;
    uint32_t atlas_packing;
    texture sky; // No texels if there is none.
    const uint8_t *sky_source;
    kept_mesh *meshes;
    int mesh_count, mesh_capacity;
} cpu_supplies;

// These two are false if out of memory. `made` must be all zeros.
bool cpu_supplies_create(cpu_supplies *made, const render_tables *tables);
bool cpu_supplies_update(cpu_supplies *stock, const draw_list *list);

// One that the latest list names.
const raster_mesh *cpu_supplies_mesh(const cpu_supplies *stock, const triangle_mesh *source);

void cpu_supplies_forget(cpu_supplies *stock);
void cpu_supplies_free(cpu_supplies *old);

#endif
