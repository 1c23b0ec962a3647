// Writes the sheets with their description, and says how good they are.
#include "app/bake/bake.h"

#include "app/job.h"
#include "app/output.h"
#include "param/words.h"

#include "app/overwrite.h"
#include "scene/system.h"
#include <cJSON.h>
#include <stdlib.h>
#include <string.h>

// Past these, there is a warning.
#define WORST_SEAM 1.5
#define WORST_CLIPPING 0.01f
#define WORST_OVEREXPOSURE 0.05f

enum {
    DESCRIPTION_FORMAT = 1,
    DESCRIPTION = SHEET_KIND_COUNT,
    FILE_COUNT
};

static const char *const sheet_names[SHEET_KIND_COUNT] = {
    "color", "emission", "normal", "motion", "six_way_positive", "six_way_negative"};

typedef struct file_names {
    char paths[FILE_COUNT][FILE_PATH_MAX + 32]; // Empty for those that are not wanted.
} file_names;

static void name_files(const bake_options *asked, file_names *names) {
    const int stem = (int)(strlen(asked->output) - strlen(".png"));
    const size_t capacity = sizeof names->paths[0];
    memset(names, 0, sizeof *names);
    snprintf(names->paths[SHEET_COLOR], capacity, "%s", asked->output);
    snprintf(names->paths[DESCRIPTION], capacity, "%.*s.json", stem, asked->output);
    for (int kind = SHEET_COLOR + 1; kind < SHEET_KIND_COUNT; kind++) {
        if (asked->wanted[kind]) {
            snprintf(names->paths[kind], capacity, "%.*s_%s.png", stem, asked->output,
                     sheet_names[kind]);
        }
    }
}

