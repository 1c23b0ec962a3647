// Draws the deep opacity maps, as render/gl/hair_shadows.c does.
#include "render/cpu/hair.h"

enum {
    MAP_TEXELS = HAIR_MAP_SIDE * HAIR_MAP_SIDE
};

_Static_assert(HAIR_MAP_SIDE % TILE_SIDE == 0, "a map is whole tiles");

typedef struct mapping {
    seen_hair seen;
    hair_map *map;
    bool finds_first, adds_opacity;
    bool is_first_layer; // So the map has nothing yet.
} mapping;

void KERNEL(cast_ribbons)(const seen_hair *seen, const tile *where, float *depths) {
    for (size_t i = 0; i < where->item_count; i++) {
        const ribbon each =
            ribbon_of(seen, where->items[i], (float)where->left, (float)where->bottom);
        const pixel_box box = box_in_tile(seen->boxes[where->items[i]], where);
        EACH_IN_BOX(at, box) {
            const ribbon_pixels found = ribbon_at(&each, at, false);
            const wfloat before = w_load(depths + at);
            w_store(depths + at, w_select(found.is_inside, w_min(found.depth, before), before));
        }
    }
}

static void add_opacity(const mapping *self, const tile *where, const float *first) {
    static const float ends[] = {HAIR_LAYER_ENDS};
    float layers[4][TILE_PIXELS] = {{0}}, rows[4][TILE_PIXELS];
    for (size_t i = 0; i < where->item_count; i++) {
        const ribbon each =
            ribbon_of(&self->seen, where->items[i], (float)where->left, (float)where->bottom);
        const pixel_box box = box_in_tile(self->seen.boxes[where->items[i]], where);
        EACH_IN_BOX(at, box) {
            const ribbon_pixels found = ribbon_at(&each, at, false);
            const wfloat behind = found.depth - w_load(first + at);
            wint unplaced = found.is_inside;
            for (int layer = 0; layer < 4; layer++) {
                const wint is_here = layer < 3 ? unplaced & w_below(behind, ends[layer]) : unplaced;
                w_store(layers[layer] + at,
                        w_load(layers[layer] + at) + w_where(is_here, found.alpha));
                unplaced &= ~is_here;
            }
        }
    }
    for (int layer = 0; layer < 4; layer++) {
        tile_to_rows(layers[layer], rows[layer]);
    }
    for (int at = 0; at < TILE_PIXELS; at += LANES) {
        float *to = self->map->opacity[(where->bottom + at / TILE_SIDE) * HAIR_MAP_SIDE +
                                       where->left + at % TILE_SIDE];
        const w4 own = {w3_load_planes(rows[0] + at, TILE_PIXELS), w_load(rows[3] + at)};
        w4_store(to, self->is_first_layer ? own : w4_add_scaled(own, w4_load(to), w_all(1)));
    }
}

static void draw_tile(void *job, const tile *where) {
    const mapping *self = job;
    float *corner = self->map->first + where->bottom * HAIR_MAP_SIDE + where->left;
    float first[TILE_PIXELS], rows[TILE_PIXELS];
    for (int i = 0; i < TILE_PIXELS; i++) {
        rows[i] = self->is_first_layer && self->finds_first
                      ? 1
                      : corner[i / TILE_SIDE * HAIR_MAP_SIDE + i % TILE_SIDE];
    }
    tile_from_rows(first, rows);
    if (self->finds_first) {
        KERNEL(cast_ribbons)(&self->seen, where, first);
        tile_to_rows(first, rows);
        for (int y = 0; y < TILE_SIDE; y++) {
            memcpy(corner + y * HAIR_MAP_SIDE, rows + y * TILE_SIDE, sizeof(float[TILE_SIDE]));
        }
    }
    if (self->adds_opacity) {
        add_opacity(self, where, first);
    }
}

