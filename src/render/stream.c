#include "render/stream.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

#define REDRAWS_PER_SECOND 15
#define SAME_VIEW_COSINE 0.9997f // 1.4 degrees

enum {
    MAX_LAYER_INDEX = 256
};

static void lay_out(stream *made, const soot_frame *frame, arena *from, soot_sprite **sprites,
                    soot_sprite_detail **details, size_t copied) {
    made->materials = ARENA_ARRAY(from, routed_material, frame->material_count);

    // Blended meshes may cut a batch at every ribbed sprite.
    made->batches = ARENA_ARRAY(from, stream_batch,
                                frame->batch_count + (size_t)made->copy_count +
                                    (copied > 0 ? frame->rib_count : 0));
    made->shown = ARENA_ARRAY(from, impostor, made->copy_count);
    *sprites = ARENA_ARRAY(from, soot_sprite, copied);
    *details = ARENA_ARRAY(from, soot_sprite_detail, frame->detail_count > 0 ? copied : 0);
}

// The end of the materials of one effect, which start at `first`.
static size_t end_of_effect(const soot_frame *frame, size_t first) {
    size_t end = first + 1;
    while (end < frame->material_count &&
           frame->materials[end].effect == frame->materials[first].effect) {
        end++;
    }
    return end;
}

// An asset's instances come one after another, and its layers' strings are their own. Unless
// `numbered` is null, it is given each material's copy.
static int count_copies(const soot_frame *frame, routed_material *numbered) {
    int copies = 0;
    const char *before = NULL;
    for (size_t first = 0, end = 0; first < frame->material_count; first = end) {
        end = end_of_effect(frame, first);
        const char *own = frame->materials[first].texture;
        const bool is_copy =
            own == before || (end < frame->material_count && own == frame->materials[end].texture);
        for (size_t i = first; numbered && i < end; i++) {
            numbered[i].copy = is_copy ? copies : -1;
        }
        copies += is_copy;
        before = own;
    }
    return copies;
}

// The sheet grows by whole rows and columns, and so is seldom laid out anew.
static bool reserve_impostors(stream *made) {
    const int across = (int)ceilf(sqrtf((float)mini(made->copy_count, MAX_IMPOSTORS)));
    if (across > made->cells_across || !made->impostors) {
        free(made->impostors);
        made->impostors = calloc((size_t)(across * across) + 1, sizeof(impostor));
        made->cells_across = made->impostors ? across : 0;
    }
    return made->impostors != NULL;
}

static bool reserve(stream *made, const soot_frame *frame, soot_sprite **sprites,
                    soot_sprite_detail **details, bool *filters) {
    *filters = made->copy_count > 0;
    for (size_t i = 0; i < frame->material_count; i++) {
        *filters = *filters || frame->materials[i].mesh[0];
    }

    const size_t copied = *filters ? frame->sprite_count : 0;
    arena needed = {0};
    lay_out(made, frame, &needed, sprites, details, copied);
    if (needed.used >= made->memory_bytes) {
        free(made->memory);
        made->memory = malloc(2 * needed.used + 1);
        made->memory_bytes = made->memory ? 2 * needed.used + 1 : 0;
    }
    lay_out(made, frame, &(arena){.memory = made->memory}, sprites, details, copied);
    return made->memory && reserve_impostors(made);
}

static int find_companion(const soot_material *material, const char *name, store *files,
                          atlas *sheets, error *missing) {
    const image *found =
        name[0] ? store_find_image(files, material->asset_name, name, missing) : NULL;
    return found ? atlas_find(sheets, found, material->columns, material->rows, true) : -1;
}

