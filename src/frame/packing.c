// Shares the packing out as tasks. Each takes one layer of as many instances as look alike.
#include "frame/frame.h"

#include <assert.h>

typedef struct chunk_maker {
    frame_plan *plan;
    size_t filled[GROUP_COUNT];
    int pieces;
    frame_chunk *open; // The chunk that the next piece may join.
    const instance *like;
} chunk_maker;

// The effect's motion, if the layer's shown velocities must have that taken out.
static const body *carrier_of(const frame_layer *from) {
    const body *motion = from->owner->motion;
    return from->source->params->space == SPACE_LOCAL && motion && motion->moved ? motion : NULL;
}

static bool look_alike(const instance *a, const instance *b) {
    return a->scale == b->scale && a->time_scale == b->time_scale && a->paused == b->paused &&
           a->tint.channel[0] == b->tint.channel[0] && a->tint.channel[1] == b->tint.channel[1] &&
           a->tint.channel[2] == b->tint.channel[2] && a->tint.channel[3] == b->tint.channel[3];
}

static frame_chunk *open_chunk(chunk_maker *maker, const frame_layer *from, sprite_group group) {
    frame_plan *plan = maker->plan;
    const instance *of = from->owner;
    const size_t first = maker->filled[group];
    maker->like = of;
    plan->chunks[plan->chunk_count] = (frame_chunk){
        .job = {.source = from->source,
                .look = {of->scale, of->tint, frame_moment_of(plan, of),
                         plan->world->step.length * of->time_scale,
                         !of->paused && layer_is_steered(from->source, &plan->world->step),
                         carrier_of(from)},
                .pieces = plan->pieces + maker->pieces,
                .sprites = plan->sprites[group] + first,
                .details = plan->details[group] ? plan->details[group] + first : NULL,
                .past_cache = plan->past_cache && group == UNSORTED_PLAIN},
        .group = group,
        .first = first};
    return &plan->chunks[plan->chunk_count++];
}

static void add_pieces(chunk_maker *maker, frame_layer *from, sprite_group group) {
    frame_plan *plan = maker->plan;
    if (plan->details[group]) {
        from->sprites = plan->sprites[group] + maker->filled[group];
        from->details = plan->details[group] + maker->filled[group];
    }
    for (int done = 0; done < from->count; done += CHUNK_PARTICLES) {
        const pack_piece piece = {from->first + done, mini(from->count - done, CHUNK_PARTICLES),
                                  from->material};
        frame_chunk *open = maker->open;
        if (!open || open->job.source != from->source || open->group != group ||
            open->job.count + piece.count > CHUNK_PARTICLES ||
            !look_alike(maker->like, from->owner) ||
            (open->job.look.is_steered && open->job.look.carrier != carrier_of(from))) {
            open = maker->open = open_chunk(maker, from, group);
        }
        plan->pieces[maker->pieces++] = piece;
        open->job.count += piece.count;
        maker->filled[group] += (size_t)piece.count;
    }
}

// The layers are listed instance by instance, but a pool is quickest to go through layer by layer.
static void make_chunks(chunk_maker *maker, bool sorted_plain) {
    frame_plan *plan = maker->plan;
    frame_layer *const end = plan->layers + plan->layer_count;
    for (frame_layer *first = plan->layers, *next = first; first < end; first = next) {
        int stride = 1;
        while (first + stride < end && first[stride].owner == first->owner) {
            stride++;
        }
        while (next < end && next->source == first->source) {
            next += stride;
        }
        for (int i = 0; i < stride; i++) {
            for (frame_layer *each = first + i; each < next; each += stride) {
                const sprite_group group =
                    each->count > 0 ? frame_packed_group(
                                          each->source, &each->owner->emitters[each->source->index])
                                    : LEFT_OUT;
                if (group != LEFT_OUT && (group == SORTED_PLAIN) == sorted_plain) {
                    add_pieces(maker, each, group);
                }
            }
        }
    }
}

// In the opposite order to the step's, so that each starts on what the other left in the cache.
static void pack_chunk(void *context, int task) {
    const frame_plan *plan = context;
    const kernel_table *kernels = plan->world->step.kernels;
    frame_chunk *chunk = &plan->chunks[plan->chunk_count - 1 - task];
    if (chunk->group == SORTED_PLAIN) {
        chunk->depths = kernels->frame->find_depths(&chunk->job, &plan->view,
                                                    plan->plain_depths + chunk->first);
        return;
    }
    kernels->frame->pack_sprites(&chunk->job);

    const pack_piece *piece = chunk->job.pieces;
    for (int done = 0; chunk->group == SORTED_DETAILED && done < chunk->job.count;
         done += piece++->count) {
        memcpy(plan->order.ids + chunk->first + done,
               chunk->job.source->particles->id + piece->first,
               sizeof(uint32_t) * (size_t)piece->count);
    }
}

void frame_pack(frame_plan *plan) {
    chunk_maker maker = {.plan = plan};
    if (plan->counts[SORTED_PLAIN] > 0) {
        make_chunks(&maker, true);
    }
    plan->sorted_chunk_count = plan->chunk_count;
    if (maker.pieces < plan->piece_count) {
        make_chunks(&maker, false);
    }
    assert(maker.pieces == plan->piece_count &&
           memcmp(maker.filled, plan->counts, sizeof maker.filled) == 0);
    tasks_run(&plan->world->step.frame_tasks, pack_chunk, plan, plan->chunk_count);
}

static int chunk_holding(const frame_plan *plan, size_t item) {
    int low = 0;
    for (int high = plan->sorted_chunk_count; high - low > 1;) {
        const int middle = (low + high) / 2;
        *(plan->chunks[middle].first <= item ? &low : &high) = middle;
    }
    return low;
}

static void scatter_plain(void *context, size_t first, const uint32_t *slots, int count) {
    const frame_plan *plan = context;
    for (int i = chunk_holding(plan, first), done = 0; done < count; i++) {
        pack_job job = plan->chunks[i].job;
        job.skip = (int)(first + (size_t)done - plan->chunks[i].first);
        job.count = mini(job.count - job.skip, count - done);
        job.slots = slots + done;
        job.sprites = plan->plain_scattered + first;
        job.ranks = plan->plain_sort.ranks + first;
        plan->world->step.kernels->frame->pack_sprites(&job);
        done += job.count;
    }
}

static void deliver_plain(void *context, size_t first, const uint32_t *slots, size_t count) {
    const frame_plan *plan = context;
    plan->world->step.kernels->frame->gather_sprites(
        plan->sprites[SORTED_PLAIN] + first, plan->plain_scattered, slots, count, plan->past_cache);
}

void frame_sort_plain(frame_plan *plan) {
    depth_sort *sort = &plan->plain_sort;
    sort->count = plan->counts[SORTED_PLAIN];
    sort->depths = plan->plain_depths;
    sort->scatter = scatter_plain;
    sort->deliver = deliver_plain;
    sort->user = plan;
    sort->scattered_sprites = plan->plain_scattered;

    sort->nearest = INFINITY;
    sort->farthest = -INFINITY;
    for (int i = 0; i < plan->sorted_chunk_count; i++) {
        sort->nearest = minf(plan->chunks[i].depths.low, sort->nearest);
        sort->farthest = maxf(plan->chunks[i].depths.high, sort->farthest);
    }
    if (sort->count > 0) {
        depth_sort_run(sort, &plan->world->step);
    }
}
