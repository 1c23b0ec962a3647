// One built-in scene on its stage, with an effect whose text the page supplies.
#include "app/editor/text/rewrite.h"
#include "app/window/auto_quality.h"
#include "app/window/camera.h"
#include "param/words.h"
#include "scene/warnings.h"
#include "shared.h"

#include <stdlib.h>

enum {
    MAX_MEBIBYTES = 256,
    BLOCK_HEADER = 64 // Keeps a block's size, and its alignment.
};

extern embedded_file render_sprites[], render_models[], builtin_assets[], builtin_models[];
embedded_file *const fetched_lists[] = {render_sprites, render_models, builtin_assets,
                                        builtin_models, NULL};

typedef struct budget {
    size_t used;
    bool is_spent;
} budget;

static struct {
    scene *current;
    budget *memory;
    shared_text *text;
    const node *place; // Whose effect that is.
    camera_params camera;
    renderer *drawer;
    frame_room frames;
    auto_quality quality;
    error problem;
    char answer[4 * SOOT_VALUE_MAX];
} page;

static void *allocate_within(void *user, size_t bytes) {
    budget *own = user;
    const size_t limit = (size_t)MAX_MEBIBYTES << 20;
    char *block = bytes <= limit - own->used ? malloc(bytes + BLOCK_HEADER) : NULL;
    if (!block) {
        own->is_spent = true;
        return NULL;
    }
    own->used += bytes;
    memcpy(block, &bytes, sizeof bytes);
    return block + BLOCK_HEADER;
}

static void release_within(void *user, void *memory) {
    size_t bytes;
    if (memory) {
        memcpy(&bytes, (char *)memory - BLOCK_HEADER, sizeof bytes);
        ((budget *)user)->used -= bytes;
        free((char *)memory - BLOCK_HEADER);
    }
}

static bool fits(const budget *memory) {
    return !memory->is_spent ||
           fail(&page.problem, SOOT_OVER_LIMIT,
                "This effect is too large for a page: it needs more than %d MiB. The desktop "
                "program can play it.",
                MAX_MEBIBYTES);
}

typedef struct edited_effect {
    const char *places; // With '|' between them.
    const shared_text *text;
} edited_effect;

static const char *find_text(const void *user, const char *place, size_t *length) {
    const edited_effect *edited = user;
    *length = edited->text->length;
    return place[0] && words_find(edited->places, place) >= 0 ? edited->text->bytes : NULL;
}

static scene *open_within(const char *name, const edited_effect *edited, budget *memory) {
    const soot_world_def def = {.size = sizeof def,
                                .allocate = allocate_within,
                                .release = release_within,
                                .allocator = memory};
    return scene_open(name, &(scene_texts){find_text, edited}, &def, &page.problem);
}

// Reserving shows the most that it can ever need. That is tried on a scene of its own, since the
// room is not all wanted at once.
static bool try_size(const char *name, const edited_effect *edited, const char *first_place) {
    budget memory = {0};
    scene *trial = open_within(name, edited, &memory);
    if (trial) {
        soot_reserve(trial->world, scene_find_node(trial, first_place)->id, 1);
    }
    scene_close(trial);
    return fits(&memory) && trial;
}

EXPORT(const char *, last_error, (void)) {
    return page.problem.text;
}

// `places` are those that show the edited effect. On failure, the earlier scene goes on.
EXPORT(bool, open_scene,
       (const char *name, const char *places, const char *text, bool keeps_view)) {
    char first[NAME_MAX_BYTES];
    words_pick(places, 0, first, sizeof first);
    shared_text *copy = shared_text_from(text);
    budget *memory = calloc(1, sizeof *memory);
    const edited_effect edited = {places, copy};
    scene *opened = !copy || !memory                 ? NULL
                    : try_size(name, &edited, first) ? open_within(name, &edited, memory)
                                                     : NULL;
    if (!opened) {
        shared_text_release(copy);
        free(memory);
        return false;
    }

    scene_close(page.current);
    free(page.memory);
    shared_text_release(page.text);
    page.current = opened;
    page.memory = memory;
    page.text = copy;
    page.place = scene_find_node(opened, first);
    if (!keeps_view) {
        scene_frame_effects(opened);
        page.camera = *opened->camera;
    }
    if (page.drawer) {
        renderer_forget_scene(page.drawer);
    }
    return true;
}