static routed_material find_files(const soot_material *material, store *files, atlas *sheets,
                                  error *missing) {
    const bool is_mesh = material->shading == SOOT_UNLIT && material->mesh[0];
    const triangle_mesh *mesh =
        is_mesh ? store_find_mesh(files, material->asset_name, material->mesh, missing) : NULL;
    const image *own = material->texture[0] ? store_find_image(files, material->asset_name,
                                                               material->texture, missing)
                                            : NULL;
    const image *dot = own ? NULL : store_find_image(files, "", "builtin:sprites/dot.png", missing);
    const int six_way =
        own ? find_companion(material, material->six_way, files, sheets, missing) : -1;
    const int motion =
        own ? find_companion(material, material->motion, files, sheets, missing) : -1;
    return (routed_material){
        .sheet = own   ? atlas_find(sheets, own, material->columns, material->rows, six_way >= 0)
                 : dot ? atlas_find(sheets, dot, 1, 1, false)
                       : -1,
        .six_way = six_way,
        .motion = motion,
        .mesh = mesh,
        .way = mesh && material->solid ? ROUTE_MESH : ROUTE_DIRECT,
        .copy = -1,
        .reach = bounds_empty()};
}

// Copies of one effect have the same files, which are looked up once.
static bool describe_materials(stream *made, const soot_material *materials, store *files,
                               atlas *sheets, error *missing) {
    int last_of_layer[MAX_LAYER_INDEX];
    memset(last_of_layer, 0xff, sizeof last_of_layer);
    for (int i = 0; i < made->material_count; i++) {
        int *last = &last_of_layer[(unsigned)materials[i].layer % MAX_LAYER_INDEX];
        if (*last >= 0 && materials[*last].texture == materials[i].texture) {
            made->materials[i] = made->materials[*last];
        } else {
            made->materials[i] = find_files(&materials[i], files, sheets, missing);
            made->materials[i].first_alike = i;
        }
        if (made->materials[i].sheet < 0) {
            return false;
        }
        *last = i;
    }
    return true;
}

static bool is_in_view(const lens *view, v3 offset, float radius) {
    const float depth = v3_dot(offset, view->forward);
    const float across[2] = {v3_dot(offset, view->right), v3_dot(offset, view->up)};
    for (int axis = 0; axis < 2; axis++) {
        const float tangent = view->tan_half_fov[axis];
        if (fabsf(across[axis]) - depth * tangent > radius * sqrtf(1 + tangent * tangent)) {
            return false;
        }
    }
    return true;
}

// Decides for the materials from `first` to `end`, which are one copy's.
static route route_copy(stream *made, const shown_frame *shown, size_t first, size_t end,
                        float pixels_per_tangent, double time) {
    const int copy = made->materials[first].copy;
    if (copy >= MAX_IMPOSTORS) {
        return ROUTE_DIRECT;
    }
    impostor *card = &made->impostors[copy];
    const soot_id effect = shown->frame.materials[first].effect;
    bounds box = bounds_empty();
    bool has_details = false;
    bool plain = true;
    for (size_t i = first; i < end; i++) {
        const soot_material *material = &shown->frame.materials[i];
        box = bounds_union(box, made->materials[i].reach);
        has_details = has_details || made->materials[i].has_details;
        plain = plain && material->shading == SOOT_UNLIT && !made->materials[i].mesh &&
                material->form == SOOT_BILLBOARD;
    }
    const v3 centre = v3_lerp(box.low, box.high, 0.5f), offset = v3_sub(centre, shown->camera.eye);
    const v3 half = v3_sub(box.high, centre);
    const float radius = half.x >= 0 ? v3_length(half) : 0;
    const float depth = v3_dot(offset, shown->camera.forward);
    const bool was_valid = card->valid && card->effect == effect;
    card->valid = false;
    if (!plain) {
        return ROUTE_DIRECT;
    }
    if (radius == 0 || !is_in_view(&shown->camera, offset, radius)) {
        return ROUTE_NONE;
    }
    if (2 * radius * pixels_per_tangent > 1.25f * IMPOSTOR_SIDE * depth || depth < 3 * radius) {
        return ROUTE_DIRECT;
    }

    // Each has its own phase, so that they are not all redrawn in one frame.
    const int64_t tick = (int64_t)(time * REDRAWS_PER_SECOND + fmod(copy * 0.381966, 1));
    card->redraw = !was_valid || shown->def.is_still || tick != card->tick ||
                   v3_dot(card->direction, v3_unit(offset)) < SAME_VIEW_COSINE ||
                   v3_dot(card->forward, shown->camera.forward) < SAME_VIEW_COSINE;
    if (card->redraw) {
        *card = (impostor){.centre = centre,
                           .radius = radius,
                           .cell = (float)copy,
                           .direction = v3_unit(offset),
                           .forward = shown->camera.forward,
                           .effect = effect,
                           .tick = tick,
                           .redraw = true};
    }
    card->valid = true;
    card->depth = depth;
    card->is_plain = !has_details;
    made->shown[made->shown_count++] = *card;
    return card->redraw ? ROUTE_REDRAW : ROUTE_NONE;
}

