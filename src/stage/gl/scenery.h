// The stage itself: its objects, their shadows, and the sky.
#ifndef STAGE_GL_SCENERY_H
#define STAGE_GL_SCENERY_H

#include "stage/gl/studio.h"

typedef struct scenery {
    GLuint ground, noise;
    struct uploaded_object *objects; // One for each of the scene's nodes.
    int capacity;
    GLuint panorama;
    const image *panorama_source; // Null if the scene has none.
    target shadow, sky;
    uint64_t shadow_key, sky_key; // Of what those hold.
    int sky_from_row;
} scenery;

bool scenery_create(const studio *shared, scenery *made, error *problem);
void scenery_forget(const studio *shared, scenery *self);

// False if out of memory.
bool scenery_upload(const studio *shared, scenery *self, const scene *from);

// Into the current depth buffer, by a matrix that takes points from `origin`.
void scenery_draw_casters(studio *shared, const scenery *self, const shot *picture, v3 origin,
                          const float matrix[16]);
void scenery_draw_shadows(studio *shared, scenery *self, const shot *picture);

void scenery_draw_objects(studio *shared, const scenery *self, const shot *picture);

// Behind what is there, by its alpha. So it can follow the resolving of samples, and needs only
// one.
void scenery_draw_sky(studio *shared, scenery *self, const shot *picture, const target *into);

// Compiles the programs that may be needed later in the scene.
void scenery_compile(studio *shared, const scenery *self, const shot *picture);

#endif
