#include "support/editors.h"

#include <unistd.h>

editor open_editor(const char *name) {
    editor opened;
    error problem = {0};
    editor_open(&opened, name, &(options){.seed = UNSET, .threads = 1}, true, &problem);
    assert_string_equal(problem.text, "");
    editor_frame(&opened);
    return opened;
}

void edit(editor *work, const char *path, const char *value) {
    error problem = {0};
    editor_begin_step(work);
    editor_set(work, path, value, &problem);
    assert_string_equal(problem.text, "");
}

const char *value_of(const editor *work, const char *path) {
    static soot_param param;
    const int index = scene_find_param(work->playing.scene, path, &(error){0});
    assert_true(index >= 0);
    scene_describe_param(work->playing.scene, index, &param);
    return param.value;
}

const char *text_of(const char *path) {
    static char text[1 << 16];
    file_data data;
    assert_true(file_read(path, sizeof text - 1, &data, &(error){0}));
    memcpy(text, data.bytes, data.size + 1);
    file_free(&data);
    return text;
}

save_result save(editor *work, const char *name) {
    return editor_save(work, name, false, &(error){0});
}

uint64_t hash_at(scene *current, double time) {
    scene_restart(current);
    soot_advance(current->world, time, 0);
    return soot_hash(current->world);
}

uint64_t hash_of_file(const char *name, double time) {
    player opened = open_scene(name, NULL);
    const uint64_t hash = hash_at(opened.scene, time);
    player_close(&opened);
    return hash;
}

int enter_scratch_folder(void **state) {
    (void)state;
    char folder[FILE_PATH_MAX];
    path_resolve(scratch_file("empty", "%s", ""), ".", folder);
    setenv("XDG_DATA_HOME", folder, 1);
    return chdir(folder);
}
