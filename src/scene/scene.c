// Opening and closing a scene.
#include "param/words.h"
#include "scene/animate.h"
#include "scene/catalog.h"
#include "scene/motion.h"
#include "scene/objects.h"
#include "scene/param_paths.h"
#include "scene/places.h"
#include "scene/resources.h"
#include "scene/triggers.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct scene_reader {
    scene *target;
    int world_line;
} scene_reader;

// The library is handed values and not text, so it cannot know their lines.
static bool note_world_line(scene *target, const text_entry *entry, error *problem) {
    soot_param param = {.size = sizeof param};
    for (int i = 0;
         i < MAX_WORLD_KEYS && soot_get_param(target->world, SOOT_WORLD, i, &param) == SOOT_OK;
         i++) {
        if (!words_equal(param.key, entry->key)) {
            continue;
        }
        if (target->world_lines[i]) {
            return fail(problem, SOOT_BAD_TEXT, "%s is already set on line %d", param.key,
                        target->world_lines[i]);
        }
        target->world_lines[i] = entry->line;
    }
    return true;
}

// [world] belongs to the library, so its lines are passed on.
static bool take_world_entry(scene_reader *reader, const text_entry *entry, error *problem) {
    if (!entry->key) {
        const int earlier = reader->world_line;
        reader->world_line = entry->line;
        if (earlier) {
            return fail(problem, SOOT_BAD_TEXT,
                        "the section name 'world' is already used on line %d", earlier);
        }
        return !entry->name[0] || fail(problem, SOOT_BAD_TEXT, "[world] takes no name");
    }
    if (!note_world_line(reader->target, entry, problem)) {
        return false;
    }
    char path[PARAM_PATH_MAX];
    snprintf(path, sizeof path, "world.%s", entry->key);
    return scene_fail_as_world(
        reader->target, soot_set(reader->target->world, SOOT_WORLD, path, entry->value), problem);
}

// The document would suggest only among its own tables.
static bool check_kind(const char *kind, error *problem) {
    suggestion search = suggestion_for(kind);
    suggestion_consider(&search, "world");
    for (const param_table *const *table = scene_tables; *table; table++) {
        suggestion_consider(&search, (*table)->kind);
    }
    return search.distance == 0 || suggestion_fail(&search, "kind of section", problem);
}

static bool take_entry(void *user, const text_entry *entry, error *problem) {
    scene_reader *reader = user;
    if (words_equal(entry->kind, "world")) {
        return take_world_entry(reader, entry, problem);
    }
    if (words_find("particles|gas|hair|air|input|panel", entry->kind) >= 0) {
        return fail(problem, SOOT_BAD_TEXT,
                    "[%s] belongs in a .soot file, which a [place] can name", entry->kind);
    }
    if (words_find("world|camera|stage", entry->name) >= 0) {
        return fail(problem, SOOT_BAD_TEXT, "the name '%s' is kept for [%s]", entry->name,
                    entry->name);
    }
    return (entry->key || check_kind(entry->kind, problem)) &&
           document_take_entry(&reader->target->doc, entry, problem);
}

static bool read_scene_file(scene *target, error *problem) {
    file_data text;
    scene_reader reader = {.target = target};
    const bool ok = scene_read_text(target, "", target->path, &text, problem) &&
                    text_read(&target->doc.memory, target->path, text.bytes, text.size, take_entry,
                              &reader, problem);
    file_free(&text);
    return ok;
}

// An effect opened alone stands on a ground plane.
static bool make_default_stage(scene *target, error *problem) {
    document *doc = &target->doc;
    if (!document_add(doc, "object", "ground", 0, problem)) {
        return false;
    }
    error unusable_name;
    if ((words_find("world|camera|stage", target->name) >= 0 || strpbrk(target->name, "#]") ||
         !document_add(doc, "place", target->name, 0, &unusable_name)) &&
        !document_add(doc, "place", "effect", 0, problem)) {
        return false;
    }
    const char *slash = strrchr(target->path, '/');
    place_params *place = doc->sections[1].values;
    snprintf(place->effect, sizeof place->effect, "%s", slash ? slash + 1 : target->path);
    return true;
}

static void *values_of(scene *target, const char *kind, error *problem) {
    if (!document_find_section(&target->doc, kind) &&
        !document_add(&target->doc, kind, "", 0, problem)) {
        return NULL;
    }
    return document_find_section(&target->doc, kind)->values;
}

