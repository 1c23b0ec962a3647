#include "scene/inputs.h"

#include "param/words.h"

#include <string.h>

static void visit_companions(const model *shape, input_visitor *visit, void *user) {
    for (const char *each = shape->companions; each && *each; each += strlen(each) + 1) {
        visit(user, each);
    }
}

static void visit_named(const char *base, const char *name, input_visitor *visit, void *user) {
    if (name && name[0] && !words_equal(name, "none")) {
        char path[FILE_PATH_MAX];
        path_resolve(base, name, path);
        visit(user, path);
    }
}

void scene_each_input(const scene *from, input_visitor *visit, void *user) {
    visit(user, from->path);
    for (int i = 0; i < from->param_count; i++) {
        soot_param param;
        scene_describe_param(from, i, &param);
        if (param.type == SOOT_PATH) {
            visit_named(scene_file_of(from, i), param.value, visit, user);
            visit_named(scene_file_of(from, i), from->params[i].original, visit, user);
        }
    }
    for (const node *each = from->nodes; each < from->nodes + from->node_count; each++) {
        visit_companions(&each->shape, visit, user);
    }
    for (const resource *each = from->resources; each; each = each->next) {
        visit_companions(&each->shape, visit, user);
    }
}
