// Where a thing is in the scene, and which of its keys move, turn and size it.
#ifndef APP_EDITOR_VIEWS_GIZMO_H
#define APP_EDITOR_VIEWS_GIZMO_H

#include "app/editor/views/outline.h"

typedef enum handle_tool {
    TOOL_MOVE,
    TOOL_TURN,
    TOOL_SIZE,
    TOOL_COUNT
} handle_tool;

typedef struct gizmo {
    int param;                    // Any of its own.
    const char *keys[TOOL_COUNT]; // Null for a tool that it has no use for.
    transform space;              // That its position and its turn are given in,
    float scale;                  // and the metres in one unit of that.
    transform own;                // Its centre, and the axes along which it has its size.
} gizmo;

// False for what has no place of its own, such as a trigger, or a layer that another emits.
bool gizmo_of(const scene *current, const outline_item *item, gizmo *found);

#endif
