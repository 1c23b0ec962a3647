// The order in which clouds are drawn, and the sharing out of their sprites among tasks and tiles.
#include "render/cpu/sprites.h"
#include "render/front.h"

enum {
    PLAIN_PER_JOB = 1024,
    OTHERS_PER_JOB = 128,
    MOST_JOBS = 4096,
    MOST_ITEMS = 1 << 18, // More are drawn in several slices, from the front.
    FETCH_AHEAD = 6
};

typedef struct slice {
    sprite_pass pass;
    sprite_job *jobs;
    int job_count;
    size_t items, bodies, vertices;
    bool has_fog;
} slice;

static sprite_look look_of(const easel *self, int material) {
    const draw_list *list = self->list;
    const material_texels *row = &list->materials.rows[material];
    const bool shows_light = list->shown.def.pass <= SOOT_PASS_COLOR && !self->air.is_thermal;
    return (sprite_look){
        .row = row,
        .page = &self->stock.pages[(int)row->page],
        .shading =
            (soot_form)row->form != SOOT_BILLBOARD ? SOOT_RIBBED : (soot_shading)row->shading,
        .is_plain = shows_light && row->animation == 0 && row->baked_white == 0 &&
                    row->six_way.scale == 0 && row->fusion_background == 1 &&
                    row->fusion_color == 1,
        .is_white = list->sheets.entries[list->sprites.materials[material].sheet].is_white,
        .half_cell = {0.5f * row->place[2] / row->columns, 0.5f * row->place[3] / row->rows},
        .recoloring = recoloring_strength(row->tint)};
}

static bool describe_materials(easel *self, sprite_pass *pass) {
    const soot_frame *frame = &self->list->shown.frame;
    const v3 eye = self->list->shown.camera.eye;
    sprite_look *looks = scratch_fit(&self->looks, sizeof(sprite_look) * frame->material_count +
                                                       sizeof(volume_grids) * frame->volume_count);
    if (!looks) {
        return false;
    }
    volume_grids *grids = (volume_grids *)(looks + frame->material_count);
    for (size_t i = 0; i < frame->material_count; i++) {
        looks[i] = look_of(self, (int)i);
    }
    for (size_t i = 0; i < frame->volume_count; i++) {
        const soot_volume *each = &frame->volumes[i];
        grids[i] = (volume_grids){place_grid(&each->light, eye), place_grid(&each->heat, eye),
                                  place_grid(&each->flow, eye), each->heat.cells != NULL};
    }
    pass->looks = looks;
    pass->grids = grids;
    return true;
}

static void set_up(void *context, int number) {
    const slice *self = context;
    const sprite_job *job = &self->jobs[number];
    const size_t end = number + 1 < self->job_count ? job[1].first_item : self->items;
    memset(self->pass.boxes + job->first_item, 0, sizeof(pixel_box) * (end - job->first_item));
    if (job->batch->sprites.shading == SOOT_RIBBED) {
        KERNEL(set_up_ribbed)(&self->pass, job);
        return;
    }
    KERNEL(set_up_billboards)(&self->pass, job);
    if (job->batch->sprites.shading != SOOT_UNLIT) {
        KERNEL(set_up_bodies)(&self->pass, job);
    }
}

static void open_tile(sprite_tile *into) {
    const easel *shared = into->pass->shared;
    const shown_frame *shown = &shared->list->shown;
    into->light = layer_open(&shared->layer, into->where->index);
    canvas_read_depths(shared, into->where, shared->layer.shrinkage, 0, into->stage);
    for (int at = 0; at < TILE_PIXELS; at += LANES) {
        // What is hidden counts as overdraw too.
        w_store(into->stage + at,
                shown->def.pass == SOOT_PASS_OVERDRAW
                    ? w_all(1e30f)
                    : distance_from_depth(&shown->camera, w_load(into->stage + at)));
    }
}

static void draw_tile(void *context, const tile *where) {
    const slice *self = context;
    const sprite_pass *pass = &self->pass;
    const soot_frame *frame = &pass->shared->list->shown.frame;
    if (where->item_count == 0 && !self->has_fog) {
        return;
    }
    sprite_tile into;
    into.pass = pass;
    into.where = where;
    open_tile(&into);
    for (int i = (int)frame->volume_count - 1; self->has_fog && i >= 0; i--) {
        if (frame->volumes[i].fog_share > 0) {
            KERNEL(draw_fog)(&into, i);
        }
    }

    for (size_t i = 0; i < where->item_count; i++) {
        if (i + FETCH_AHEAD < where->item_count) {
            __builtin_prefetch(&pass->items[where->items[i + FETCH_AHEAD]]);
            __builtin_prefetch(&pass->boxes[where->items[i + FETCH_AHEAD]]);
        }
        const sprite_item *item = &pass->items[where->items[i]];
        const pixel_box box = box_in_tile(pass->boxes[where->items[i]], where);
        switch (pass->looks[item->quad.material].shading) {
        case SOOT_SMOKE:
            KERNEL(draw_smoke)(&into, &item->quad, box);
            break;
        case SOOT_FLAME:
            KERNEL(draw_flame)(&into, &item->quad, box);
            break;
        case SOOT_RIBBED:
            KERNEL(draw_ribbed)(&into, item, box);
            break;
        default:
            KERNEL(draw_unlit)(&into, &item->quad, box);
        }
    }
}

