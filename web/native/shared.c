#include "shared.h"

#include "base/memory.h"
#include "gl/functions.h"

#include <stdlib.h>

#define NAME_AND_ADDRESS(name) {"gl" #name, (soot_gl_function)gl##name},

soot_gl_function find_imported_function(const char *name) {
    static const struct {
        const char *name;
        soot_gl_function address;
    } functions[] = {FUNCTIONS_OF_EVERY_CONTEXT(NAME_AND_ADDRESS) NAME_AND_ADDRESS(DepthRangef)};
    for (int i = 0; i < COUNT_OF(functions); i++) {
        if (strcmp(functions[i].name, name) == 0) {
            return functions[i].address;
        }
    }
    return NULL;
}

EXPORT(void *, allocate, (size_t bytes)) {
    return calloc(bytes, 1);
}

EXPORT(void, release, (void *memory)) {
    free(memory);
}

EXPORT(bool, awaits_file, (const char *name)) {
    for (embedded_file *const *list = fetched_lists; *list; list++) {
        const embedded_file *found = embedded_find(*list, name);
        if (found && !found->bytes) {
            return true;
        }
    }
    return false;
}

// The bytes are kept for good.
EXPORT(void, supply_file, (const char *name, const char *bytes, size_t size)) {
    for (embedded_file *const *list = fetched_lists; *list; list++) {
        for (embedded_file *each = *list; each->name; each++) {
            if (strcmp(each->name, name) == 0) {
                *each = (embedded_file){each->name, bytes, size};
            }
        }
    }
}
