// The text of a .soot file.
#include "fuzz/fuzz.h"

#include <string.h>

// A value that the file gave reads back the same after it is written out and set again.
static void set_again(soot_world *world, soot_id effect, size_t choice) {
    soot_param param = {.size = sizeof param};
    for (int i = 0; soot_get_param(world, effect, i, &param) == SOOT_OK; i++) {
        if (param.line == 0 || choice-- > 0) {
            continue;
        }

        char path[256];
        snprintf(path, sizeof path, "%s.%s", param.section, param.key);
        const soot_result result = soot_set(world, effect, path, param.value);
        require(result == SOOT_OK || result == SOOT_NO_MEMORY);

        soot_param again = {.size = sizeof again};
        require(soot_get_param(world, effect, i, &again) == SOOT_OK);
        require(strcmp(param.value, again.value) == 0);
        return;
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    const soot_effect_def def = {.size = sizeof def, .text = (const char *)bytes, .length = size};
    const soot_collider_def ground = {.size = sizeof ground, .shape = SOOT_PLANE};

    soot_world *world;
    soot_id id;
    require(soot_create(&small_world, &world) == SOOT_OK);
    require(soot_add_collider(world, &ground, &id) == SOOT_OK);

    if (soot_add_effect(world, &def, &id) == SOOT_OK) {
        // Running takes far longer than reading, so only some inputs are run.
        if (size % 5 == 0) {
            step_and_prepare(world);
        }
        set_again(world, id, size % 16);
    } else {
        require(soot_last_error(world)[0]);
    }

    soot_destroy(world);
    return 0;
}
