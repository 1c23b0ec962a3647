#include "app/bake/bake_files.h"

#include "app/bake/seal.h"
#include "app/job.h"
#include "app/output.h"
#include "app/overwrite.h"
#include "system/files.h"

#include <cJSON.h>
#include <stdlib.h>
#include <string.h>

static const struct {
    const char *key, *ending;                           // That takes the place of ".png".
    bool (*write)(const baked_files *of, FILE *stream); // Null for a sheet.
} kinds[FILE_COUNT] = {
    [SHEET_COLOR] = {"color", ".png", NULL},
    [SHEET_EMISSION] = {"emission", "_emission.png", NULL},
    [SHEET_NORMAL] = {"normal", "_normal.png", NULL},
    [SHEET_MOTION] = {"motion", "_motion.png", NULL},
    [SHEET_LIT_POSITIVE] = {"six_way_positive", "_six_way_positive.png", NULL},
    [SHEET_LIT_NEGATIVE] = {"six_way_negative", "_six_way_negative.png", NULL},
    [FILE_DESCRIPTION] = {"description", ".json", bake_write_description},
    [FILE_ATLAS] = {"atlas", ".atlas.json", bake_write_atlas},
    [FILE_GODOT_SCENE] = {"godot_scene", ".tscn", bake_write_godot_scene},
    [FILE_GODOT_IMPORT] = {"godot_import", ".png.import", bake_write_godot_import},
};

const char *baked_file_key(int file) {
    return kinds[file].key;
}

const char *baked_file_list(int file) {
    return file < SHEET_KIND_COUNT ? "sheets" : "files";
}

const char *baked_file_name(const baked_files *of, int file) {
    const char *slash = strrchr(of->paths[file], '/');
    return slash ? slash + 1 : of->paths[file];
}

static bool is_wanted(const bake_options *asked, int file) {
    if (file < SHEET_KIND_COUNT) {
        return asked->wanted[file];
    }
    return file == FILE_DESCRIPTION || (file == FILE_ATLAS ? asked->atlas : asked->godot != UNSET);
}

static void name_file(const bake_options *asked, baked_files *files, int file) {
    const int stem = (int)(strlen(asked->output) - strlen(".png"));
    snprintf(files->paths[file], sizeof files->paths[0], "%.*s%s", stem, asked->output,
             file == SHEET_COLOR ? asked->output + stem : kinds[file].ending);
}

// Null if there is none.
static cJSON *read_earlier_description(const bake_options *asked, baked_files *names) {
    for (int file = 0; file < FILE_COUNT; file++) {
        name_file(asked, names, file);
    }
    file_data text;
    file_read(names->paths[FILE_DESCRIPTION], TEXT_MAX_BYTES, &text, &(error){0});
    cJSON *earlier = cJSON_Parse(text.bytes);
    file_free(&text);
    return earlier;
}

static bool is_listed(const cJSON *earlier, const baked_files *files, int file) {
    const char *lists[] = {baked_file_list(file), "left_over"};
    for (int i = 0; i < COUNT_OF(lists); i++) {
        const char *listed = cJSON_GetStringValue(
            cJSON_GetObjectItem(cJSON_GetObjectItem(earlier, lists[i]), kinds[file].key));
        if (listed && strcmp(listed, baked_file_name(files, file)) == 0) {
            return true;
        }
    }
    return false;
}

// Only the sheet is named by the user. The files beside it must be those of an earlier bake, which
// its description lists.
static bool check_is_ours(const cJSON *earlier, const baked_files *files, int file,
                          error *problem) {
    const char *path = files->paths[file];
    if (file == SHEET_COLOR || !system_has_file(path)) {
        return true;
    }
    const char *objection =
        !is_listed(earlier, files, file == FILE_DESCRIPTION ? SHEET_COLOR : file)
            ? "is not from a bake of it"
        : file == FILE_GODOT_SCENE && !seal_is_whole(path) ? "has been edited"
                                                           : NULL;
    return !objection || fail(problem, SOOT_BAD_ARGUMENT,
                              "will not write over '%s', which goes beside the sheet and %s; move "
                              "it away, or give -o another name",
                              path, objection);
}

bool bake_check_paths(const bake_options *asked, const scene *inputs, error *problem) {
    baked_files names = {0};
    cJSON *earlier = read_earlier_description(asked, &names);
    bool ok = true;
    for (int i = 0; ok && i < FILE_COUNT; i++) {
        ok = (i != SHEET_COLOR && !is_wanted(asked, i)) ||
             (overwrite_check(inputs, names.paths[i], problem) &&
              check_is_ours(earlier, &names, i, problem));
    }
    cJSON_Delete(earlier);
    return ok;
}

// Names the files that are wanted, and returns the list of those that are left over.
static cJSON *choose_files(const bake_options *asked, baked_files *names) {
    cJSON *earlier = read_earlier_description(asked, names), *left_over = cJSON_CreateObject();
    for (int file = SHEET_COLOR + 1; file < FILE_COUNT; file++) {
        if (is_wanted(asked, file)) {
            continue;
        }
        if (is_listed(earlier, names, file) && system_has_file(names->paths[file])) {
            cJSON_AddStringToObject(left_over, kinds[file].key, baked_file_name(names, file));
            fprintf(stderr,
                    "Warning: '%s' is from an earlier bake, and may not match this sheet.\n",
                    names->paths[file]);
        }
        names->paths[file][0] = '\0';
    }
    cJSON_Delete(earlier);
    return left_over;
}

static bool write_file(const baked_files *of, int file, output *to, error *problem) {
    if (!output_open(to, of->paths[file], problem)) {
        return false;
    }
    if (!kinds[file].write) {
        return output_add_png(to, &of->sheets->images[file], problem);
    }
    return (kinds[file].write(of, to->stream) || fail_plainly(problem, SOOT_NO_MEMORY)) &&
           output_flush(to, problem) && (file != FILE_GODOT_SCENE || seal_add(to, problem));
}

bool bake_write(const bake_plan *plan, const bake_sheets *sheets, error *problem) {
    baked_files names = {.plan = plan, .sheets = sheets};
    output *files = calloc(FILE_COUNT, sizeof *files);
    if (!files) {
        return fail_plainly(problem, SOOT_NO_MEMORY);
    }
    cJSON *left_over = choose_files(&plan->asked, &names);
    names.left_over = left_over;

    bool ok = true;
    for (int file = 0; ok && file < FILE_COUNT; file++) {
        ok = !names.paths[file][0] ||
             (write_file(&names, file, &files[file], problem) && job_carries_on(problem));
    }
    for (output *each = files; each < files + FILE_COUNT; each++) {
        ok = ok && (!each->stream || output_finish(each, problem));
        output_abandon(each);
    }
    cJSON_Delete(left_over);
    free(files);
    return ok;
}