static bool build_nodes(scene *target, error *problem) {
    const document *doc = &target->doc;
    target->nodes = calloc((size_t)doc->count, sizeof(node));
    if (!target->nodes) {
        return fail_plainly(problem, SOOT_NO_MEMORY);
    }
    int lamps = 0, places = 0, forces = 0;
    for (const section *each = doc->sections; each < doc->sections + doc->count; each++) {
        if (each->table == &lamp_table && ++lamps > MAX_LAMPS) {
            fail(problem, SOOT_OVER_LIMIT, "more than the limit of %d lamps", MAX_LAMPS);
            return fail_at(problem, target->path, each->line);
        }
        if (each->table == &scene_force_table && ++forces > SOOT_MAX_FORCES) {
            fail(problem, SOOT_OVER_LIMIT, "more than the limit of %d forces", SOOT_MAX_FORCES);
            return fail_at(problem, target->path, each->line);
        }
        if (each->table == &object_table || each->table == &place_table ||
            each->table == &scene_force_table || each->table == &lamp_table) {
            target->nodes[target->node_count++] =
                (node){.source = each, .at = each->values, .place_number = places};
            places += each->table == &place_table;
        }
    }
    if (!scene_link_nodes(target, problem)) {
        return false;
    }
    for (node *each = target->nodes; each < target->nodes + target->node_count; each++) {
        if ((node_is(each, &object_table) && !scene_build_object(target, each, problem)) ||
            (node_is(each, &place_table) && !scene_build_place(target, each, false, problem))) {
            return false;
        }
    }
    return true;
}

static bool load(scene *target, error *problem) {
    const bool is_effect = path_has_extension(target->path, ".soot") && !target->texts;
    if (!(is_effect ? make_default_stage(target, problem) : read_scene_file(target, problem))) {
        return false;
    }
    target->frames_itself = !document_find_section(&target->doc, "camera");
    target->camera = values_of(target, "camera", problem);
    target->stage = values_of(target, "stage", problem);
    if (!target->camera || !target->stage) {
        return false;
    }
    if (!scene_load_image(target, target->path, target->stage->panorama, problem)) {
        return fail_at(problem, target->path,
                       section_line_of(document_find_section(&target->doc, "stage"), "panorama"));
    }
    return scene_check_triggers(target, problem) && build_nodes(target, problem) &&
           scene_list_params(target, problem) && scene_link_animations(target, problem) &&
           scene_featured_params(target, NULL, 0, problem) >= 0;
}

static bool find_path(const char *name, char path[FILE_PATH_MAX], error *problem) {
    if (path_has_extension(name, ".scene") || path_has_extension(name, ".soot")) {
        snprintf(path, FILE_PATH_MAX, "%s", name);
        return true;
    }
    if (strpbrk(name, "./")) {
        return fail(problem, SOOT_BAD_TEXT,
                    "%s: the name of a scene or an effect must end in .scene or .soot", name);
    }
    catalog list;
    catalog_load(&list);
    const int index = catalog_find(&list, name);
    if (index >= 0) {
        snprintf(path, FILE_PATH_MAX, BUILTIN "%s.scene", list.entries[index].name);
        return true;
    }
    suggestion search = suggestion_for(name);
    for (int i = 0; i < list.count; i++) {
        suggestion_consider(&search, list.entries[i].name);
    }
    suggestion_fail(&search, "scene", problem);
    const size_t used = strlen(problem->text);
    snprintf(problem->text + used, sizeof problem->text - used,
             " ('sootlight list' names them all)");
    return false;
}

scene *scene_open(const char *name, const scene_texts *texts, const soot_world_def *def,
                  error *problem) {
    scene *opened = calloc(1, sizeof *opened);
    if (!opened) {
        fail_plainly(problem, SOOT_NO_MEMORY);
        return NULL;
    }
    opened->doc.tables = scene_tables;
    soot_world_def own = *def;
    own.before_step = scene_move_nodes;
    own.host = opened;
    const soot_result created = soot_create(&own, &opened->world);

    bool ok = created == SOOT_OK ? find_path(name, opened->path, problem)
                                 : fail_plainly(problem, created);
    if (ok) {
        path_stem(opened->path, opened->name, sizeof opened->name);
        opened->texts = texts;
        ok = load(opened, problem);
        opened->texts = NULL;
    }
    if (!ok) {
        scene_close(opened);
        return NULL;
    }
    scene_restart(opened);
    return opened;
}

void scene_close(scene *target) {
    if (!target) {
        return;
    }
    for (int i = 0; i < target->node_count; i++) {
        model_free(&target->nodes[i].shape);
        free(target->nodes[i].effect_path);
        free(target->nodes[i].copies);
    }
    for (int i = 0; i < target->param_count; i++) {
        free(target->params[i].original);
    }
    scene_free_resources(target);
    soot_destroy(target->world);
    document_free(&target->doc);
    free(target->nodes);
    free(target->animated);
    memory_release(&(allocator){0}, target->params);
    free(target);
}