// Again whenever more of the renderer's own sprites have been fetched.
EXPORT(bool, make_renderer, (void)) {
    renderer_destroy(page.drawer);
    page.drawer = renderer_create_on_gl(find_imported_function, true, &page.problem);
    page.quality = auto_quality_start(QUALITY_AUTO, true);
    return page.drawer != NULL;
}

EXPORT(double, scene_time, (void)) {
    return scene_info(page.current).time;
}

EXPORT(double, scene_prewarm, (void)) {
    return page.current->stage->prewarm;
}

EXPORT(size_t, scene_particles, (void)) {
    return scene_info(page.current).particles;
}

EXPORT(uint64_t, scene_hash, (void)) {
    return soot_hash(page.current->world);
}

// By one step at most.
EXPORT(bool, advance, (double seconds)) {
    soot_advance(page.current->world, seconds, 1);
    return fits(page.memory);
}

EXPORT(void, restart, (void)) {
    scene_restart(page.current);
    page.memory->is_spent = false;
}

EXPORT(void, fire_trigger, (const char *name)) {
    scene_trigger(page.current, name);
}

EXPORT(void, orbit, (float sideways, float upward, float notches)) {
    camera_turn(&page.camera, sideways, upward);
    camera_zoom(&page.camera, notches);
}

EXPORT(void, reset_view, (void)) {
    page.camera = *page.current->camera;
}

// `interval` is the seconds since the frame before, or 0 for a still picture.
EXPORT(bool, draw, (int width, int height, double interval)) {
    if (interval > 0) {
        auto_quality_observe(&page.quality, (frame_timing){interval, interval, 0});
    }
    shot picture = {.width = width,
                    .height = height,
                    .level = interval > 0 ? page.quality.level : QUALITY_HIGH,
                    .thrift = interval > 0 ? page.quality.thrift : 0,
                    .moving = interval > 0};
    shot_aim(&picture, page.current, &page.camera);
    if (!shot_prepare(&picture, page.current, &page.frames, &page.problem)) {
        return false;
    }
    renderer_upload(page.drawer, &picture);
    return renderer_draw(page.drawer, &picture, &page.problem);
}

static void add_line(void *unused, const char *line) {
    (void)unused;
    const size_t used = strlen(page.answer);
    snprintf(page.answer + used, sizeof page.answer - used, "%s\n", line);
}

EXPORT(const char *, list_warnings, (void)) {
    page.answer[0] = '\0';
    scene_each_warning(page.current, add_line, NULL);
    return page.answer;
}

EXPORT(const char *, list_triggers, (void)) {
    const document *doc = &page.current->doc;
    page.answer[0] = '\0';
    for (const section *each = doc->sections; each < doc->sections + doc->count; each++) {
        if (each->table == &trigger_table && ((const trigger_params *)each->values)->key[0]) {
            add_line(NULL, each->name);
        }
    }
    return page.answer;
}

// A line each: the name, the value, the slider's two ends and the help, with spaces between.
EXPORT(const char *, list_inputs, (void)) {
    page.answer[0] = '\0';
    for (int i = 0; i < page.current->param_count; i++) {
        soot_param param;
        char line[2 * PATH_MAX_BYTES];
        if (page.current->params[i].place != page.place) {
            continue;
        }
        scene_describe_param(page.current, i, &param);
        if (words_equal(param.kind, "input") && words_equal(param.key, "value")) {
            snprintf(line, sizeof line, "%s %.32s %g %g %s", param.section, param.value,
                     param.slider_min, param.slider_max, param.help);
            add_line(NULL, line);
        }
    }
    return page.answer;
}

// Gives the effect's text with the new value in it; null on failure.
EXPORT(const char *, set_input, (const char *name, const char *value)) {
    scene *current = page.current;
    for (const node *each = current->nodes; each < current->nodes + current->node_count; each++) {
        char path[PARAM_PATH_MAX];
        snprintf(path, sizeof path, "%s.%.63s.value", each->source->name, name);
        if (each->effect_path && strcmp(each->effect_path, page.place->effect_path) == 0 &&
            !scene_set(current, path, value, &page.problem)) {
            return NULL;
        }
    }
    return rewrite_set(&page.text, "input", name, "value", value, &page.problem) ? page.text->bytes
                                                                                 : NULL;
}
