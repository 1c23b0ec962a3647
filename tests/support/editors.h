// Helpers for testing the editor, which needs no window.
#ifndef TESTS_SUPPORT_EDITORS_H
#define TESTS_SUPPORT_EDITORS_H

#include "app/editor/save.h"
#include "support/scenes.h"

editor open_editor(const char *name);

// As a step of its own. It must succeed.
void edit(editor *work, const char *path, const char *value);
save_result save(editor *work, const char *name);

// Each lasts until its next call.
const char *value_of(const editor *work, const char *path);
const char *text_of(const char *path);

uint64_t hash_at(scene *current, double time);
uint64_t hash_of_file(const char *name, double time);

// A group's setup. Drafts and recent files go there too.
int enter_scratch_folder(void **state);

#endif
