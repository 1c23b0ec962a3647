// What both modules have. web/sootlight/engine.ts calls them.
#ifndef WEB_NATIVE_SHARED_H
#define WEB_NATIVE_SHARED_H

#include "base/embedded.h"
#include "sootlight_render.h"

// Declares a function that the page can call by its name, and starts its definition.
// NOLINTBEGIN(bugprone-macro-parentheses): these are parts of declarations.
#define EXPORT(result, name, arguments)                        \
    __attribute__((export_name(#name))) result name arguments; \
    result name arguments
// NOLINTEND(bugprone-macro-parentheses)

// Each module defines this: the lists in which it has files to be fetched. Null follows the last.
extern embedded_file *const fetched_lists[];

// The page's WebGL, as a renderer asks for it.
soot_gl_function find_imported_function(const char *name);

#endif
