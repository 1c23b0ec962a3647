#include "frame/batches.h"

enum {
    FEW_PLAIN = 256 // Between two mixed batches, fewer plain sprites than this join them.
};

static soot_batch batch_for(const soot_frame *frame, size_t index) {
    const soot_material *material = &frame->materials[frame->sprites[index].material];
    if (material->shading == SOOT_UNLIT) {
        return (soot_batch){index, 1, material->form == SOOT_BILLBOARD ? SOOT_UNLIT : SOOT_RIBBED,
                            false, -1};
    }
    const soot_volume *volume = &frame->volumes[material->volume];
    if (!volume->light.cells && !volume->heat.cells &&
        (volume->smoke.peak > 0 || volume->fuel.peak > 0)) {
        return (soot_batch){index, 1, SOOT_MIXED, false, -1};
    }
    return (soot_batch){index, 1, material->shading, material->texture[0] != '\0',
                        material->volume};
}

size_t batches_add(soot_batch *batches, size_t count, const soot_frame *frame, size_t first,
                   size_t end) {
    const size_t earlier = count;
    for (size_t i = first; i < end; i++) {
        if (i > first && frame->sprites[i].material == frame->sprites[i - 1].material) {
            batches[count - 1].count++;
            continue;
        }
        const soot_batch next = batch_for(frame, i);
        if (next.shading == SOOT_MIXED && count >= earlier + 2 &&
            batches[count - 2].shading == SOOT_MIXED && batches[count - 1].shading == SOOT_UNLIT &&
            batches[count - 1].count < FEW_PLAIN) {
            batches[count - 2].count += batches[count - 1].count;
            count--;
        }
        soot_batch *last = count > earlier ? &batches[count - 1] : NULL;
        if (last && last->shading == next.shading && last->textured == next.textured &&
            last->volume == next.volume) {
            last->count++;
        } else {
            batches[count++] = next;
        }
    }
    return count;
}
