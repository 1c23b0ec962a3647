// Choosing a parameter's value in place of typing it: a word, a name, a sprite or a file.
#include "app/editor/text/references.h"
#include "app/window/input.h"
#include "base/embedded.h"
#include "param/words.h"

#include <string.h>

#define SPRITE_CELL_WIDTH 6.4f // Units

enum {
    THUMBNAIL_SIDE = 256
};

extern embedded_file builtin_models[];

typedef struct sprite {
    const char *name;
    const char *side; // Its columns, and its rows.
    const char *animation;
} sprite;

static const sprite sprites[] = {
    {"dot", "1", "none"},     {"gaussian", "1", "none"}, {"glow", "1", "none"},
    {"puff", "1", "none"},    {"star", "1", "none"},     {"ring", "1", "none"},
    {"square", "1", "none"},  {"swirl", "1", "none"},    {"candle", "1", "none"},
    {"shards", "2", "none"},  {"flash", "2", "none"},    {"leaves", "2", "none"},
    {"scorch", "2", "none"},  {"spray", "2", "none"},    {"billows", "4", "none"},
    {"flames", "6", "loop"},  {"streaks", "1", "none"},  {"wave", "1", "none"},
    {"curtain", "1", "none"}, {"runes", "1", "none"},
};

static bool set_sibling(window *self, int index, const char *key, const char *value,
                        error *problem) {
    char path[PARAM_PATH_MAX];
    scene_full_path(window_scene(self), param_sibling(window_scene(self), index, key), path);
    return window_try_set(self, path, value, problem);
}

// The selected layer's or, if that takes none, the first layer's that does; or -1.
static int find_texture(const window *self) {
    const scene *current = window_scene(self);
    const int item = outline_find(&self->tree, window_selected_thing(self));
    int found = item > 0 ? param_sibling(current, self->tree.items[item].param, "texture") : -1;
    for (int i = 0; found < 0 && current->params[i].place; i++) {
        found = param_starts_section(current, i) ? param_sibling(current, i, "texture") : -1;
    }
    return found;
}

// The layer's old texture may have been a sheet of another shape.
bool pick_sprite_file(window *self, const char *path, error *problem) {
    const int index = find_texture(self);
    if (index < 0) {
        return fail(problem, SOOT_NOT_FOUND,
                    "This scene has no layer of particles to take a sprite");
    }
    char name[FILE_PATH_MAX] = "none", stem[NAME_MAX_BYTES];
    if (path[0]) {
        path_relative(scene_file_of(window_scene(self), index), path, name);
    }
    path_stem(path, stem, sizeof stem);
    sprite shape = {stem, "1", "none"};
    for (int i = 0; path_is_builtin(path) && i < COUNT_OF(sprites); i++) {
        shape = strcmp(sprites[i].name, stem) == 0 ? sprites[i] : shape;
    }

    editor_begin_step(&self->work);
    if (!set_sibling(self, index, "texture", name, problem)) {
        return false;
    }
    set_sibling(self, index, "columns", shape.side, problem);
    set_sibling(self, index, "rows", shape.side, problem);
    set_sibling(self, index, "animation", shape.animation, problem);
    window_report(self, "%s = %s", window_scene(self)->params[index].path, name);
    return true;
}

static bool take_sprite(window *self, const prompt *from, const char *text, error *refusal) {
    (void)from;
    return pick_sprite_file(self, text, refusal);
}

static bool take_word(window *self, const prompt *from, const char *text, error *refusal) {
    (void)from;
    return window_try_set(self, self->list.path, text, refusal);
}

// An object's file is what makes it a mesh.
static bool take_file(window *self, const prompt *from, const char *text, error *refusal) {
    (void)from;
    soot_param param;
    const int index = param_list_selected(&self->list);
    if (!edit_selected(self, &param)) {
        return true;
    }
    char name[FILE_PATH_MAX] = "none";
    if (!words_equal(text, "none")) {
        path_relative(scene_file_of(window_scene(self), index), text, name);
    }
    if (words_equal(param.kind, "object")) {
        return set_sibling(self, index, "file", name, refusal) &&
               set_sibling(self, index, "shape", "mesh", refusal);
    }
    return window_try_set(self, self->list.path, name, refusal);
}

static bool names_mesh(const soot_param *param) {
    return words_equal(param->kind, "object") || words_find("mesh|shape_file", param->key) >= 0;
}

static void browse_for_value(window *self, int unused) {
    (void)unused;
    soot_param param;
    if (!edit_selected(self, &param)) {
        return;
    }
    const char *file = scene_file_of(window_scene(self), param_list_selected(&self->list));
    const char *slash = path_is_builtin(file) ? NULL : strrchr(file, '/');
    char folder[FILE_PATH_MAX], title[2 * PARAM_PATH_MAX];
    snprintf(folder, sizeof folder, "%.*s", slash ? (int)(slash + 1 - file) : 0, file);
    snprintf(title, sizeof title, "A file for %s", self->list.path);
    browse_files(self, title, folder,
                 names_mesh(&param)                 ? MESH_EXTENSIONS
                 : words_equal(param.kind, "hair")  ? "hair|tfx"
                 : words_equal(param.kind, "place") ? "soot"
                                                    : IMAGE_EXTENSIONS,
                 words_equal(param.key, "texture") ? take_sprite : take_file);
}

