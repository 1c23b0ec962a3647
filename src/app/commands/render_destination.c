#include "app/commands/render.h"

#include "app/output.h"
#include "system/files.h"

#include "app/overwrite.h"
#include <string.h>

typedef struct number_mark {
    const char *start, *end;
    int digits;
} number_mark;

// The last one. Any other percent sign is part of the name.
static number_mark find_mark(const char *name) {
    const char *slash = strrchr(name, '/');
    number_mark found = {0};
    for (const char *at = strchr(slash ? slash : name, '%'); at; at = strchr(at + 1, '%')) {
        const char *width = at + 1 + (at[1] == '0');
        const bool has_width = *width >= '1' && *width <= '9';
        if (width[has_width] == 'd') {
            found = (number_mark){at, width + has_width + 1, has_width ? *width - '0' : 1};
        }
    }
    return found;
}

bool render_name_has_mark(const char *name) {
    return find_mark(name).start != NULL;
}

static bool name_frame(const render_destination *of, long number, char path[FILE_PATH_MAX],
                       error *problem) {
    const number_mark mark = find_mark(of->name);
    const int length = of->numbered && mark.start ? snprintf(path, FILE_PATH_MAX, "%.*s%0*ld%s",
                                                             (int)(mark.start - of->name), of->name,
                                                             mark.digits, number, mark.end)
                                                  : snprintf(path, FILE_PATH_MAX, "%s", of->name);
    return length < FILE_PATH_MAX ||
           fail(problem, SOOT_OVER_LIMIT, "the output's name is too long");
}

// If this fails, so does the first write, which says why.
static void make_folder_of(const char *name) {
    const char *slash = strrchr(name, '/');
    if (slash) {
        char folder[FILE_PATH_MAX];
        snprintf(folder, sizeof folder, "%.*s", (int)(slash - name), name);
        system_make_folder(folder);
    }
}

bool render_destination_check(const render_destination *of, const scene *inputs, long first_number,
                              int count, error *problem) {
    const bool is_video = video_knows_extension(of->name);
    if (of->numbered && !is_video) {
        make_folder_of(of->name);
    }
    for (int i = 0; i < (is_video ? 1 : count); i++) {
        char path[FILE_PATH_MAX];
        if (!name_frame(of, first_number + i, path, problem)) {
            return false;
        }

        // A frame that is not there yet can be written if the first can.
        const bool matters = i == 0 || system_has_file(path);
        if (matters && !overwrite_check(inputs, is_video ? of->name : path, problem)) {
            return false;
        }
    }
    return true;
}

bool render_destination_open(render_destination *opened, const int size[2], double fps,
                             error *problem) {
    if (!video_knows_extension(opened->name)) {
        return true;
    }
    opened->clip = video_open(opened->name, size[0], size[1], fps, problem);
    return opened->clip != NULL;
}

bool render_destination_add(render_destination *to, long number, const image *picture,
                            error *problem) {
    if (to->clip) {
        return video_write(to->clip, picture, problem);
    }
    char path[FILE_PATH_MAX];
    return name_frame(to, number, path, problem) && output_png(path, picture, problem);
}

bool render_destination_close(render_destination *old, bool complete, error *problem) {
    video *clip = old->clip;
    old->clip = NULL;
    if (clip && complete) {
        return video_finish(clip, problem);
    }
    video_abandon(clip);
    return complete;
}
