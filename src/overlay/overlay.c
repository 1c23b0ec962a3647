// Collects the overlay's triangles.
#include "base/memory.h"
#include "overlay/overlay_state.h"

#include <stdlib.h>

overlay *overlay_create(void) {
    return calloc(1, sizeof(overlay));
}

void overlay_destroy(overlay *old) {
    if (old) {
        memory_release(&(allocator){0}, old->vertices);
    }
    free(old);
}

void overlay_add(overlay *sheet, const overlay_vertex *corners, int count) {
    overlay_vertex *vertices = memory_reserve(&(allocator){0}, sheet->vertices, sizeof *vertices,
                                              &sheet->capacity, sheet->count + 3 * count);
    sheet->vertices = vertices ? vertices : sheet->vertices;
    for (int i = 2; vertices && i < count; i++) {
        vertices[sheet->count++] = corners[0];
        vertices[sheet->count++] = corners[i - 1];
        vertices[sheet->count++] = corners[i];
    }
}
