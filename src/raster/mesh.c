#include "raster/mesh.h"

#include "raster/air.h"

#include <stdlib.h>
#include <string.h>

static void expand_vertex(float to[VERTEX_FLOATS], const soot_vertex *from, bool decodes) {
    const v3 color = to_linear(
        decodes, v3_scale((v3){from->color[0], from->color[1], from->color[2]}, 1.0f / 255));
    const uint8_t finish[] = {from->openness, from->gloss, from->emission, from->warmth,
                              from->softness};
    memcpy(to + VERTEX_POSITION, &from->position, sizeof(v3));
    memcpy(to + VERTEX_UV, from->uv, sizeof from->uv);
    memcpy(to + VERTEX_NORMAL, &from->normal, sizeof(v3));
    memcpy(to + VERTEX_COLOR, &color, sizeof(v3));
    for (int i = VERTEX_OPENNESS; i < VERTEX_FLOATS; i++) {
        to[i] = (float)finish[i - VERTEX_OPENNESS] / 255;
    }
}

static void add_clusters(raster_mesh *to, const triangle_mesh *from, int part) {
    const model_part *run = &from->parts[part];
    cluster *open = NULL;
    for (uint32_t i = 0; i < run->index_count / 3; i++) {
        const uint32_t first = run->first_index + 3 * i;
        if (i % CLUSTER_TRIANGLES == 0) {
            open = &to->clusters[to->cluster_count++];
            *open = (cluster){.box = bounds_empty(), .first_index = first, .part = part};
        }
        for (uint32_t corner = 0; corner < 3; corner++) {
            const v3 position = from->vertices[from->indices[first + corner]].position;
            for (int axis = 0; axis < 3; axis++) {
                open->corners[corner][axis][open->count] = v3_axis(position, axis);
            }
            open->box = bounds_including(open->box, position);
        }
        open->count++;
    }
}

bool raster_mesh_make(raster_mesh *made, const triangle_mesh *from, bool decodes) {
    size_t clusters = 1;
    for (size_t i = 0; i < from->part_count; i++) {
        clusters += from->parts[i].index_count / 3 / CLUSTER_TRIANGLES + 1;
    }
    *made = (raster_mesh){.vertices = calloc(from->vertex_count + 1, sizeof *made->vertices),
                          .indices = calloc(from->index_count + 1, sizeof *made->indices),
                          .clusters = calloc(clusters, sizeof *made->clusters),
                          .textures = calloc(from->part_count + 1, sizeof *made->textures),
                          .decodes = decodes};
    bool ok = made->vertices && made->indices && made->clusters && made->textures;
    for (size_t i = 0; ok && i < from->vertex_count; i++) {
        expand_vertex(made->vertices[i], &from->vertices[i], decodes);
    }
    for (size_t i = 0; ok && i < from->index_count; i++) {
        made->indices[i] = from->indices[i];
    }
    for (size_t i = 0; ok && i < from->part_count; i++) {
        add_clusters(made, from, (int)made->part_count++);
        ok =
            !from->parts[i].texture.pixels ||
            texture_make(&made->textures[i], &from->parts[i].texture, MAX_TEXTURE_LEVELS - 1, true);
    }
    return ok;
}

void raster_mesh_free(raster_mesh *old) {
    for (size_t i = 0; i < old->part_count; i++) {
        texture_free(&old->textures[i]);
    }
    free(old->vertices);
    free(old->indices);
    free(old->clusters);
    free(old->textures);
    *old = (raster_mesh){0};
}

bool box_may_be_in_view(bounds box, const float matrix[16]) {
    const v3 centre = v3_lerp(box.low, box.high, 0.5f), half = v3_sub(box.high, centre);
    for (int side = 0; side < 4; side++) {
        const float *row = matrix + side / 2, sign = side % 2 ? -1.0f : 1.0f;
        const v3 inward = {matrix[3] + sign * row[0], matrix[7] + sign * row[4],
                           matrix[11] + sign * row[8]};
        const float reach = v3_dot(half, v3_max(inward, v3_scale(inward, -1)));
        if (v3_dot(centre, inward) + matrix[15] + sign * row[12] + reach < 0) {
            return false;
        }
    }
    return true;
}
