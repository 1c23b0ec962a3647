#include "support/scenes.h"

#include "app/platform/display.h"

#include <ftw.h>

static char folder[] = "/tmp/sootlight-test-XXXXXX";

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk) {
    (void)status;
    (void)kind;
    (void)walk;
    return remove(path);
}

static void remove_folder(void) {
    nftw(folder, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
}

const char *scratch_file(const char *name, const char *format, ...) {
    static char paths[8][FILE_PATH_MAX];
    static int calls;
    if (calls == 0) {
        assert_non_null(mkdtemp(folder));
        atexit(remove_folder);
    }
    char *path = paths[calls++ % 8];
    snprintf(path, FILE_PATH_MAX, "%s/%s", folder, name);
    FILE *file = fopen(path, "w");
    assert_non_null(file);
    va_list arguments;
    va_start(arguments, format);
    vfprintf(file, format, arguments);
    va_end(arguments);
    fclose(file);
    return path;
}

const char *data_file(const char *name) {
    static char path[FILE_PATH_MAX];
    struct stat status;
    snprintf(path, sizeof path, "%s/%s", TEST_DATA, name);
    if (!TEST_DATA[0] || stat(path, &status) != 0) {
        print_message("skipped, because there is no %s\n", path);
        skip();
    }
    return path;
}

player open_scene(const char *name, ...) {
    const char *sets[32];
    options given = {.sets.words = sets, .seed = UNSET, .threads = 1};
    va_list arguments;
    va_start(arguments, name);
    while ((sets[given.sets.count] = va_arg(arguments, const char *)) != NULL) {
        given.sets.count++;
    }
    va_end(arguments);
    return open_scene_with(name, given);
}

player open_scene_with(const char *name, options given) {
    player opened;
    error problem;
    if (!player_open(&opened, name, &given, true, &problem)) {
        print_error("%s\n", problem.text);
        _fail(__FILE__, __LINE__);
    }
    return opened;
}

rig rig_of(const player *opened) {
    const node *place = opened->scene->nodes;
    while (!place->effect_path) {
        place++;
    }
    return (rig){opened->scene->world, place->copies[0]};
}

draw_path tested_path(void) {
    const char *wanted = getenv("SOOTLIGHT_TEST_DRAW");
    return wanted && strcmp(wanted, "cpu") == 0 ? DRAW_CPU : DRAW_GL;
}

renderer *drawer_of(draw_path path) {
    static display screens[DRAW_CPU + 1];
    error problem;
    if (!screens[path].drawer && !display_open_offscreen(&screens[path], path, &problem)) {
        fail_msg("%s", problem.text);
    }
    return screens[path].drawer;
}

const image *take_next_shot(player *of, shot view, draw_path path) {
    static image pictures[4];
    static int calls;
    renderer *drawer = drawer_of(path);
    error problem = {0};
    image *taken = &pictures[calls++ % 4];
    image_free(taken);
    if (player_prepare(of, of->scene->camera, &view, &problem)) {
        renderer_upload(drawer, &view);
        if (renderer_draw(drawer, &view, &problem)) {
            renderer_read(drawer, taken, &problem);
        }
    }
    assert_string_equal(problem.text, "");
    return taken;
}

const image *take_shot(player *of, shot view, draw_path path) {
    renderer_forget_scene(drawer_of(path));
    return take_next_shot(of, view, path);
}

const image *take_picture(player *of, int width, int height, quality level) {
    return take_shot(of, (shot){.width = width, .height = height, .level = level}, tested_path());
}

double mean_difference(const image *a, const image *b) {
    const int count = 4 * a->width * a->height;
    double sum = 0;
    for (int i = 0; i < count; i++) {
        sum += abs(a->pixels[i] - b->pixels[i]);
    }
    return sum / (0.75 * count);
}

double likeness(const image *a, const image *b) {
    const int count = 4 * a->width * a->height;
    double sum = 1e-9;
    for (int i = 0; i < count; i++) {
        const int change = i % 4 == 3 ? 0 : a->pixels[i] - b->pixels[i];
        sum += change * change;
    }
    return 10 * log10(255.0 * 255 * 0.75 * count / sum);
}
