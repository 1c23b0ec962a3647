// The sprites and models that are compiled into the renderer.
#ifndef RENDER_BUILTIN_H
#define RENDER_BUILTIN_H

#include "base/embedded.h"

extern embedded_file render_sprites[], render_models[];

// Null unless the name starts with "builtin:" and is one of them.
static inline const embedded_file *builtin_find(const char *name) {
    static const char prefix[] = "builtin:";
    if (strncmp(name, prefix, strlen(prefix)) != 0) {
        return NULL;
    }
    const embedded_file *sprite = embedded_find(render_sprites, name + strlen(prefix));
    return sprite ? sprite : embedded_find(render_models, name + strlen(prefix));
}

#endif
