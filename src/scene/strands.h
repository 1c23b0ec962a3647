// Users' grooms: Cem Yuksel's .hair files, and the .tfx files of TressFX 3 and 4.
#ifndef SCENE_STRANDS_H
#define SCENE_STRANDS_H

#include "base/error.h"

typedef struct strand_set {
    soot_vec3 *points; // Each strand's in turn.
    uint32_t *point_counts;
    size_t strand_count;
    bool pinned_tips;
} strand_set;

bool strands_load(const char *path, strand_set *loaded, error *problem);

// The format goes by the extension of `name`.
bool strands_decode(const char *name, const void *bytes, size_t size, strand_set *out,
                    error *problem);
void strands_free(strand_set *old);

#endif
