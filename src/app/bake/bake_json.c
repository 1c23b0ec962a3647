// A sheet's description, and the same in the JSON of TexturePacker, which many engines read.
#include "app/bake/bake_files.h"

#include "param/words.h"

#include <cJSON.h>
#include <string.h>

enum {
    DESCRIPTION_FORMAT = 1
};

static void add_number(cJSON *to, const char *name, double value) {
    cJSON_AddNumberToObject(to, name, round(value * 1e6) / 1e6);
}

static void add_pair(cJSON *to, const char *name, double x, double y) {
    const double pair[2] = {round(x * 1e6) / 1e6, round(y * 1e6) / 1e6};
    cJSON_AddItemToObject(to, name, cJSON_CreateDoubleArray(pair, 2));
}

static bool write_and_delete(cJSON *root, FILE *stream) {
    char *text = cJSON_Print(root);
    const bool ok = text != NULL;
    if (ok) {
        fprintf(stream, "%s\n", text);
    }
    cJSON_free(text);
    cJSON_Delete(root);
    return ok;
}

static void add_times(cJSON *root, const bake_plan *plan) {
    add_number(root, "frames", plan->frames);
    add_number(root, "frame_rate", 1 / plan->interval);
    add_number(root, "start", plan->moments[0]);
    add_number(root, "duration", plan->frames * plan->interval);
    add_number(root, "fade", plan->fade);
    cJSON_AddBoolToObject(root, "loop", plan->asked.loop);
    if (plan->asked.times == TIMES_UNEVEN) {
        cJSON *durations = cJSON_AddArrayToObject(root, "durations");
        for (int i = 0; i < plan->frames; i++) {
            cJSON_AddItemToArray(durations,
                                 cJSON_CreateNumber(round(cell_duration(plan, i) * 1e6) / 1e6));
        }
    }
}

static void add_files(cJSON *root, const baked_files *of) {
    for (int file = 0; file < FILE_COUNT; file++) {
        if (of->paths[file][0] && file != FILE_DESCRIPTION) {
            cJSON *list = cJSON_GetObjectItem(root, baked_file_list(file));
            list = list ? list : cJSON_AddObjectToObject(root, baked_file_list(file));
            cJSON_AddStringToObject(list, baked_file_key(file), baked_file_name(of, file));
        }
    }
    if (cJSON_GetArraySize(of->left_over) > 0) {
        cJSON_AddItemToObject(root, "left_over", cJSON_Duplicate(of->left_over, true));
    }
}

bool bake_write_description(const baked_files *of, FILE *stream) {
    const bake_plan *plan = of->plan;
    const bake_sheets *sheets = of->sheets;
    const bake_options *asked = &plan->asked;
    const v3 size = v3_sub(plan->window.high, plan->window.low);
    char alpha[16];
    words_pick(ALPHA_NAMES, asked->alpha, alpha, sizeof alpha);

    cJSON *root = cJSON_CreateObject();
    add_number(root, "format", DESCRIPTION_FORMAT);
    add_pair(root, "size", sheets->images[SHEET_COLOR].width, sheets->images[SHEET_COLOR].height);
    if (!asked->pack) {
        add_pair(root, "grid", asked->grid[0], asked->grid[1]);
    }
    add_pair(root, "cell", plan->cell[0], plan->cell[1]);
    add_number(root, "gutter", asked->gutter);
    add_number(root, "clean_mip_level", clean_mip_level(plan));
    add_times(root, plan);
    add_pair(root, "pivot", bake_pivot(plan, 0), bake_pivot(plan, 1));
    add_pair(root, "world_size", size.x, size.y);
    cJSON_AddStringToObject(root, "alpha", alpha);
    cJSON_AddStringToObject(root, "blend", sheets->blend_in_srgb ? "srgb" : "linear");
    add_number(root, "white", sheets->white);
    if (asked->wanted[SHEET_MOTION]) {
        add_number(root, "motion_scale", sheets->motion_scale);
    }

    add_files(root, of);

    cJSON *measures = cJSON_AddObjectToObject(root, "quality");
    if (asked->loop) {
        add_number(measures, "seam", sheets->seam);
    }
    add_number(measures, "clipped", plan->clipped);
    add_number(measures, "overexposed", sheets->overexposed);
    return write_and_delete(root, stream);
}

static void add_size(cJSON *box, const int size[2]) {
    add_number(box, "w", size[0]);
    add_number(box, "h", size[1]);
}

static void add_box(cJSON *to, const char *name, const int corner[2], const int size[2]) {
    cJSON *box = cJSON_AddObjectToObject(to, name);
    add_number(box, "x", corner[0]);
    add_number(box, "y", corner[1]);
    add_size(box, size);
}

// Whole milliseconds from the start, so that the durations add up.
static double milliseconds_to(const bake_plan *plan, int frame) {
    return round(1000 * (plan->moments[frame] - plan->moments[0]));
}

static void describe_frame(cJSON *to, const bake_plan *plan, const bake_frame *frame, int index) {
    add_box(to, "frame", frame->corner, frame->size);
    cJSON_AddBoolToObject(to, "rotated", false);
    cJSON_AddBoolToObject(to, "trimmed",
                          frame->size[0] < plan->cell[0] || frame->size[1] < plan->cell[1]);
    add_box(to, "spriteSourceSize", frame->offset, frame->size);
    add_size(cJSON_AddObjectToObject(to, "sourceSize"), plan->cell);

    // Phaser reads the first, and PixiJS the second.
    static const char *const names[] = {"pivot", "anchor"};
    for (int i = 0; i < COUNT_OF(names); i++) {
        cJSON *pivot = cJSON_AddObjectToObject(to, names[i]);
        add_number(pivot, "x", bake_pivot(plan, 0));
        add_number(pivot, "y", bake_pivot(plan, 1));
    }
    add_number(to, "duration", milliseconds_to(plan, index + 1) - milliseconds_to(plan, index));
}

bool bake_write_atlas(const baked_files *of, FILE *stream) {
    const image *sheet = &of->sheets->images[SHEET_COLOR];
    const char *file = baked_file_name(of, SHEET_COLOR);
    char stem[FILE_PATH_MAX], name[FILE_PATH_MAX + 16];
    snprintf(stem, sizeof stem, "%.*s", (int)(strlen(file) - strlen(".png")), file);

    cJSON *root = cJSON_CreateObject();
    cJSON *frames = cJSON_AddObjectToObject(root, "frames");
    cJSON *animation = cJSON_AddArrayToObject(cJSON_AddObjectToObject(root, "animations"), stem);
    for (int i = 0; i < of->plan->frames; i++) {
        snprintf(name, sizeof name, "%s_%04d", stem, i);
        describe_frame(cJSON_AddObjectToObject(frames, name), of->plan, &of->sheets->frames[i], i);
        cJSON_AddItemToArray(animation, cJSON_CreateString(name));
    }

    cJSON *meta = cJSON_AddObjectToObject(root, "meta");
    cJSON_AddStringToObject(meta, "app", "Sootlight");
    cJSON_AddStringToObject(meta, "version", soot_version());
    cJSON_AddStringToObject(meta, "image", file);
    cJSON_AddStringToObject(meta, "format", "RGBA8888");
    add_size(cJSON_AddObjectToObject(meta, "size"), (const int[]){sheet->width, sheet->height});
    cJSON_AddStringToObject(meta, "scale", "1");
    cJSON_AddBoolToObject(meta, "premultipliedAlpha", image_is_premultiplied(sheet));
    return write_and_delete(root, stream);
}
