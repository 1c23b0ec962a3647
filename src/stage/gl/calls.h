// OpenGL's functions by their own names: through GLEW, or in a browser as the page's imports.
#ifndef STAGE_GL_CALLS_H
#define STAGE_GL_CALLS_H

#ifdef __EMSCRIPTEN__
#define GL_GLEXT_PROTOTYPES
#include <GL/glcorearb.h>
#else
#include <GL/glew.h>
#endif

#endif
