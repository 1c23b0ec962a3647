// From solids to triangles on the picture: for the tiles, or straight into a map of depths.
#include "raster/coverage.h"
#include "raster/solids.h"

enum {
    CLUSTERS_PER_TASK = 16
};

typedef struct cluster_job {
    const solid *of;
    const cluster *triangles;
    size_t first; // Of the places that are kept for them.
} cluster_job;

typedef struct projected_cluster {
    float corners[3][4][CLUSTER_TRIANGLES];
    uint64_t kept; // A bit for each triangle that may cover a sample.
} projected_cluster;

static void place_matrix(float to[16], const float matrix[16], const transform *place) {
    const v3 columns[4] = {place->x, place->y, place->z, place->origin};
    for (int i = 0; i < 16; i++) {
        const float *row = matrix + i % 4;
        to[i] = v3_dot((v3){row[0], row[4], row[8]}, columns[i / 4]) + (i < 12 ? 0 : row[12]);
    }
}

WIDE wint spans_a_sample(const wfloat places[3], int first, int end, float margin) {
    const wfloat low = w_min(w_min(places[0], places[1]), places[2]) + (0.49f - margin);
    const wfloat high = w_max(w_max(places[0], places[1]), places[2]) + (0.51f + margin);
    return w_less(w_whole(w_clamp(low, (float)first, (float)end)),
                  w_whole(w_clamp(high, (float)first, (float)end)));
}

// Most triangles are turned away, out of view or between samples, which is seen for many at once.
static void project_cluster(projected_cluster *to, const cluster *from, const float matrix[16],
                            const viewport *view, int first_row, bool fronts_only) {
    to->kept = 0;
    for (int i = 0; i < from->count; i += LANES) {
        wfloat x[3], y[3];
        wint all_beyond = wi_all(~0U), any_beyond = wi_all(0);
        for (int corner = 0; corner < 3; corner++) {
            const w3 point = w3_load_planes(from->corners[corner][0] + i, CLUSTER_TRIANGLES);
            wfloat clip[4];
            for (int row = 0; row < 4; row++) {
                clip[row] = w_matrix_row(matrix, row, point);
                w_store(to->corners[corner][row] + i, clip[row]);
            }
            const wint is_beyond = ~w_less(clip[2], view->nearest * clip[3]);
            const wfloat per_w = 1.0f / w_max(clip[3], w_all(1e-20f));
            x[corner] = clip[0] * per_w;
            y[corner] = clip[1] * per_w;
            all_beyond &= is_beyond;
            any_beyond |= is_beyond;
        }
        wint shows = spans_a_sample(x, 0, view->width, view->margin) &
                     spans_a_sample(y, first_row, view->height, view->margin);
        if (fronts_only) {
            shows &=
                ~w_below((x[1] - x[0]) * (y[2] - y[0]) - (y[1] - y[0]) * (x[2] - x[0]), -0.01f);
        }
        const wint kept = any_beyond & (shows | ~all_beyond) & w_first_lanes(from->count - i);
        to->kept |= (uint64_t)w_mask_bits(kept) << i;
    }
}

static pixel_box set_up(triangle *made, const projected_cluster *from, int index,
                        const viewport *view, bool fronts_only) {
    projected corners[3];
    for (int i = 0; i < 3; i++) {
        const float(*rows)[CLUSTER_TRIANGLES] = from->corners[i];
        corners[i] = (projected){rows[0][index], rows[1][index], rows[2][index], rows[3][index]};
    }
    return triangle_set_up(made, corners, view, fronts_only);
}

typedef struct projection {
    const solid_pass *pass;
    size_t job_count;
} projection;

static void set_up_clusters(void *context, int task) {
    const projection *self = context;
    const solid_pass *pass = self->pass;
    const cluster_job *jobs = pass->jobs.memory;
    const size_t first = (size_t)task * CLUSTERS_PER_TASK;
    for (size_t i = first; i < first + CLUSTERS_PER_TASK && i < self->job_count; i++) {
        const solid *of = jobs[i].of;
        const cluster *from = jobs[i].triangles;
        solid_triangle *made = (solid_triangle *)pass->triangles.memory + jobs[i].first;
        pixel_box *boxes = (pixel_box *)pass->boxes.memory + jobs[i].first;
        float matrix[16];
        projected_cluster seen;
        place_matrix(matrix, pass->view.matrix, &of->place);
        project_cluster(&seen, from, matrix, &pass->view, 0, of->is_closed);

        memset(boxes, 0, sizeof(pixel_box) * (size_t)from->count);
        for (uint64_t rest = seen.kept; rest; rest &= rest - 1, made++) {
            const int index = __builtin_ctzll(rest);
            *boxes++ = set_up(&made->shape, &seen, index, &pass->view, of->is_closed);
            made->of = of;
            made->within = from;
            made->first_index = from->first_index + 3 * (uint32_t)index;
        }
    }
}