static const char *without_folder(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

// Only the sheet is named by the user. The files beside it must be those of an earlier bake, which
// its description lists.
static bool check_is_ours(const cJSON *earlier, const file_names *names, int index,
                          error *problem) {
    const char *path = names->paths[index];
    const int kind = index == DESCRIPTION ? SHEET_COLOR : index;
    const char *listed = cJSON_GetStringValue(
        cJSON_GetObjectItem(cJSON_GetObjectItem(earlier, "sheets"), sheet_names[kind]));
    return index == SHEET_COLOR || !system_is_same_file(path, path) ||
           (listed && strcmp(listed, without_folder(names->paths[kind])) == 0) ||
           fail(problem, SOOT_BAD_ARGUMENT,
                "will not write over '%s', which goes beside the sheet and is not from its latest "
                "bake; move it away, or give -o another name",
                path);
}

bool bake_check_paths(const bake_options *asked, const scene *inputs, error *problem) {
    file_names names;
    name_files(asked, &names);
    file_data text;
    file_read(names.paths[DESCRIPTION], TEXT_MAX_BYTES, &text, &(error){0});
    cJSON *earlier = cJSON_Parse(text.bytes);
    file_free(&text);

    bool ok = true;
    for (int i = 0; ok && i < FILE_COUNT; i++) {
        ok = !names.paths[i][0] || (overwrite_check(inputs, names.paths[i], problem) &&
                                    check_is_ours(earlier, &names, i, problem));
    }
    cJSON_Delete(earlier);
    return ok;
}

// In levels, summed over the cell. A straight colour counts only as far as it is seen.
static double cell_difference(const bake_plan *plan, const image *sheet, const int frames[2]) {
    double sum = 0;
    for (int i = 0; i < plan->cell[0] * plan->cell[1]; i++) {
        int levels[2][4];
        for (int side = 0; side < 2; side++) {
            const int x = frames[side] % plan->asked.grid[0] * plan->cell[0] + i % plan->cell[0];
            const int y = frames[side] / plan->asked.grid[0] * plan->cell[1] + i / plan->cell[0];
            const uint8_t *pixel =
                sheet->pixels + 4 * ((size_t)y * (size_t)sheet->width + (size_t)x);
            for (int c = 0; c < 4; c++) {
                levels[side][c] =
                    pixel[c] * (c == 3 || image_is_premultiplied(sheet) ? 255 : pixel[3]);
            }
        }
        for (int c = 0; c < 4; c++) {
            sum += abs(levels[0][c] - levels[1][c]) / 255.0;
        }
    }
    return sum;
}

// The step from the last frame to the first, as a multiple of the mean of the other steps.
static double measure_seam(const bake_plan *plan, const image *sheet) {
    double steps = 0;
    for (int frame = 1; frame < plan->frames; frame++) {
        steps += cell_difference(plan, sheet, (int[]){frame - 1, frame}) / (plan->frames - 1);
    }
    return steps > 0 ? cell_difference(plan, sheet, (int[]){plan->frames - 1, 0}) / steps : 0;
}

// The smallest mipmap in which the texels along each cell's border are still empty.
static int clean_mip_level(const bake_plan *plan) {
    int level = 0;
    while (2 << level <= plan->asked.gutter &&
           (plan->cell[0] | plan->cell[1]) % (2 << level) == 0) {
        level++;
    }
    return level;
}

static void add_number(cJSON *to, const char *name, double value) {
    cJSON_AddNumberToObject(to, name, round(value * 1e6) / 1e6);
}

static void add_pair(cJSON *to, const char *name, double x, double y) {
    const double pair[2] = {round(x * 1e6) / 1e6, round(y * 1e6) / 1e6};
    cJSON_AddItemToObject(to, name, cJSON_CreateDoubleArray(pair, 2));
}

static cJSON *describe(const bake_plan *plan, const bake_sheets *sheets, const file_names *names,
                       double seam) {
    const bake_options *asked = &plan->asked;
    const v3 size = v3_sub(plan->window.high, plan->window.low);
    char alpha[16];
    words_pick(ALPHA_NAMES, asked->alpha, alpha, sizeof alpha);

    cJSON *root = cJSON_CreateObject();
    add_number(root, "format", DESCRIPTION_FORMAT);
    add_pair(root, "size", asked->size[0], asked->size[1]);
    add_pair(root, "grid", asked->grid[0], asked->grid[1]);
    add_pair(root, "cell", plan->cell[0], plan->cell[1]);
    add_number(root, "gutter", asked->gutter);
    add_number(root, "clean_mip_level", clean_mip_level(plan));
    add_number(root, "frames", plan->frames);
    add_number(root, "frame_rate", 1 / plan->interval);
    add_number(root, "start", plan->start);
    add_number(root, "duration", plan->frames * plan->interval);
    cJSON_AddBoolToObject(root, "loop", asked->loop);
    add_pair(root, "pivot", -plan->window.low.x / size.x, plan->window.high.y / size.y);
    add_pair(root, "world_size", size.x, size.y);
    cJSON_AddStringToObject(root, "alpha", alpha);
    cJSON_AddStringToObject(root, "blend", sheets->blend_in_srgb ? "srgb" : "linear");
    add_number(root, "white", sheets->white);
    if (asked->wanted[SHEET_MOTION]) {
        add_number(root, "motion_scale", sheets->motion_scale);
    }

    cJSON *files = cJSON_AddObjectToObject(root, "sheets");
    for (int kind = 0; kind < SHEET_KIND_COUNT; kind++) {
        if (asked->wanted[kind]) {
            cJSON_AddStringToObject(files, sheet_names[kind], without_folder(names->paths[kind]));
        }
    }

    cJSON *measures = cJSON_AddObjectToObject(root, "quality");
    if (asked->loop) {
        add_number(measures, "seam", seam);
    }
    add_number(measures, "clipped", plan->clipped);
    add_number(measures, "overexposed", sheets->overexposed);
    return root;
}

static bool write_files(const bake_sheets *sheets, const file_names *names, const char *description,
                        error *problem) {
    output *files = calloc(FILE_COUNT, sizeof *files);
    if (!files) {
        return fail_plainly(problem, SOOT_NO_MEMORY);
    }

    bool ok = output_open(&files[DESCRIPTION], names->paths[DESCRIPTION], problem);
    if (ok) {
        fprintf(files[DESCRIPTION].stream, "%s\n", description);
        ok = output_flush(&files[DESCRIPTION], problem);
    }
    for (int kind = 0; ok && kind < SHEET_KIND_COUNT; kind++) {
        ok = !names->paths[kind][0] ||
             (output_open(&files[kind], names->paths[kind], problem) &&
              output_add_png(&files[kind], &sheets->images[kind], problem) &&
              job_carries_on(problem));
    }

    for (output *each = files; each < files + FILE_COUNT; each++) {
        ok = ok && (!each->stream || output_finish(each, problem));
        output_abandon(each);
    }
    free(files);
    return ok;
}

static void print_report(const bake_plan *plan, const bake_sheets *sheets, double seam) {
    const bake_options *asked = &plan->asked;
    const v3 size = v3_sub(plan->window.high, plan->window.low);
    job_clear_progress();
    printf("%s: %d frames of %dx%d pixels and %.3g x %.3g m, at %.4g a second from %.4g s\n",
           asked->output, plan->frames, plan->cell[0], plan->cell[1], size.x, size.y,
           1 / plan->interval, plan->start);
    if (asked->loop) {
        printf("  seam         %.2f times an ordinary step\n", seam);
    }
    printf("  clipped      %.1f%% of the fullest frame\n", 100 * plan->clipped);
    printf("  overexposed  %.1f%% of the visible pixels\n", 100 * sheets->overexposed);
    fflush(stdout);

    if (plan->endless) {
        fputs("Warning: the effect goes on, so this is only its start. Try --loop, or --to.\n",
              stderr);
    }
    if (asked->loop && seam > WORST_SEAM) {
        fputs("Warning: the seam will show. Does the effect burst there? Try another --from.\n",
              stderr);
    }
    if (plan->clipped > WORST_CLIPPING) {
        fputs("Warning: the effect is clipped at the cells' borders. Try a larger --width.\n",
              stderr);
    }
    if (sheets->overexposed > WORST_OVEREXPOSURE) {
        fputs("Warning: much of the sheet is overexposed. Try a lower --set stage.exposure.\n",
              stderr);
    }
}

bool bake_write(const bake_plan *plan, const bake_sheets *sheets, error *problem) {
    file_names names;
    name_files(&plan->asked, &names);
    const double seam = plan->asked.loop ? measure_seam(plan, &sheets->images[SHEET_COLOR]) : 0;

    cJSON *description = describe(plan, sheets, &names, seam);
    char *text = cJSON_Print(description);
    const bool ok =
        text ? write_files(sheets, &names, text, problem) : fail_plainly(problem, SOOT_NO_MEMORY);
    cJSON_free(text);
    cJSON_Delete(description);
    if (ok) {
        print_report(plan, sheets, seam);
    }
    return ok;
}
