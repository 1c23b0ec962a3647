// Which files a save writes, and what goes into each.
#ifndef APP_EDITOR_SAVE_PLAN_H
#define APP_EDITOR_SAVE_PLAN_H

#include "app/editor/editor.h"
#include "app/output.h"
#include "scene/rewrite.h"

typedef struct planned_file {
    const node *place; // Whose effect it holds; null for the scene.
    source *origin;    // Null for the stage of an effect that was opened alone.
    char path[FILE_PATH_MAX];
    bool is_new; // It is a copy, or has no origin.
    rewrite text;
    output stream;
} planned_file;

typedef struct save_plan {
    planned_file *files; // The scene, if it is written, comes last.
    int count;
} save_plan;

// `name` is as for editor_save(). Free the plan even if this fails.
bool save_plan_make(save_plan *plan, const editor *from, const char *name, error *problem);
void save_plan_free(save_plan *old);

#endif