bool KERNEL(solids_draw)(solid_pass *pass, const scheduler *tasks, const float to_clip[16],
                         const solid *solids, size_t count, tile_task *draw, void *job) {
    size_t clusters = 0, triangles = 0;
    for (size_t i = 0; i < count; i++) {
        clusters += solids[i].mesh->cluster_count;
    }
    cluster_job *jobs = SCRATCH_ARRAY(&pass->jobs, cluster_job, clusters);
    projection self = {.pass = pass};
    for (const solid *each = solids; jobs && each < solids + count; each++) {
        float matrix[16];
        place_matrix(matrix, to_clip, &each->place);
        for (size_t i = 0; i < each->mesh->cluster_count; i++) {
            const cluster *some = &each->mesh->clusters[i];
            if (box_may_be_in_view(some->box, matrix)) {
                jobs[self.job_count++] = (cluster_job){each, some, triangles};
                triangles += (size_t)some->count;
            }
        }
    }
    const pixel_box *boxes = SCRATCH_ARRAY(&pass->boxes, pixel_box, triangles);
    if (!jobs || !boxes || !SCRATCH_ARRAY(&pass->triangles, solid_triangle, triangles)) {
        return false;
    }
    tasks_run(tasks, set_up_clusters, &self,
              (int)((self.job_count + CLUSTERS_PER_TASK - 1) / CLUSTERS_PER_TASK));
    return tiles_draw(
        &pass->bins, tasks,
        &(tiled_work){pass->view.width, pass->view.height, boxes, triangles, draw, job});
}

// Narrows a row of a wide triangle to about where it is inside.
static void narrow_row(const local_triangle *shape, float y, int *left, int *right) {
    for (int i = 0; i < 3; i++) {
        const float edge = -(shape->start[i] + y * shape->upward[i]) / shape->across[i];
        if (shape->across[i] > 0) {
            *left = (int)clampf(edge - 1, (float)*left, (float)*right);
        } else if (shape->across[i] < 0) {
            *right = (int)clampf(edge + 2, (float)*left, (float)*right);
        }
    }
}

static void cast_triangle(const triangle *from, pixel_box box, depth_band into) {
    const int start = box.left & -MAX_LANES;
    local_triangle shape;
    triangle_near(&shape, from, start, box.bottom, 0);
    for (int y = maxi(box.bottom, into.first_row); y < box.top; y++) {
        const float height = (float)(y - box.bottom) + 0.5f;
        float *row = into.depths + y * into.side + start;
        int left = 0, right = box.right - start;
        if (right > 4 * MAX_LANES) {
            narrow_row(&shape, height, &left, &right);
        }
        for (int x = left & -MAX_LANES; x < (int)round_up((size_t)right, MAX_LANES); x += LANES) {
            const w2 at = {w_lane_numbers() + ((float)x + 0.5f), w_all(height)};
            const wfloat depth = plane_at(&shape, DEPTH_PLANE, at), before = w_load(row + x);
            const wint covers = is_inside(&shape, weights_at(&shape, at)) & ~w_below(depth, 0);
            w_store(row + x, w_select(covers, w_min(depth, before), before));
        }
    }
}

// The side is a multiple of MAX_LANES.
void KERNEL(solids_cast)(const solid *caster, const float to_clip[16], depth_band into) {
    viewport view = viewport_of(to_clip, into.side, into.side, false);
    view.height = into.first_row + into.rows;
    float matrix[16], to_band[16];
    place_matrix(matrix, view.matrix, &caster->place);
    place_matrix(to_band, to_clip, &caster->place);
    const float middle = (float)(2 * into.first_row + into.rows) / (float)into.side - 1;
    for (int i = 1; i < 16; i += 4) {
        to_band[i] = (to_band[i] - middle * to_band[i + 2]) * (float)into.side / (float)into.rows;
    }

    for (size_t i = 0; i < caster->mesh->cluster_count; i++) {
        const cluster *some = &caster->mesh->clusters[i];
        projected_cluster seen;
        seen.kept = 0;
        if (box_may_be_in_view(some->box, to_band)) {
            project_cluster(&seen, some, matrix, &view, into.first_row, caster->is_closed);
        }
        for (uint64_t rest = seen.kept; rest; rest &= rest - 1) {
            triangle shape;
            const pixel_box box =
                set_up(&shape, &seen, __builtin_ctzll(rest), &view, caster->is_closed);
            if (!box_is_empty(box)) {
                cast_triangle(&shape, box, into);
            }
        }
    }
}
