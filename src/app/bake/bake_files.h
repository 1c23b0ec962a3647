// The files that a bake writes: the sheets, and what tells an engine how to play them.
#ifndef APP_BAKE_BAKE_FILES_H
#define APP_BAKE_BAKE_FILES_H

#include "app/bake/bake.h"

#include <stdio.h>

// These follow the sheets.
enum {
    FILE_DESCRIPTION = SHEET_KIND_COUNT,
    FILE_ATLAS,
    FILE_GODOT_SCENE,
    FILE_GODOT_IMPORT,
    FILE_COUNT
};

typedef struct baked_files {
    const bake_plan *plan;
    const bake_sheets *sheets;
    char paths[FILE_COUNT][FILE_PATH_MAX + 32]; // Empty for those that are not wanted.
    const struct cJSON *left_over; // The names of an earlier bake's other files, by their keys.
} baked_files;

// What the description calls a file, and the object in it that has that key.
const char *baked_file_key(int file);
const char *baked_file_list(int file);
const char *baked_file_name(const baked_files *of, int file);

// Where the effect's origin is along an axis of a cell, as a share of it from the top left.
static inline double bake_pivot(const bake_plan *plan, int axis) {
    const v3 size = v3_sub(plan->window.high, plan->window.low);
    return axis == 0 ? -plan->window.low.x / size.x : plan->window.high.y / size.y;
}

// Each is false if out of memory.
bool bake_write_description(const baked_files *of, FILE *stream);
bool bake_write_atlas(const baked_files *of, FILE *stream);
bool bake_write_godot_scene(const baked_files *of, FILE *stream);
bool bake_write_godot_import(const baked_files *of, FILE *stream);

// Tries every path that will be written.
bool bake_check_paths(const bake_options *asked, const scene *inputs, error *problem);

// All the files, or none.
bool bake_write(const bake_plan *plan, const bake_sheets *sheets, error *problem);

#endif
