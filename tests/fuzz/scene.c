// The text of a .scene file. It is written into the working folder, beside the files that
// scripts/fuzz has put there for it to name.
#include "fuzz/fuzz.h"

#include "scene/scene.h"

#include <string.h>
#include <unistd.h>

// A file that names others should not lead the fuzzer out of its own folder.
static bool stays_in_folder(const uint8_t *bytes, size_t size) {
    size_t word_start = 0;
    for (size_t i = 0; i < size; i++) {
        if (bytes[i] == '/' || bytes[i] == '\\') {
            const size_t length = strlen(BUILTIN);
            if (i - word_start < length || memcmp(bytes + word_start, BUILTIN, length) != 0 ||
                bytes[word_start - (word_start > 0)] != ' ') {
                return false;
            }
        } else if (bytes[i] == ' ' && i >= 1 && bytes[i - 1] == '=') {
            word_start = i + 1;
        } else if (bytes[i] == '\n' || bytes[i] == '\r') {
            word_start = i;
        }
    }
    return true;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    if (!stays_in_folder(bytes, size)) {
        return 0;
    }

    char path[64];
    snprintf(path, sizeof path, "input-%ld.scene", (long)getpid());
    FILE *file = fopen(path, "wb");
    require(file);
    require(fwrite(bytes, 1, size, file) == size);
    require(fclose(file) == 0);

    error problem = {0};
    scene *opened = scene_open(path, NULL, &small_world, &problem);
    if (opened) {
        step_and_prepare(opened->world);
        scene_camera_now(opened, opened->camera);
    } else {
        require(problem.text[0]);
    }

    scene_close(opened);
    remove(path);
    return 0;
}
