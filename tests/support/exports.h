// Runs `bake` and `render` as the command line would, and reads back what they wrote.
#ifndef TESTS_SUPPORT_EXPORTS_H
#define TESTS_SUPPORT_EXPORTS_H

#include "app/commands/commands.h"
#include "support/scenes.h"

#include <cJSON.h>

// The words of `line` are separated by single spaces.
static inline void run_line(const command *chosen, char *line) {
    char *words[40] = {tested_path() == DRAW_CPU ? "--draw=cpu" : "--draw=gl"};
    int count = 1;
    for (char *word = strtok(line, " "); word; word = strtok(NULL, " ")) {
        words[count++] = word;
    }
    options given = {0};
    error problem = {0};
    const bool ok =
        options_parse(&given, chosen, (const command *[]){NULL}, count, words, &problem) &&
        chosen->run(&given, &problem) == EXIT_SUCCESS;
    options_free(&given, chosen);
    assert_string_equal(ok ? "" : problem.text, "");
}

static inline image load_png(const char *path) {
    image loaded;
    assert_true(image_load(path, &loaded, &(error){0}));
    return loaded;
}

typedef struct baked {
    char stem[FILE_PATH_MAX];
    image sheet;
    cJSON *description;
    int columns, frames, side; // The tests' cells are square.
} baked;

// `index` picks from a pair; it is -1 for a plain number.
static inline double described(const baked *from, const char *name, int index) {
    const cJSON *item = cJSON_GetObjectItem(from->description, name);
    item =
        item ? item : cJSON_GetObjectItem(cJSON_GetObjectItem(from->description, "quality"), name);
    item = index < 0 ? item : cJSON_GetArrayItem(item, index);
    assert_true(cJSON_IsNumber(item));
    return cJSON_GetNumberValue(item);
}

static inline file_data read_beside(const baked *sheet, const char *ending) {
    char path[FILE_PATH_MAX + 32];
    snprintf(path, sizeof path, "%s%s", sheet->stem, ending);
    file_data text;
    assert_true(file_read(path, 1 << 20, &text, &(error){0}));
    return text;
}

static inline baked bake_with(const char *scene_path, const char *flags) {
    baked made;
    const char *path = scratch_file("sheet.png", " ");
    snprintf(made.stem, sizeof made.stem, "%.*s", (int)strlen(path) - 4, path);

    char text[3 * FILE_PATH_MAX];
    snprintf(text, sizeof text, "%s -o %s --threads 1 %s", scene_path, path, flags);
    run_line(&bake_command, text);
    made.sheet = load_png(path);

    file_data json = read_beside(&made, ".json");
    made.description = cJSON_Parse(json.bytes);
    file_free(&json);
    made.columns =
        cJSON_HasObjectItem(made.description, "grid") ? (int)described(&made, "grid", 0) : 0;
    made.frames = (int)described(&made, "frames", -1);
    made.side = (int)described(&made, "cell", 0);
    return made;
}

static inline void baked_free(baked *old) {
    image_free(&old->sheet);
    cJSON_Delete(old->description);
}

// `pixel` counts through the cell by rows.
static inline const uint8_t *cell_pixel(const baked *of, const image *sheet, int frame, int pixel) {
    const div_t cell = div(frame, of->columns), within = div(pixel, of->side);
    return pixel_at(sheet, cell.rem * of->side + within.rem, cell.quot * of->side + within.quot);
}

static inline double cell_sum(const baked *of, int frame, int channel) {
    double sum = 0;
    for (int i = 0; i < of->side * of->side; i++) {
        sum += cell_pixel(of, &of->sheet, frame, i)[channel];
    }
    return sum;
}

#endif
