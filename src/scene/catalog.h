// The list of built-in scenes, from assets/catalog.txt. The first is the default.
#ifndef SCENE_CATALOG_H
#define SCENE_CATALOG_H

#include "param/table.h"

enum {
    CATALOG_MAX = 64
};

typedef struct catalog_entry {
    char name[NAME_MAX_BYTES];
    char digit; // The key that opens it, or 0.
    char about[128];
} catalog_entry;

typedef struct catalog {
    catalog_entry entries[CATALOG_MAX];
    int count;
} catalog;

void catalog_load(catalog *list);

// Another built-in list of the same form.
void catalog_load_from(catalog *list, const char *path);

// The index of the scene with this name, or -1.
int catalog_find(const catalog *list, const char *name);

#endif