// For a host that casts no depths: those of the round colliders that the hair lies on.
static void cast_skin(const easel *self, const drawn_hair *layer, const float matrix[16],
                      float *depths) {
    const v3 eye = self->list->shown.camera.eye;
    for (int i = 0; i < mini(layer->batch->skin_count, MAX_SKIN); i++) {
        const soot_capsule *skin = &layer->batch->skin[i];
        w3 ends[2];
        for (int end = 0; end < 2; end++) {
            const w3 point = w3_all(v3_sub(end ? skin->to : skin->from, eye));
            ends[end] = (w3){w_matrix_row(matrix, 0, point), w_matrix_row(matrix, 1, point),
                             w_matrix_row(matrix, 2, point)};
        }
        const w3 line = w3_sub(ends[1], ends[0]);
        const wfloat per_length = 1.0f / (line.x * line.x + line.y * line.y + 1e-12f);
        const float radius =
            SKIN_INSET * skin->radius / self->list->lights.heads[layer->head].number;
        for (int at = 0; at < MAP_TEXELS; at += LANES) {
            const int row = at / HAIR_MAP_SIDE;
            const wfloat x =
                (w_lane_numbers() + ((float)(at % HAIR_MAP_SIDE) + 0.5f)) * (2.0f / HAIR_MAP_SIDE) -
                1.0f - ends[0].x;
            const wfloat y = (((float)row + 0.5f) * (2.0f / HAIR_MAP_SIDE) - 1) - ends[0].y;
            const wfloat along = w_saturate((x * line.x + y * line.y) * per_length);
            const wfloat bulge =
                radius * radius - w_square(x - line.x * along) - w_square(y - line.y * along);
            const wfloat depth = 0.5f + (0.5f / BODY_REACH) * (ends[0].z + line.z * along -
                                                               w_sqrt(w_positive(bulge)));
            w_store(depths + at,
                    w_min(w_select(w_above(bulge, 0), depth, w_all(1)), w_load(depths + at)));
        }
    }
}

// The first hair of all a head's layers must be known before any is measured from it.
static bool draw_map(easel *self, int head, int light) {
    const hair_list *list = &self->list->hair;
    const float *matrix = self->list->lights.hair_views[head][light];
    mapping job = {
        .map = &self->hair_maps[HAIR_LIGHTS * head + light],
        .seen = {.shared = self,
                 .view = viewport_of(matrix, HAIR_MAP_SIDE, HAIR_MAP_SIDE, false),
                 .pixels_per_metre = 0.5f * HAIR_MAP_SIDE / self->list->lights.heads[head].number,
                 .least_reach = 0.6f}};
    for (int i = 0; !self->list->shown.has_casters && i < MAP_TEXELS; i++) {
        job.map->body[i] = 1;
    }
    int layers = 0;
    for (int i = 0; i < list->count; i++) {
        layers += list->layers[i].head == head;
        if (list->layers[i].head == head && !self->list->shown.has_casters) {
            cast_skin(self, &list->layers[i], matrix, job.map->body);
        }
    }

    bool ok = true;
    for (int round = 0; round < (layers > 1 ? 2 : 1); round++) {
        job.is_first_layer = true;
        job.finds_first = round == 0;
        job.adds_opacity = round == 1 || layers == 1;
        for (const drawn_hair *layer = list->layers; ok && layer < list->layers + list->count;
             layer++) {
            if (layer->head == head) {
                job.seen.layer = layer;
                ok =
                    KERNEL(see_hair)(self, &job.seen,
                                     (hair_choice){hair_casters_of(layer), CASTER_STRIDE, false}) &&
                    tiles_draw(&self->bins, &self->tasks,
                               &(tiled_work){HAIR_MAP_SIDE, HAIR_MAP_SIDE, job.seen.boxes,
                                             job.seen.count, draw_tile, &job});
                job.is_first_layer = false;
            }
        }
    }
    return ok;
}

bool KERNEL(prepare_hair)(easel *self) {
    const lighting *lights = &self->list->lights;
    bool ok = KERNEL(blend_hairs)(self);
    for (int i = 0; ok && i < lights->head_count * lights->hair_light_count; i++) {
        ok = draw_map(self, i / lights->hair_light_count, i % lights->hair_light_count);
    }
    return ok;
}
