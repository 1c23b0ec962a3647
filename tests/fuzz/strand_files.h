// What the two hair formats share.
#ifndef TESTS_FUZZ_STRAND_FILES_H
#define TESTS_FUZZ_STRAND_FILES_H

#include "fuzz/fuzz.h"
#include "scene/strands.h"

#include <math.h>

// Reads every point that the set claims to have. The name's extension picks the format.
static inline void decode_strands(const char *name, const uint8_t *bytes, size_t size) {
    strand_set set = {0};
    error problem = {0};
    if (!strands_decode(name, bytes, size, &set, &problem)) {
        require(problem.text[0]);
        return;
    }

    const soot_vec3 *point = set.points;
    for (size_t strand = 0; strand < set.strand_count; strand++) {
        for (uint32_t i = 0; i < set.point_counts[strand]; i++, point++) {
            require(isfinite(point->x) && isfinite(point->y) && isfinite(point->z));
        }
    }
    strands_free(&set);
}

#endif
