// From light to a picture: bloom and the tone curve, or a heat map.
#ifndef STAGE_GL_DEVELOP_H
#define STAGE_GL_DEVELOP_H

#include "stage/gl/studio.h"

typedef struct darkroom {
    target bloom[BLOOM_LEVELS];
    target developed; // If it is smaller than the output.
} darkroom;

// Each draws into the output.
void develop_picture(studio *shared, darkroom *self, const target *light,
                     const stage_params *stage);
void develop_overdraw(studio *shared, const target *light, const target *counts);

#endif
