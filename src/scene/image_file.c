#include "scene/image_file.h"

#include "scene/files.h"

enum {
    MAX_FILE_BYTES = 1 << 30
};

bool image_load(const char *path, image *loaded, error *problem) {
    file_data data;
    const bool ok = file_read(path, MAX_FILE_BYTES, &data, problem) &&
                    image_decode(path, data.bytes, data.size, loaded, problem);
    file_free(&data);
    return ok;
}
