// A slice through each gas, coloured by the quantity that the stage asks for.
#ifndef STAGE_GL_GAS_CUTAWAY_H
#define STAGE_GL_GAS_CUTAWAY_H

#include "stage/gl/studio.h"

// Over the output. `cells` is a texture for its use, which is made if it is 0.
void gas_cutaway_draw(studio *shared, GLuint *cells, const shot *picture);

#endif
