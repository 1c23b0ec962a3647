#include "render/stream.h"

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

    made->batches = ARENA_ARRAY(from, stream_batch, frame->batch_count + (size_t)made->copy_count);
    made->shown = ARENA_ARRAY(from, impostor, made->copy_count);
    *sprites = ARENA_ARRAY(from, soot_sprite, copied);
    *details = ARENA_ARRAY(from, soot_sprite_detail, frame->detail_count > 0 ? copied : 0);
}

static bool reserve(stream *made, const shot *picture, soot_sprite **sprites,
                    soot_sprite_detail **details, bool *filters) {
    const soot_frame *frame = &picture->frame;
    int copies = 0;
    for (const node *each = picture->scene->nodes;
         each < picture->scene->nodes + picture->scene->node_count; each++) {
        copies += each->copy_count > 1 ? each->copy_count : 0;
    }
    if (copies != made->copy_count || !made->impostors ||
        made->view != picture->scene->stage->view) {
        made->view = picture->scene->stage->view;
        free(made->impostors);
        made->impostors = calloc((size_t)copies + 1, sizeof(impostor));
        made->copy_count = copies;
    }
    *filters = copies > 0;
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
    return made->memory && made->impostors;
}

// Copies of one effect come one after another, and have the same files.
static void describe_materials(stream *made, const shot *picture) {
    const scene *from = picture->scene;
    const soot_material *materials = picture->frame.materials;
    effect_cursor at = {0};
    int last_of_layer[MAX_LAYER_INDEX], first_copy = 0, counted_nodes = 0;
    memset(last_of_layer, 0xff, sizeof last_of_layer);
    for (int i = 0; i < made->material_count; i++) {
        const soot_material *material = &materials[i];
        scene_find_effect(from, material->effect, &at);
        const node *place = &from->nodes[at.node];
        first_copy = counted_nodes > at.node ? 0 : first_copy;
        for (counted_nodes = counted_nodes > at.node ? 0 : counted_nodes; counted_nodes < at.node;
             counted_nodes++) {
            first_copy += from->nodes[counted_nodes].copy_count > 1
                              ? from->nodes[counted_nodes].copy_count
                              : 0;
        }

        routed_material *routed = &made->materials[i];
        int *last = &last_of_layer[material->layer % MAX_LAYER_INDEX];
        if (*last >= 0 && materials[*last].texture == material->texture) {
            *routed = made->materials[*last];
        } else {
            const resource *mesh = material->shading == SOOT_UNLIT
                                       ? scene_resource(from, place->effect_path, material->mesh)
                                       : NULL;
            *routed = (routed_material){
                .texture = scene_resource(from, place->effect_path, material->texture),
                .mesh = mesh,
                .way = mesh ? ROUTE_MESH : ROUTE_DIRECT,
                .reach = bounds_empty(),
                .first_alike = i};
        }
        routed->copy = place->copy_count > 1 ? first_copy + at.copy : -1;
        *last = i;
    }
}

static bool is_in_view(const soot_view *view, v3 offset, float radius) {
    const float depth = v3_dot(offset, view->forward);
    const float across[2] = {v3_dot(offset, v3_cross(view->forward, view->up)),
                             v3_dot(offset, view->up)};
    for (int axis = 0; axis < 2; axis++) {
        const float tangent = view->tan_half_fov[axis];
        if (fabsf(across[axis]) - depth * tangent > radius * sqrtf(1 + tangent * tangent)) {
            return false;
        }
    }
    return true;
}

