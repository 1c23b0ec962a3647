// Which files a save writes, and what goes into each.
#ifndef APP_EDITOR_SAVE_PLAN_H
#define APP_EDITOR_SAVE_PLAN_H

#include "app/editor/text/manuscript.h"
#include "app/output.h"

typedef struct planned_file {
    int page;
    bool is_new; // It goes under another name than it came from.
    output stream;
} planned_file;

typedef struct save_plan {
    manuscript result;   // As it will be once saved.
    planned_file *files; // The scene, if it is written, comes last.
    int count;
} save_plan;

// `name` is as for editor_save(). Free the plan even if this fails.
bool save_plan_make(save_plan *plan, const manuscript *from, const char *name, error *problem);
void save_plan_free(save_plan *old);

#endif
