#include "render/cpu/supplies.h"

#include <stdlib.h>
#include <string.h>

enum {
    SKY_MIPMAP = 6 // Hair sees the sky no sharper.
};

bool cpu_supplies_create(cpu_supplies *made, const render_tables *tables) {
    for (int i = 0; i < GLOW_TEXELS; i++) {
        memcpy(made->glow[i], &tables->glow[i], sizeof(v3));
    }
    bool ok = noise_cube_make(&made->noise, tables->noise, NOISE_SIDE) &&
              noise_cube_make(&made->flame_noise, tables->flame_noise, FLAME_NOISE_SIDE) &&
              texture_make(&made->hair_cards, &tables->hair_cards, MAX_TEXTURE_LEVELS - 1, false);
    for (int i = 0; ok && i < COUNT_OF(made->billows); i++) {
        const image cell = {.pixels = tables->billows + 4 * i * BILLOW_SIDE * BILLOW_SIDE,
                            .width = BILLOW_SIDE,
                            .height = BILLOW_SIDE};
        ok = texture_make(&made->billows[i], &cell, MAX_BILLOW_MIPMAP, false);
    }
    return ok;
}

static void free_pages(cpu_supplies *stock) {
    while (stock->page_count > 0) {
        texture_free(&stock->pages[--stock->page_count]);
    }
    free(stock->pages);
    stock->pages = NULL;
    stock->atlas_packing = 0;
}

static bool paint_pages(cpu_supplies *stock, const atlas *sheets) {
    free_pages(stock);
    image page = {.pixels = malloc(4 * (size_t)sheets->side * (size_t)sheets->side),
                  .width = sheets->side,
                  .height = sheets->side};
    stock->pages = calloc((size_t)sheets->pages, sizeof(texture));
    bool ok = page.pixels && stock->pages;
    for (; ok && stock->page_count < sheets->pages; stock->page_count++) {
        atlas_paint_page(sheets, stock->page_count, page.pixels);
        ok = texture_make(&stock->pages[stock->page_count], &page, ATLAS_MAX_MIPMAP, false);
    }
    image_free(&page);
    stock->atlas_packing = ok ? sheets->packings : 0;
    return ok;
}

static bool update_sky(cpu_supplies *stock, const soot_image *sky) {
    if (sky->pixels == stock->sky_source) {
        return true;
    }
    texture_free(&stock->sky);
    const image whole = {
        .pixels = (uint8_t *)sky->pixels, .width = sky->width, .height = sky->height};
    const bool ok = !sky->pixels || texture_make(&stock->sky, &whole, SKY_MIPMAP, true);
    stock->sky_source = ok ? sky->pixels : NULL;
    return ok;
}

const raster_mesh *cpu_supplies_mesh(const cpu_supplies *stock, const triangle_mesh *source) {
    for (int i = 0; i < stock->mesh_count; i++) {
        if (stock->meshes[i].source == source) {
            return &stock->meshes[i].mesh;
        }
    }
    return NULL;
}

static bool add_mesh(cpu_supplies *stock, const triangle_mesh *source, bool decodes) {
    kept_mesh *meshes = memory_reserve(&(allocator){0}, stock->meshes, sizeof *meshes,
                                       &stock->mesh_capacity, stock->mesh_count + 1);
    if (!meshes) {
        return false;
    }
    stock->meshes = meshes;
    kept_mesh *added = &meshes[stock->mesh_count++];
    const bool ok = raster_mesh_make(&added->mesh, source, decodes);
    added->source = ok ? source : NULL;
    return ok;
}

static void free_meshes(cpu_supplies *stock) {
    while (stock->mesh_count > 0) {
        raster_mesh_free(&stock->meshes[--stock->mesh_count].mesh);
    }
}

bool cpu_supplies_update(cpu_supplies *stock, const draw_list *list) {
    const bool decodes = !list->shown.def.colors_as_is;
    if (stock->mesh_count > 0 && stock->meshes[0].mesh.decodes != decodes) {
        free_meshes(stock);
    }
    bool ok = true;
    for (int i = 0; ok && i < list->sprites.material_count; i++) {
        const triangle_mesh *source = list->sprites.materials[i].mesh;
        ok = !source || cpu_supplies_mesh(stock, source) || add_mesh(stock, source, decodes);
    }
    return ok && (list->hair.count == 0 || update_sky(stock, &list->shown.def.sky)) &&
           (list->sheets.count == 0 || stock->atlas_packing == list->sheets.packings ||
            paint_pages(stock, &list->sheets));
}

void cpu_supplies_forget(cpu_supplies *stock) {
    free_meshes(stock);
    update_sky(stock, &(soot_image){0});
}

void cpu_supplies_free(cpu_supplies *old) {
    cpu_supplies_forget(old);
    memory_release(&(allocator){0}, old->meshes);
    free_pages(old);
    free(old->noise.texels);
    free(old->flame_noise.texels);
    texture_free(&old->hair_cards);
    for (int i = 0; i < COUNT_OF(old->billows); i++) {
        texture_free(&old->billows[i]);
    }
}