static bool goes_before(const impostor *card, bool is_plain, float depth) {
    return card->is_plain != is_plain ? is_plain : card->depth > depth;
}

static int in_drawing_order(const void *first, const void *second) {
    const impostor *a = first, *b = second;
    return goes_before(b, a->is_plain, a->depth) - goes_before(a, b->is_plain, b->depth);
}

static void route_copies(stream *made, const shown_frame *shown) {
    const soot_frame *frame = &shown->frame;
    for (size_t i = 0; made->copy_count > 0 && i < frame->sprite_count; i++) {
        const soot_sprite *sprite = &frame->sprites[i];
        bounds *reach = &made->materials[sprite->material].reach;
        made->materials[sprite->material].has_details = i < frame->detail_count;
        if (sprite->size > 0) {
            *reach = bounds_union(*reach, bounds_grown((bounds){sprite->position, sprite->position},
                                                       0.5f * sprite->size));
        }
    }
    const float pixels_per_tangent = (float)shown->def.height / (2 * shown->camera.tan_half_height);
    const double time = shown->world.time;
    for (size_t first = 0, end = 1; first < frame->material_count; first = end++) {
        while (end < frame->material_count &&
               made->materials[end].copy == made->materials[first].copy) {
            end++;
        }
        const route way = made->materials[first].copy < 0
                              ? ROUTE_DIRECT
                              : route_copy(made, shown, first, end, pixels_per_tangent, time);
        for (size_t i = first; way != ROUTE_DIRECT && i < end; i++) {
            made->materials[i].way = way;
        }
    }
    qsort(made->shown, (size_t)made->shown_count, sizeof(impostor), in_drawing_order);
}

typedef struct sprite_copier {
    stream *made;
    const soot_frame *frame;
    soot_sprite *sprites;
    soot_sprite_detail *details;
} sprite_copier;

static bool goes(const sprite_copier *copier, size_t index, route way) {
    const soot_sprite *sprite = &copier->frame->sprites[index];
    return copier->made->materials[sprite->material].way == way && sprite->size > 0;
}

static void copy_sprite(const sprite_copier *copier, size_t from, size_t to) {
    copier->sprites[to] = copier->frame->sprites[from];
    if (copier->frame->detail_count > 0) {
        copier->details[to] = from < copier->frame->detail_count ? copier->frame->details[from]
                                                                 : (soot_sprite_detail){0};
    }
}