static image load_thumbnail(const char *path) {
    image whole = {0}, small = {0};
    if (image_load(path, &whole, &(error){0})) {
        image_copy_within(&whole, THUMBNAIL_SIDE, &small);
    }
    image_free(&whole);
    return small;
}

static void offer_sprites(window *self, const soot_param *param) {
    chooser *choices = &prompt_begin(self, PROMPT_LIST, "Choose a sprite", take_sprite)->choices;
    choices->cell_width = SPRITE_CELL_WIDTH;
    choices->cell_aspect = 1;
    chooser_add(choices, (choice){.label = "none",
                                  .detail = "A soft dot, or a billow for smoke",
                                  .is_marked = words_equal(param->value, "none")});
    chooser_add(choices, (choice){.label = "a file...",
                                  .detail = "An image of your own",
                                  .press = browse_for_value});
    for (const sprite *each = sprites; each < sprites + COUNT_OF(sprites); each++) {
        char path[FILE_PATH_MAX];
        snprintf(path, sizeof path, BUILTIN "sprites/%s.png", each->name);
        chooser_add(choices, (choice){.label = each->name,
                                      .detail = path + strlen(BUILTIN "sprites/"),
                                      .value = path,
                                      .is_marked = strcmp(param->value, path) == 0,
                                      .picture = load_thumbnail(path)});
    }
}

static void offer_files(window *self, const soot_param *param) {
    const bool is_place = words_equal(param->kind, "place");
    chooser *choices = &prompt_begin(self, names_mesh(param) ? PROMPT_LIST : PROMPT_MENU,
                                     "Choose a model", take_file)
                            ->choices;
    chooser_add(choices, (choice){.label = "a file...", .press = browse_for_value});
    if (!is_place && !words_equal(param->kind, "object")) {
        chooser_add(choices, (choice){.label = "none", .value = "none"});
    }
    for (const embedded_file *each = builtin_models; names_mesh(param) && each->name; each++) {
        char path[FILE_PATH_MAX], name[NAME_MAX_BYTES];
        snprintf(path, sizeof path, BUILTIN "%s", each->name);
        path_stem(path, name, sizeof name);
        if (path_has_extension(path, ".model")) {
            chooser_add(choices, (choice){.label = name,
                                          .detail = "built in",
                                          .value = path,
                                          .is_marked = strcmp(param->value, path) == 0});
        }
    }
}

static void add_word(chooser *choices, const soot_param *param, const char *word) {
    chooser_add(choices, (choice){.label = word,
                                  .value = word,
                                  .press = param->type == SOOT_CHOICE ? edit_choose_word : NULL,
                                  .argument = choices->count,
                                  .is_marked = words_equal(word, param->value)});
}

static void offer_names(window *self, const soot_param *param, const reference_rule *rule) {
    const thing owner = param_owner(window_scene(self), param_list_selected(&self->list));
    const int own = outline_find(&self->tree, owner);
    const bool wants_trigger = rule->role == NAMES_TRIGGER;
    chooser *choices = &prompt_begin(self, PROMPT_MENU, "", take_word)->choices;
    add_word(choices, param, "none");
    for (int i = 1; i < self->tree.count; i++) {
        const outline_item *each = &self->tree.items[i];
        if (wants_trigger
                ? words_equal(each->kind, "trigger")
                : words_equal(each->it.place, owner.place) && reference_parent_key(each->kind) &&
                      (!owner.place[0] || words_equal(each->kind, "particles")) && i != own &&
                      !(rule->is_vital && outline_is_under(&self->tree, i, own))) {
            add_word(choices, param, each->it.name);
        }
    }
}

bool pick_value(window *self) {
    soot_param param;
    if (!edit_selected(self, &param)) {
        return false;
    }
    const reference_rule *rule = reference_rule_for(param.kind, param.key);
    if (words_equal(param.key, "texture")) {
        offer_sprites(self, &param);
    } else if (param.type == SOOT_PATH) {
        offer_files(self, &param);
    } else if (param.type == SOOT_NAME && rule) {
        offer_names(self, &param, rule);
    } else if (param.type == SOOT_CHOICE) {
        chooser *choices = &prompt_begin(self, PROMPT_MENU, "", NULL)->choices;
        char word[NAME_MAX_BYTES];
        for (int i = 0; words_pick(param.choices, i, word, sizeof word); i++) {
            add_word(choices, &param, word);
        }
    } else {
        return false;
    }
    prompt_narrow(self);
    return true;
}

void edit_choose_word(window *self, int index) {
    soot_param param;
    char word[NAME_MAX_BYTES];
    if (!edit_selected(self, &param) ||
        !words_pick(param.type == SOOT_SWITCH ? "off|on" : param.choices, index, word,
                    sizeof word)) {
        return;
    }
    if (words_equal(param.kind, "object") && words_equal(word, "mesh") &&
        sibling_is(window_scene(self), param_list_selected(&self->list), "file", "none")) {
        offer_files(self, &param);
        prompt_narrow(self);
    } else {
        window_set(self, self->list.path, word);
    }
}
