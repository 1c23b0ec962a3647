// Which headings the user has opened or closed. The rest are as their owner sees fit.
#ifndef APP_EDITOR_VIEWS_FOLDS_H
#define APP_EDITOR_VIEWS_FOLDS_H

#include "base/random.h"

#include <stdbool.h>

enum {
    MAX_FOLDS = 64 // The oldest is forgotten.
};

typedef struct folds {
    uint32_t names[MAX_FOLDS];
    bool is_open[MAX_FOLDS];
    int count; // Ever set.
} folds;

static inline bool folds_is_open(const folds *from, const char *name, bool otherwise) {
    const uint32_t key = random_key_from_name(0, name);
    for (int i = from->count - 1; i >= 0 && i >= from->count - MAX_FOLDS; i--) {
        if (from->names[i % MAX_FOLDS] == key) {
            return from->is_open[i % MAX_FOLDS];
        }
    }
    return otherwise;
}

static inline void folds_set(folds *of, const char *name, bool is_open) {
    of->names[of->count % MAX_FOLDS] = random_key_from_name(0, name);
    of->is_open[of->count++ % MAX_FOLDS] = is_open;
}

#endif
