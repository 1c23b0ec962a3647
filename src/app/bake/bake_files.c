#include "app/bake/bake_files.h"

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

static void name_files(const bake_options *asked, baked_files *files) {
    const int stem = (int)(strlen(asked->output) - strlen(".png"));
    snprintf(files->paths[SHEET_COLOR], sizeof files->paths[0], "%s", asked->output);
    for (int file = SHEET_COLOR + 1; file < FILE_COUNT; file++) {
        if (is_wanted(asked, file)) {
            snprintf(files->paths[file], sizeof files->paths[0], "%.*s%s", stem, asked->output,
                     kinds[file].ending);
        }
    }
}

// Only the sheet is named by the user. The files beside it must be those of an earlier bake, which
// its description lists.
static bool check_is_ours(const cJSON *earlier, const baked_files *files, int file,
                          error *problem) {
    const char *path = files->paths[file];
    const int sign = file == FILE_DESCRIPTION ? SHEET_COLOR : file;
    const char *listed = cJSON_GetStringValue(
        cJSON_GetObjectItem(cJSON_GetObjectItem(earlier, baked_file_list(sign)), kinds[sign].key));
    return file == SHEET_COLOR || !system_has_file(path) ||
           (listed && strcmp(listed, baked_file_name(files, sign)) == 0) ||
           fail(problem, SOOT_BAD_ARGUMENT,
                "will not write over '%s', which goes beside the sheet and is not from its latest "
                "bake; move it away, or give -o another name",
                path);
}

bool bake_check_paths(const bake_options *asked, const scene *inputs, error *problem) {
    baked_files names = {0};
    name_files(asked, &names);
    file_data text;
    file_read(names.paths[FILE_DESCRIPTION], TEXT_MAX_BYTES, &text, &(error){0});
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

static bool write_file(const baked_files *of, int file, output *to, error *problem) {
    if (!output_open(to, of->paths[file], problem)) {
        return false;
    }
    if (!kinds[file].write) {
        return output_add_png(to, &of->sheets->images[file], problem);
    }
    return (kinds[file].write(of, to->stream) || fail_plainly(problem, SOOT_NO_MEMORY)) &&
           output_flush(to, problem);
}

bool bake_write(const bake_plan *plan, const bake_sheets *sheets, error *problem) {
    baked_files names = {.plan = plan, .sheets = sheets};
    name_files(&plan->asked, &names);
    output *files = calloc(FILE_COUNT, sizeof *files);
    if (!files) {
        return fail_plainly(problem, SOOT_NO_MEMORY);
    }

    bool ok = true;
    for (int file = 0; ok && file < FILE_COUNT; file++) {
        ok = !names.paths[file][0] ||
             (write_file(&names, file, &files[file], problem) && job_carries_on(problem));
    }
    for (output *each = files; each < files + FILE_COUNT; each++) {
        ok = ok && (!each->stream || output_finish(each, problem));
        output_abandon(each);
    }
    free(files);
    return ok;
}
