// What the two hair formats share.
#ifndef TESTS_FUZZ_STRAND_FILES_H
#define TESTS_FUZZ_STRAND_FILES_H

#include "fuzz/fuzz.h"
#include "scene/strands.h"

#include <string.h>

// The library refuses what the format allows but no groom can be, such as a point at infinity.
static inline void grow_hair(const strand_set *set) {
    static const char text[] = "format = 1\n[hair h]\nfile = given\nhairs = 20\n";
    const soot_effect_def effect = {.size = sizeof effect, .text = text, .length = strlen(text)};
    const soot_strands_def strands = {.size = sizeof strands,
                                      .points = set->points,
                                      .point_counts = set->point_counts,
                                      .strand_count = set->strand_count,
                                      .pinned_tips = set->pinned_tips};

    soot_world *world;
    soot_id id;
    require(soot_create(&small_world, &world) == SOOT_OK);
    require(soot_add_effect(world, &effect, &id) == SOOT_OK);

    if (soot_set_strands(world, id, "h", &strands) == SOOT_OK) {
        step_and_prepare(world);
    } else {
        require(soot_last_error(world)[0]);
    }
    soot_destroy(world);
}

// The name's extension picks the format.
static inline void decode_strands(const char *name, const uint8_t *bytes, size_t size) {
    strand_set set = {0};
    error problem = {0};

    if (strands_decode(name, bytes, size, &set, &problem)) {
        grow_hair(&set);
        strands_free(&set);
    } else {
        require(problem.text[0]);
    }
}

#endif
