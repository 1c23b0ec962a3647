#include "app/bake/seal.h"

#include "base/random.h"
#include "param/text.h"
#include "scene/files.h"

#include <inttypes.h>
#include <string.h>

#define SEAL_START "; Baked by Sootlight: "

enum {
    SEAL_BYTES = 64
};

// A checkout may change the ends of lines, which is no edit.
static void make_seal(const char *text, size_t length, char seal[SEAL_BYTES]) {
    uint64_t hash = 0;
    for (const char *at = text; at < text + length; at++) {
        hash = *at == '\r' ? hash : hash_memory(hash, &(uint32_t){(uint8_t)*at}, sizeof(uint32_t));
    }
    snprintf(seal, SEAL_BYTES, SEAL_START "%016" PRIx64, hash);
}

bool seal_is_whole(const char *path) {
    file_data text;
    if (!file_read(path, TEXT_MAX_BYTES, &text, &(error){0})) {
        return false;
    }
    char seal[SEAL_BYTES];
    const char *found = strstr(text.bytes, SEAL_START);
    make_seal(text.bytes, found ? (size_t)(found - text.bytes) : 0, seal);
    const bool sealed = found && strncmp(found, seal, strlen(seal)) == 0 &&
                        !found[strlen(seal) + strspn(found + strlen(seal), "\r\n")];
    file_free(&text);
    return sealed;
}

bool seal_add(output *to, error *problem) {
    file_data text;
    if (!to->temporary[0] || !file_read(to->temporary, TEXT_MAX_BYTES, &text, &(error){0})) {
        return true; // Without one, it is only kept from being replaced.
    }
    char seal[SEAL_BYTES];
    make_seal(text.bytes, text.size, seal);
    file_free(&text);
    fprintf(to->stream, "%s\n", seal);
    return output_flush(to, problem);
}