// Leaves it empty.
static bool draw_slice(easel *self, slice *some) {
    sprite_pass *pass = &some->pass;
    pass->items = SCRATCH_ARRAY(&self->items, sprite_item, some->items);
    pass->boxes = SCRATCH_ARRAY(&self->boxes, pixel_box, some->items);
    pass->bodies = SCRATCH_ARRAY(&self->extras, sprite_body, some->bodies);
    pass->vertices = scratch_fit(&self->corners, sizeof *pass->vertices * some->vertices);
    if (!pass->items || !pass->boxes || !pass->bodies || !pass->vertices) {
        return false;
    }
    tasks_run(&self->tasks, set_up, some, some->job_count);
    const tiled_work work = {pass->view.width, pass->view.height, pass->boxes,
                             some->items,      draw_tile,         some};
    const bool ok = tiles_draw(&self->bins, &self->tasks, &work);
    *some = (slice){.pass = *pass, .jobs = some->jobs};
    return ok;
}

static size_t triangles_of(const triangle_mesh *mesh) {
    size_t count = 0;
    for (size_t i = 0; i < mesh->part_count; i++) {
        count += mesh->parts[i].index_count / 3;
    }
    return count;
}

static bool add_batch(easel *self, slice *some, const stream_batch *batch) {
    const soot_shading shading = batch->sprites.shading;
    const size_t items = batch->mesh ? triangles_of(batch->mesh) : shading == SOOT_RIBBED ? 2 : 1;
    const size_t vertices = batch->mesh              ? batch->mesh->vertex_count
                            : shading == SOOT_RIBBED ? 4
                                                     : 0;
    const size_t most =
        shading == SOOT_UNLIT ? PLAIN_PER_JOB : OTHERS_PER_JOB / ((items + vertices) / 8 + 1) + 1;
    for (size_t left = batch->sprites.count; left > 0;) {
        const size_t count = left < most ? left : most;
        some->jobs[some->job_count++] = (sprite_job){batch,        batch->sprites.first + left - 1,
                                                     (int)count,   some->items,
                                                     some->bodies, some->vertices};
        some->items += round_up(count * items, MAX_LANES);
        some->vertices += count * vertices;
        some->bodies += shading == SOOT_UNLIT || shading == SOOT_RIBBED ? 0 : count;
        left -= count;
        const bool is_full =
            some->job_count == MOST_JOBS || some->items + some->vertices >= MOST_ITEMS;
        if (is_full && !draw_slice(self, some)) {
            return false;
        }
    }
    return true;
}

// Into the layer.
static bool gather_sprites(easel *self, bool bends) {
    const draw_list *list = self->list;
    slice some = {.pass = {.shared = self, .bends = bends},
                  .jobs = SCRATCH_ARRAY(&self->runs, sprite_job, MOST_JOBS)};
    bool ok = some.jobs && describe_materials(self, &some.pass) &&
              layer_begin(&self->layer, &self->canvas, list->halves_sprites && !bends ? 2 : 1);

    // As projected_without_depth() has it: the near plane cuts them, and the far one does not.
    const lens *camera = &list->shown.camera;
    viewport *view = &some.pass.view;
    *view = viewport_of(camera->to_clip, self->layer.width, self->layer.height, false);
    for (int i = 2; i < 16; i += 4) {
        view->matrix[i] = view->matrix[i + 1];
    }
    view->matrix[14] -= camera->is_parallel ? 0 : camera->near_plane;

    for (size_t i = 0; !bends && i < list->shown.frame.volume_count; i++) {
        some.has_fog |= list->shown.frame.volumes[i].fog_share > 0;
    }
    for (int i = list->sprites.batch_count - 1; ok && i >= 0; i--) {
        const stream_batch *batch = &list->sprites.batches[i];
        ok = (bends && batch->sprites.shading != SOOT_RIBBED) || add_batch(self, &some, batch);
    }
    return ok && draw_slice(self, &some);
}

bool KERNEL(draw_clouds)(easel *self) {
    const draw_list *list = self->list;
    const soot_frame *frame = &list->shown.frame;
    const bool is_picture = list->shown.def.pass == SOOT_PASS_PICTURE;
    bool ok = true;
    if (is_picture && list->materials.has_refraction && frame->rib_count > 0) {
        ok = gather_sprites(self, true) && KERNEL(draw_refraction)(self);
    }
    for (size_t i = 0; ok && is_picture && i < frame->gas_count; i++) {
        ok = !front_is_shown(&frame->gases[i]) || KERNEL(draw_front)(self, &frame->gases[i]);
    }
    if (!ok || !gather_sprites(self, false)) {
        return false;
    }
    KERNEL(lay_layer)(self, true);
    return !(list->haze.strength > 0) || KERNEL(draw_shimmer)(self);
}
