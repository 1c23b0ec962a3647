// Usage: make_models NAME FILE
#include "base/memory.h"
#include "tools/models/models.h"

#include <stdio.h>
#include <string.h>

static bool save(const builder *made, const char *path) {
    const model_header header = {made->vertex_count, made->index_count, made->closed};
    FILE *file = fopen(path, "wb");
    if (!file) {
        return false;
    }
    fwrite(&header, sizeof header, 1, file);
    fwrite(made->vertices, sizeof(model_vertex), made->vertex_count, file);
    fwrite(made->indices, sizeof(uint32_t), made->index_count, file);
    const bool failed = ferror(file);
    return fclose(file) == 0 && !failed;
}

int main(int argc, char **argv) {
#define MODEL_ENTRY(name) {#name, build_##name},
    static const struct {
        const char *name;
        void (*build)(builder *into);
    } models[] = {MODELS(MODEL_ENTRY)};

    for (int i = 0; argc == 3 && i < COUNT_OF(models); i++) {
        if (strcmp(models[i].name, argv[1]) == 0) {
            builder made = builder_new();
            models[i].build(&made);
            const bool ok = save(&made, argv[2]);
            if (!ok) {
                perror(argv[2]);
            }
            builder_free(&made);
            return ok ? 0 : 1;
        }
    }
    fputs("usage: make_models NAME FILE\n", stderr);
    return 2;
}