// Decides for the materials from `first` to `end`, which are one copy's.
static route route_copy(stream *made, const shot *picture, size_t first, size_t end,
                        float pixels_per_tangent, double time) {
    const int copy = made->materials[first].copy;
    impostor *card = &made->impostors[copy];
    bounds box = bounds_empty();
    bool has_details = false;
    bool plain = copy < MAX_IMPOSTORS;
    for (size_t i = first; i < end; i++) {
        const soot_material *material = &picture->frame.materials[i];
        box = bounds_union(box, made->materials[i].reach);
        has_details = has_details || made->materials[i].has_details;
        plain = plain && material->shading == SOOT_UNLIT && !made->materials[i].mesh &&
                !material->ribbon;
    }
    const v3 centre = v3_lerp(box.low, box.high, 0.5f), offset = v3_sub(centre, picture->view.eye);
    const v3 half = v3_sub(box.high, centre);
    const float radius = half.x >= 0 ? v3_length(half) : 0;
    const float depth = v3_dot(offset, picture->view.forward);
    const bool was_valid = card->valid;
    card->valid = false;
    if (!plain) {
        return ROUTE_DIRECT;
    }
    if (radius == 0 || !is_in_view(&picture->view, offset, radius)) {
        return ROUTE_NONE;
    }
    if (2 * radius * pixels_per_tangent > 1.25f * IMPOSTOR_SIDE * depth || depth < 3 * radius) {
        return ROUTE_DIRECT;
    }

    // Each has its own phase, so that they are not all redrawn in one frame.
    const int64_t tick = (int64_t)(time * REDRAWS_PER_SECOND + fmod(copy * 0.381966, 1));
    card->redraw = !was_valid || !picture->moving || tick != card->tick ||
                   v3_dot(card->direction, v3_unit(offset)) < SAME_VIEW_COSINE ||
                   v3_dot(card->forward, picture->view.forward) < SAME_VIEW_COSINE;
    if (card->redraw) {
        *card = (impostor){.centre = centre,
                           .radius = radius,
                           .cell = (float)copy,
                           .direction = v3_unit(offset),
                           .forward = picture->view.forward,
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

static void route_copies(stream *made, const shot *picture, int target_height) {
    const soot_frame *frame = &picture->frame;
    for (size_t i = 0; made->copy_count > 0 && i < frame->sprite_count; i++) {
        const soot_sprite *sprite = &frame->sprites[i];
        bounds *reach = &made->materials[sprite->material].reach;
        made->materials[sprite->material].has_details = i < frame->detail_count;
        if (sprite->size > 0) {
            *reach = bounds_union(*reach, bounds_grown((bounds){sprite->position, sprite->position},
                                                       0.5f * sprite->size));
        }
    }
    const float pixels_per_tangent = (float)target_height / (2 * picture->view.tan_half_fov[1]);
    const double time = scene_info(picture->scene).time;
    for (size_t first = 0, end = 1; first < frame->material_count; first = end++) {
        while (end < frame->material_count &&
               made->materials[end].copy == made->materials[first].copy) {
            end++;
        }
        const route way = made->materials[first].copy < 0
                              ? ROUTE_DIRECT
                              : route_copy(made, picture, first, end, pixels_per_tangent, time);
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
static void copy_direct(const sprite_copier *copier, const soot_view *view) {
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
            if (!open || open->impostors_before != behind) {
                open = &made->batches[made->batch_count++];
                *open = (stream_batch){
                    {made->count, 0, batch->shading, batch->textured, batch->volume}, behind};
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

bool stream_build(stream *made, const shot *picture, int target_height) {
    const soot_frame *frame = &picture->frame;
    sprite_copier copier = {.made = made, .frame = frame};
    bool filters;
    made->batch_count = made->shown_count = 0;
    made->redrawn = (sprite_run){0};
    if (!reserve(made, picture, &copier.sprites, &copier.details, &filters)) {
        return false;
    }
    made->material_count = (int)frame->material_count;
    describe_materials(made, picture);

    made->sprites = filters ? copier.sprites : frame->sprites;
    made->details = filters ? copier.details : frame->details;
    made->detail_count = frame->detail_count;
    made->count = filters ? 0 : frame->sprite_count;
    if (!filters) {
        for (size_t i = 0; i < frame->batch_count; i++) {
            made->batches[made->batch_count++] = (stream_batch){frame->batches[i], 0};
        }
        return true;
    }

    route_copies(made, picture, target_height);
    copy_direct(&copier, &picture->view);
    copy_redrawn(&copier);
    copy_solids(&copier);
    made->detail_count = frame->detail_count > 0 ? made->count : 0;
    return true;
}

void stream_free(stream *old) {
    free(old->memory);
    free(old->impostors);
    *old = (stream){0};
}
