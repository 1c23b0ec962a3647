// The textures and the buffers that hold the list's sprites and all that they are drawn from.
#ifndef RENDER_GL_SUPPLIES_H
#define RENDER_GL_SUPPLIES_H

#include "render/gl/hiding.h"
#include "render/gl/painter.h"

typedef struct gpu_volume {
    GLuint light, heat, flow;
} gpu_volume;

typedef struct supplies {
    GLuint noise, flame_noise, glow, billows, smoke_map, hair_cards, atlas, materials, ribs;
    uint32_t atlas_packing;
    GLuint sprites, details;
    size_t detail_count;
    hiding_plan hiding; // Its reversed sprites lie that way in the buffers.
    scratch reversed;
    GLuint vertex_array; // For sprites that are not meshes.
    GLuint shadow_sampler, sky_sampler;
    gpu_volume *volumes;
    int volume_capacity;
} supplies;

void supplies_create(const gl_device *gl, supplies *made, const render_tables *tables);
void supplies_free(const gl_device *gl, supplies *old);

// False if out of memory.
bool supplies_upload(const gl_device *gl, supplies *stock, const draw_list *list);

// All but the volumes.
void supplies_bind(const painter *self, const supplies *stock);

// Binds a volume's grids, and tells the current program where they are.
void supplies_bind_volume(const painter *self, const supplies *stock, const uniforms *at,
                          int volume);

// Makes a run of sprites the instances of the bound vertex array: five attributes from
// `location` on.
void supplies_point_at_sprites(const gl_device *gl, const supplies *stock, GLuint location,
                               sprite_run run, bool has_details);

#endif
