#include "app/editor/views/siblings.h"

#include "app/editor/value_keys.h"
#include "param/words.h"

#include <string.h>

int param_section_length(const scene *current, int index) {
    const char *path = current->params[index].path;
    return (int)(strrchr(path, '.') - path);
}

bool param_starts_section(const scene *current, int index) {
    const size_t length = (size_t)param_section_length(current, index) + 1;
    return index == 0 ||
           strncmp(current->params[index].path, current->params[index - 1].path, length) != 0;
}

int param_sibling(const scene *current, int index, const char *key) {
    while (!param_starts_section(current, index)) {
        index--;
    }
    const int length = param_section_length(current, index) + 1;
    do {
        if (strcmp(current->params[index].path + length, key) == 0) {
            return index;
        }
    } while (++index < current->param_count && !param_starts_section(current, index));
    return -1;
}

thing param_owner(const scene *current, int index) {
    const node *place = current->params[index].place;
    soot_param param;
    scene_describe_param(current, index, &param);
    return thing_named(place ? place->source->name : "", param.section);
}

soot_param sibling_read(const scene *current, int index, const char *key) {
    soot_param param = {.type = SOOT_TEXT, .choices = ""};
    const int found = index >= 0 ? param_sibling(current, index, key) : -1;
    if (found >= 0) {
        scene_describe_param(current, found, &param);
    }
    return param;
}

bool sibling_is(const scene *current, int index, const char *key, const char *word) {
    const soot_param param = sibling_read(current, index, key);
    return words_equal(param.value, word);
}

v3 sibling_vector(const scene *current, int index, const char *key) {
    const soot_param param = sibling_read(current, index, key);
    const color numbers = param_keys(&param).value[0];
    return (v3){numbers.channel[0], numbers.channel[1], numbers.channel[2]};
}

float sibling_number(const scene *current, int index, const char *key) {
    const soot_param param = sibling_read(current, index, key);
    const curve keys = param_keys(&param);
    return param_is_word(&param)
               ? UNSET
               : (keys.value[0].channel[0] + keys.value[keys.count - 1].channel[0]) / 2;
}