// A batch is cut wherever an impostor comes between two of its sprites.
static void copy_direct(const sprite_copier *copier, const lens *view) {
    stream *made = copier->made;
    const soot_frame *frame = copier->frame;
    int behind = frame->sorted ? 0 : made->shown_count;
    for (const soot_batch *batch = frame->batches; batch < frame->batches + frame->batch_count;
         batch++) {
        stream_batch *open = NULL;
        for (size_t i = batch->first; i < batch->first + batch->count; i++) {
            if (!goes(copier, i, ROUTE_DIRECT)) {
                continue;
            }
            const float depth =
                v3_dot(v3_sub(frame->sprites[i].position, view->eye), view->forward);
            while (behind < made->shown_count &&
                   goes_before(&made->shown[behind], i >= frame->detail_count, depth)) {
                behind++;
            }
            const triangle_mesh *mesh = made->materials[frame->sprites[i].material].mesh;
            if (!open || open->impostors_before != behind || open->mesh != mesh) {
                open = &made->batches[made->batch_count++];
                *open = (stream_batch){
                    {made->count, 0, batch->shading, batch->textured, batch->volume}, behind, mesh};
            }
            copy_sprite(copier, i, made->count++);
            open->sprites.count++;
        }
    }
}

static void copy_redrawn(const sprite_copier *copier) {
    stream *made = copier->made;
    made->redrawn.first = made->count;
    for (size_t i = 0; i < copier->frame->sprite_count; i++) {
        if (goes(copier, i, ROUTE_REDRAW)) {
            copy_sprite(copier, i, made->count++);
            made->redrawn.count++;
        }
    }
}

// Counts each material's, shares out the room, and then fills it.
static void copy_solids(const sprite_copier *copier) {
    stream *made = copier->made;
    const soot_frame *frame = copier->frame;
    for (size_t i = 0; i < frame->sprite_count; i++) {
        made->materials[made->materials[frame->sprites[i].material].first_alike].solids.count +=
            goes(copier, i, ROUTE_MESH);
    }
    for (int i = 0; i < made->material_count; i++) {
        const size_t count = made->materials[i].solids.count;
        made->materials[i].solids = (sprite_run){made->count, 0};
        made->count += count;
    }
    for (size_t i = 0; i < frame->sprite_count; i++) {
        sprite_run *run =
            &made->materials[made->materials[frame->sprites[i].material].first_alike].solids;
        if (goes(copier, i, ROUTE_MESH)) {
            copy_sprite(copier, i, run->first + run->count++);
        }
    }
}

bool stream_build(stream *made, const shown_frame *shown, store *files, atlas *sheets,
                  error *missing) {
    const soot_frame *frame = &shown->frame;
    sprite_copier copier = {.made = made, .frame = frame};
    bool filters;
    made->batch_count = made->shown_count = 0;
    made->redrawn = (sprite_run){0};
    made->material_count = (int)frame->material_count;
    made->copy_count = shown->def.impostors ? count_copies(frame, NULL) : 0;
    if (!reserve(made, frame, &copier.sprites, &copier.details, &filters) ||
        !describe_materials(made, frame->materials, files, sheets, missing)) {
        return false;
    }
    if (made->copy_count > 0) {
        count_copies(frame, made->materials);
    }

    made->sprites = filters ? copier.sprites : frame->sprites;
    made->details = filters ? copier.details : frame->details;
    made->detail_count = frame->detail_count;
    made->count = filters ? 0 : frame->sprite_count;
    if (!filters) {
        for (size_t i = 0; i < frame->batch_count; i++) {
            made->batches[made->batch_count++] = (stream_batch){frame->batches[i], 0, NULL};
        }
        return true;
    }

    route_copies(made, shown);
    copy_direct(&copier, &shown->camera);
    copy_redrawn(&copier);
    copy_solids(&copier);
    made->detail_count = frame->detail_count > 0 ? made->count : 0;
    return true;
}

bool stream_has_solids(const stream *routed) {
    bool found = false;
    for (int i = 0; !found && i < routed->material_count; i++) {
        found = routed->materials[i].solids.count > 0;
    }
    return found;
}

void stream_spoil_impostors(stream *target) {
    for (int i = 0; i < target->cells_across * target->cells_across; i++) {
        target->impostors[i].valid = false;
    }
}

void stream_free(stream *old) {
    free(old->memory);
    free(old->impostors);
    *old = (stream){0};
}
