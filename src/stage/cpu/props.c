// The scene's objects and its panorama, laid out for the kernels.
#include "stage/cpu/workshop.h"
#include "stage/stand_in.h"

void props_forget(workshop *self) {
    for (int i = 0; i < self->prop_capacity; i++) {
        raster_mesh_free(&self->props[i].mesh);
        raster_mesh_free(&self->props[i].coarse);
        self->props[i].serial = 0;
    }
    texture_free(&self->panorama);
    self->panorama_source = NULL;
    self->shadow_key = self->view_key = 0;
}

static bool update_prop(prop *to, const node *object, bool decodes) {
    if (to->serial == object->serial && to->mesh.clusters && to->mesh.decodes == decodes) {
        return true;
    }
    const triangle_mesh triangles = model_triangles(&object->shape);
    raster_mesh_free(&to->mesh);
    raster_mesh_free(&to->coarse);
    stand_in coarse = stand_in_make(&object->shape);
    const bool ok = raster_mesh_make(&to->mesh, &triangles, decodes) &&
                    (!coarse.mesh.indices || raster_mesh_make(&to->coarse, &coarse.mesh, false));
    to->coarse_cell = coarse.cell;
    stand_in_free(&coarse);
    to->serial = ok ? object->serial : 0;
    return ok;
}

static bool update_panorama(workshop *self) {
    const image *wanted = panorama_of(self->picture->scene);
    if (wanted == self->panorama_source) {
        return true;
    }
    texture_free(&self->panorama);
    const bool ok = !wanted || texture_make(&self->panorama, wanted, 0, true);
    self->panorama_source = ok ? wanted : NULL;
    self->view_key = 0;
    return ok;
}

bool props_update(workshop *self) {
    const scene *from = self->picture->scene;
    prop *props = memory_reserve(&(allocator){0}, self->props, sizeof *props, &self->prop_capacity,
                                 from->node_count + 1);
    self->props = props ? props : self->props;
    self->solids = SCRATCH_ARRAY(&self->solid_room, solid, from->node_count);
    self->solid_count = 0;
    if (!props || !self->solids) {
        return false;
    }
    for (int i = 0; i < from->node_count; i++) {
        const node *object = &from->nodes[i];
        if (!is_shown(object)) {
            continue;
        }
        if (!update_prop(&props[i], object, self->air.decodes)) {
            return false;
        }
        self->solids[self->solid_count++] =
            (solid){.mesh = &props[i].mesh,
                    .place = place_of(object, self->picture->view.eye, self->set.moment),
                    .is_closed = object->shape.closed,
                    .has_pattern = surface_of(object) != SURFACE_PLAIN,
                    .owner = (uint32_t)i};
    }
    return update_panorama(self);
}
