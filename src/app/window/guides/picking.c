// What lies under the mouse in the picture.
#include "app/window/guides/guides.h"
#include "app/window/input.h"
#include "param/words.h"

#define PICK_REACH 0.7f // Units

enum {
    MAX_HITS = 32,
    MOST_COPIES_SEARCHED = 256
};

typedef struct search {
    const window *in;
    float x, y;
    int hits[MAX_HITS]; // Items of the outline, the likeliest first.
    float ranks[MAX_HITS];
    int count;
    float nearest; // Of a layer's particles, in pixels from the mouse, with its size counted in.
} search;

static void add_hit(search *self, int item, float rank) {
    int at = self->count;
    self->count = mini(self->count + 1, MAX_HITS);
    for (; at > 0 && self->ranks[at - 1] > rank; at--) {
        if (at < MAX_HITS) {
            self->hits[at] = self->hits[at - 1];
            self->ranks[at] = self->ranks[at - 1];
        }
    }
    if (at < MAX_HITS) {
        self->hits[at] = item;
        self->ranks[at] = rank;
    }
}

// Small particles are harder to hit, so they go before large ones that cover them.
static void look_at_particle(void *user, const soot_particle *particle) {
    search *self = user;
    const shot *picture = &self->in->picture;
    float pixel[2];
    const float depth = view_project(picture, particle->position, pixel);
    const float radius = 0.5f * particle->size / view_pixel_size(picture, maxf(depth, 1e-6f));
    const float distance = hypotf(pixel[0] - self->x, pixel[1] - self->y);
    if (depth > 0 && distance < maxf(radius, PICK_REACH * self->in->paint.unit)) {
        self->nearest = minf(self->nearest, distance + 0.2f * radius);
    }
}

static void search_layers(search *self, const node *place) {
    const scene *current = window_scene(self->in);
    soot_layer_info layer = {.size = sizeof layer};
    for (int i = 0; soot_get_layer(current->world, place->id, i, &layer) == SOOT_OK; i++) {
        const int item =
            outline_find(&self->in->tree, thing_named(place->source->name, layer.name));
        if (item < 0 || !sibling_is(current, self->in->tree.items[item].param, "visible", "on")) {
            continue;
        }
        self->nearest = INFINITY;
        for (int copy = 0; copy < mini(place->copy_count, MOST_COPIES_SEARCHED); copy++) {
            soot_each_particle(current->world, place->copies[copy], i, look_at_particle, self);
        }
        if (self->nearest < INFINITY) {
            add_hit(self, item, 1 + self->nearest / (1 + self->nearest));
        }
    }
}

// How far along the ray it meets the triangle, or infinity. From Möller and Trumbore.
static float distance_to_triangle(const v3 corners[3], v3 start, v3 ray) {
    const v3 first = v3_sub(corners[1], corners[0]), second = v3_sub(corners[2], corners[0]);
    const v3 offset = v3_sub(start, corners[0]);
    const v3 across = v3_cross(ray, second), along = v3_cross(offset, first);
    const float per_area = 1 / v3_dot(first, across);
    const float u = v3_dot(offset, across) * per_area, v = v3_dot(ray, along) * per_area;
    const float distance = v3_dot(second, along) * per_area;
    return u >= 0 && v >= 0 && u + v <= 1 && distance > 0 ? distance : INFINITY;
}

static float distance_to_object(const search *self, const node *object) {
    const shot *picture = &self->in->picture;
    const transform frame = node_transform(object, 1);
    const v3 start = transform_to_local(&frame, picture->view.eye);
    const v3 ray =
        transform_to_local(&frame, v3_add(frame.origin, view_ray(picture, self->x, self->y)));
    if (((const object_params *)object->source->values)->shape == SOOT_PLANE) {
        return start.y > 0 && ray.y < 0 ? -start.y / ray.y : INFINITY;
    }

    const model *shape = &object->shape;
    float nearest = INFINITY;
    for (const uint32_t *at = shape->indices; at < shape->indices + shape->index_count; at += 3) {
        const v3 corners[3] = {shape->vertices[at[0]].position, shape->vertices[at[1]].position,
                               shape->vertices[at[2]].position};
        nearest = minf(nearest, distance_to_triangle(corners, start, ray));
    }
    return nearest;
}

static void search_nodes(search *self) {
    const scene *current = window_scene(self->in);
    const node *nearest = NULL;
    float least = INFINITY;
    for (const node *each = current->nodes; each < current->nodes + current->node_count; each++) {
        const object_params *params = each->source->values;
        const float distance = node_is(each, &object_table) && params->visible
                                   ? distance_to_object(self, each)
                                   : INFINITY;
        nearest = distance < least ? each : nearest;
        least = minf(least, distance);
        if (each->effect_path) {
            search_layers(self, each);
        }
    }
    if (nearest) {
        add_hit(self, outline_find(&self->in->tree, thing_named("", nearest->source->name)), 3);
    }
}

static bool has_hit(const search *self, int item) {
    for (int i = 0; i < self->count; i++) {
        if (self->hits[i] == item) {
            return true;
        }
    }
    return false;
}

// Marks come first, then particles, then the places that effects come from, and last objects.
static void search_origins(search *self) {
    const outline *tree = &self->in->tree;
    for (int i = 1; i < tree->count; i++) {
        const outline_item *each = &tree->items[i];
        gizmo at;
        float pixel[2];
        if (each->line >= 0 && !words_equal(each->kind, "object") && !has_hit(self, i) &&
            gizmo_of(window_scene(self->in), each, &at) &&
            view_project(&self->in->picture, at.own.origin, pixel) > 0 &&
            hypotf(pixel[0] - self->x, pixel[1] - self->y) < PICK_REACH * self->in->paint.unit) {
            add_hit(self, i,
                    words_find("lamp|force|probe", each->kind) >= 0 ? 0
                    : each->it.place[0]                             ? 2
                                                                    : 2.5f);
        }
    }
}

void picking_select(window *self, float x, float y) {
    search found = {.in = self, .x = x, .y = y};
    search_nodes(&found);
    search_origins(&found);

    const int selected = outline_find(&self->tree, self->list.subject);
    const bool is_again = hypotf(x - self->picked_at[0], y - self->picked_at[1]) < self->paint.unit;
    int next = 0;
    for (int i = 0; is_again && i < found.count; i++) {
        next = found.hits[i] == selected ? (i + 1) % found.count : next;
    }
    self->picked_at[0] = x;
    self->picked_at[1] = y;
    edit_select(self, found.count > 0 ? found.hits[next] : 0);
}
