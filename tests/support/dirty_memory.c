// Preloaded into the program, this fills each new texture with rubbish, as a GPU's driver may.
#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>

enum {
    GL_RGBA = 0x1908,
    GL_FLOAT = 0x1406
};

typedef void image_function(unsigned target, int level, int inner_format, int width, int height,
                            int border, unsigned format, unsigned type, const void *pixels);

image_function glTexImage2D;

// NOLINTNEXTLINE(readability-identifier-naming)
void glTexImage2D(unsigned target, int level, int inner_format, int width, int height, int border,
                  unsigned format, unsigned type, const void *pixels) {
    image_function *real;
    void *found = dlsym(RTLD_NEXT, "glTexImage2D");
    memcpy(&real, &found, sizeof real);

    const size_t count = 4 * (size_t)width * (size_t)height;
    float *rubbish = !pixels && format == GL_RGBA ? malloc(sizeof(float) * count + 1) : NULL;
    for (size_t i = 0; rubbish && i < count; i++) {
        rubbish[i] = 500;
    }
    real(target, level, inner_format, width, height, border, format, rubbish ? GL_FLOAT : type,
         rubbish ? rubbish : pixels);
    free(rubbish);
}

void *SDL_GL_GetProcAddress(const char *name);

// NOLINTNEXTLINE(readability-identifier-naming)
void *SDL_GL_GetProcAddress(const char *name) {
    image_function *own = glTexImage2D;
    void *(*real)(const char *);
    void *found = dlsym(RTLD_NEXT, "SDL_GL_GetProcAddress");
    memcpy(&real, &found, sizeof real);
    memcpy(&found, &own, sizeof found);
    return strcmp(name, "glTexImage2D") == 0 ? found : real(name);
}
