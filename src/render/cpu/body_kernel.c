// What shaders/render/sprite.vert and flame_flow.glsl work out for smoke and flames.
#include "render/cpu/sprites.h"

typedef struct outline {
    float x[OUTLINE_CORNERS], y[OUTLINE_CORNERS];
    float values[4][OUTLINE_CORNERS];
    int count;
} outline;

// A strip in rows of two, from the bottom up. An octagon's first and last rows are cut short.
static outline outline_of(const sprite_body *body, bool is_octagon) {
    outline made = {.count = is_octagon ? OUTLINE_CORNERS : 4};
    const float cut = is_octagon ? 2 * body->used[2] - body->diagonal : 0;
    for (int i = 0; i < made.count; i++) {
        const bool is_right = i % 2, is_high = 2 * i >= made.count, is_end = i < 2 || i >= 6;
        made.x[i] = body->used[2 * is_right] + (is_end ? cut : 0) * (is_right ? -1.0f : 1.0f);
        made.y[i] = body->used[1 + 2 * is_high] + (is_end ? 0 : cut) * (is_high ? -1.0f : 1.0f);
    }
    return made;
}

WIDE w2 corners_of(const outline *strip, int first) {
    return (w2){w_load(strip->x + first), w_load(strip->y + first)};
}

WIDE void store_values(outline *strip, int first, w4 values) {
    w3_store_planes(strip->values[0] + first, OUTLINE_CORNERS, values.rgb);
    w_store(strip->values[3] + first, values.a);
}

// A plane over the corner that is 0 at two vertices and 1 at a third.
static void find_edge(float edge[3], const outline *strip, int from, int to, int apex) {
    const float x = strip->y[from] - strip->y[to], y = strip->x[to] - strip->x[from];
    const float height =
        x * (strip->x[apex] - strip->x[from]) + y * (strip->y[apex] - strip->y[from]);
    const float scale = fabsf(height) > 1e-12f ? 1 / height : 0;
    edge[0] = x * scale;
    edge[1] = y * scale;
    edge[2] = -(x * strip->x[from] + y * strip->y[from]) * scale;
}

static void fit_field(strip_field *field, const outline *strip) {
    memset(field->plane, 0, sizeof field->plane);
    for (int vertex = 0; vertex < 3; vertex++) {
        float edge[3];
        find_edge(edge, strip, (vertex + 1) % 3, (vertex + 2) % 3, vertex);
        for (int i = 0; i < 3 * 4; i++) {
            field->plane[i / 4][i % 4] += edge[i / 4] * strip->values[i % 4][vertex];
        }
    }
    field->kink_count = strip->count - 3;
    for (int kink = 0; kink < field->kink_count; kink++) {
        const float x = strip->x[kink + 3], y = strip->y[kink + 3];
        find_edge(field->edges[kink], strip, kink + 1, kink + 2, kink + 3);
        for (int c = 0; c < 4; c++) {
            float so_far = field->plane[0][c] * x + field->plane[1][c] * y + field->plane[2][c];
            for (int i = 0; i < kink; i++) {
                const float *edge = field->edges[i];
                so_far += field->kinks[i][c] * (edge[0] * x + edge[1] * y + edge[2]);
            }
            field->kinks[kink][c] = strip->values[c][kink + 3] - so_far;
        }
    }
}

// The optical depth from a point out of a blob. `start` is in its axes.
WIDE wfloat depth_through(const material_texels *row, w3 start, v3 direction) {
    const v3 stride = {v3_dot(row->blob[0].axis, direction), v3_dot(row->blob[1].axis, direction),
                       v3_dot(row->blob[2].axis, direction)};
    const float per_metre = 1 / sqrtf(v3_dot(stride, stride) + 1e-30f);
    const wfloat past = w3_along(start, stride) * per_metre;
    return row->blob_peak * per_metre * 2.5066f *
           w_rough_exp(0.5f * (past * past - w3_dot(start, start))) /
           (1.0f + w_rough_exp(1.702f * past));
}

WIDE w4 light_in_blob(const material_texels *row, v3 sun, w3 surface) {
    static const v3 skyward[] = {{0, 1, 0}, {0.5f, 0.55f, 0.67f}, {-0.5f, 0.55f, -0.67f}};
    const w3 start = place_in_blob(row, surface);
    const wfloat depth = depth_through(row, start, sun);
    const wfloat root = 1.0f / (1.0f + depth * (0.35f + 0.07f * depth));
    wfloat sky = w_zero();
    for (int i = 0; i < COUNT_OF(skyward); i++) {
        const wfloat above = depth_through(row, start, skyward[i]);
        sky += (1.0f / 3) / (1.0f + above * (0.6f + 0.12f * above));
    }
    const w3 offset = w3_sub(surface, w3_all(row->fire_position));
    const wfloat firelight =
        row->fire_intensity / 16 * (0.05f + 0.55f * sky) /
        (w3_dot(offset, offset) + (2 * row->fire_radius * row->fire_radius + 1e-20f));
    return (w4){{0.78f * root * root + 0.22f / (1.0f + 0.25f * depth), sky,
                 w_saturate(w_sqrt(w_sqrt(firelight)))},
                1.0f - sky};
}

static void across_billow(float to[2], const sprite_body *body, v3 direction) {
    for (int i = 0; i < 2; i++) {
        to[i] = v3_dot(v3_unit(body->spans[i]), direction);
    }
}

static void add_lamps(const draw_list *list, sprite_body *body) {
    const lighting *lights = &list->lights;
    v3 ambient = list->shown.def.ambient_light, toward = {0, ambient.y + 1e-9f, 0};
    for (int i = 0; i < lights->lamp_count; i++) {
        const w3 offset = toward_light(lights, i, w3_all(body->centre));
        const v3 arriving = v3_scale(w3_lane(light_arriving(lights, i, offset), 0), 0.8f);
        ambient = v3_add(ambient, arriving);
        toward = v3_add_scaled(toward, v3_unit(w3_lane(offset, 0)), arriving.y);
    }
    body->smoke.ambient = ambient;
    across_billow(body->smoke.sky, body, v3_scale(toward, 1 / (ambient.y + 1e-9f)));
}

static void set_up_smoke(const easel *self, const billboard *quad, sprite_body *body,
                         const material_texels *row, uint32_t seed) {
    const draw_list *list = self->list;
    const lens *camera = &list->shown.camera;
    const float turns =
        row->roll * (0.25f * body->age + 1.125f * logf(1 + maxf(body->age, 0) / 1.5f));
    const float phase = (float)(seed & 1023U) / 1024 + turns / BILLOW_TURNS;
    const float *to = quad->to_corner;
    body->smoke.frame = clampf(phase - floorf(phase), 0, 0.99999f) * BILLOW_FRAMES;
    body->smoke.wisp = (int)(seed >> 12 & (WISP_COUNT - 1));
    body->smoke.level =
        texture_level(&self->stock.billows[0],
                      0.25f * BILLOW_SIDE * BILLOW_SIDE *
                          maxf(to[0] * to[0] + to[2] * to[2], to[1] * to[1] + to[3] * to[3]));
    across_billow(body->smoke.axes, body, camera->right);
    across_billow(body->smoke.axes + 2, body, camera->up);
    across_billow(body->smoke.sun, body, list->lights.sun);
    across_billow(body->smoke.fire, body, v3_unit(v3_sub(row->fire_position, body->centre)));
    add_lamps(list, body);
    if (body->grids) {
        return;
    }

    // A corner lies outside the billow, so the light is taken from nearer its front.
    outline strip = outline_of(body, false);
    const v3 front = v3_add_scaled(body->centre, camera->forward, -0.3f * body->radius);
    for (int i = 0; i < strip.count; i += LANES) {
        const w2 corner = corners_of(&strip, i);
        const w3 surface = across_body(front, body->spans, (w2){0.6f * corner.x, 0.6f * corner.y});
        store_values(&strip, i, light_in_blob(row, list->lights.sun, surface));
    }
    fit_field(&body->field, &strip);
}

static v3 to_cells(v3 line, v3 along, float fineness) {
    return v3_scale(v3_add_scaled(line, along, -FLAME_DRAWN_OUT * v3_dot(line, along)),
                    fineness / FLAME_NOISE_PERIOD);
}

// Each piece of noise is undistorted in the middle of its cycle, when it alone is seen.
static void time_pieces(sprite_body *body, const material_texels *row) {
    for (int piece = 0; piece < 2; piece++) {
        const float cycle = row->flame_cycle + 0.5f * (float)piece, whole = floorf(cycle);
        const float number =
            2 * (whole - row->flame_cycles * floorf(whole / row->flame_cycles)) + (float)piece;
        const v3 shift = v3_scale((v3){PIECE_SHIFT}, number);
        body->flame.shifts[piece] =
            v3_sub(shift, (v3){floorf(shift.x), floorf(shift.y), floorf(shift.z)});
        body->flame.phases[piece] = cycle - whole - 0.5f;
        body->flame.weights[piece] = fabsf(sin_turns(0.5f * cycle)) * (float)(2 * FLAME_NOISE_PEAK);
    }
}

static void set_up_flame(const easel *self, sprite_body *body, const material_texels *row) {
    const float fineness = row->flame_detail, speed = row->flame_speed;
    const v3 rising = v3_unit(v3_scale(self->list->shown.world.gravity, -1));
    const v3 along = v3_unit(v3_add_scaled(row->flow_mean, rising, 0.2f * speed + 1e-3f));
    const v3 mean =
        v3_add_scaled(row->flow_mean, along, maxf(0.5f * speed - v3_length(row->flow_mean), 0));
    const v3 local = v3_sub(body->centre, row->origin);
    body->flame.heading = along;
    body->flame.cell = to_cells(local, along, fineness);
    body->flame.cell_spans[0] = to_cells(body->spans[0], along, fineness);
    body->flame.cell_spans[1] = to_cells(body->spans[1], along, fineness);
    time_pieces(body, row);

    outline strip =
        outline_of(body, body->grids && row->textured == 0 && !self->list->halves_sprites);
    for (int i = 0; i < strip.count; i += LANES) {
        const w2 corner = corners_of(&strip, i);
        w3 flow = w3_all(mean);
        if (body->grids && row->flow_range > 0) {
            const w3 own =
                read_grid(&body->grids->flow, across_body(body->centre, body->spans, corner)).rgb;
            flow = w3_add_scaled(flow, w3_sub(own, w3_of(w_all(0.5f))), w_all(2 * row->flow_range));
        }
        const w3 travel = w3_scale(w3_plus(flow, along, -FLAME_DRAWN_OUT * w3_along(flow, along)),
                                   w_all(fineness / FLAME_NOISE_PERIOD * row->flame_period));
        const wfloat calm =
            w_fade_out(0, 4, w3_length(across_body(local, body->spans, corner)) * fineness);
        store_values(&strip, i, (w4){travel, FLAME_WARP / fineness * (1.0f - 0.55f * calm)});
    }
    fit_field(&body->field, &strip);
}

// Gives it its place in the world, and returns its box.
static pixel_box place_body(const sprite_pass *pass, const billboard *quad, sprite_body *body) {
    const lens *camera = &pass->shared->list->shown.camera;
    const float *to = quad->to_corner, per_area = 1 / (to[0] * to[3] - to[1] * to[2]);
    const float spans[2][2] = {{to[3] * per_area, -to[2] * per_area},
                               {-to[1] * per_area, to[0] * per_area}};
    const float sides[2] = {(float)pass->view.width, (float)pass->view.height};
    const float middle[2] = {quad->x, quad->y};
    float reach[2];
    body->centre = v3_scale(camera->forward, quad->depth);
    body->spans[0] = body->spans[1] = v3_all(0);
    for (int axis = 0; axis < 2; axis++) {
        const v3 direction = axis == 0 ? camera->right : camera->up;
        const float metres =
            (camera->start[axis] + quad->depth * camera->slope[axis]) * 2 / sides[axis];
        const float shift = camera->start[2 + axis] + quad->depth * camera->slope[2 + axis];
        body->centre = v3_add_scaled(body->centre, direction,
                                     (middle[axis] - sides[axis] / 2) * metres + shift);
        for (int i = 0; i < 2; i++) {
            body->spans[i] = v3_add_scaled(body->spans[i], direction, spans[i][axis] * metres);
        }
        const float longer = maxf(fabsf(spans[0][axis]), fabsf(spans[1][axis]));
        const float shorter = minf(fabsf(spans[0][axis]), fabsf(spans[1][axis]));
        const float side = body->diagonal < 2 ? body->used[2] : 1;
        reach[axis] = side * longer + minf(body->diagonal - side, 1) * shorter;
    }
    return box_within(quad->x - reach[0], quad->y - reach[1], quad->x + reach[0],
                      quad->y + reach[1], pass->view.width, pass->view.height);
}

static void trim(billboard *quad, sprite_body *body, const sprite_look *look, uint32_t seed) {
    const bool is_smoke = look->shading == SOOT_SMOKE;
    const float reach = is_smoke ? BILLOW_REACH : FLAME_REACH;
    const bool is_textured = look->row->textured > 0;
    for (int i = 0; i < 4; i++) {
        body->used[i] = is_textured ? look->row->used[i] : i < 2 ? -reach : reach;
        if (is_smoke && !is_textured) {
            quad->to_corner[i] /= i >= 2 && seed & 1024U ? -BILLOW_SWELL : BILLOW_SWELL;
        }
    }
    body->diagonal = is_textured ? 2 : is_smoke ? 1.4142f * BILLOW_REACH : FLAME_DIAGONAL;
}

static pixel_box set_up_body(const sprite_pass *pass, billboard *quad, sprite_body *body) {
    const easel *self = pass->shared;
    const stream *routed = &self->list->sprites;
    const sprite_look *look = &pass->looks[quad->material];
    const soot_sprite *sprite = &routed->sprites[quad->sprite];
    const soot_sprite_detail detail = quad->sprite < routed->detail_count
                                          ? routed->details[quad->sprite]
                                          : (soot_sprite_detail){.thickness = 1, .share = 1};

    // An animated sprite's variant is its place in the sheet, which must not change its relief.
    const uint32_t seed = look->row->animation > 0 ? 0 : sprite->variant * 40503U;
    trim(quad, body, look, seed);
    const pixel_box box = place_body(pass, quad, body);
    if (box_is_empty(box)) {
        return box;
    }
    const v3 albedo =
        v3_scale(to_linear(self->air.decodes, color_of(sprite->color)), look->row->brightness);
    memcpy(quad->tint, &albedo, sizeof albedo);
    body->radius = 0.5f * sprite->size;
    body->thickness = detail.thickness * detail.share * quad->tint[3] *
                      smoothstep(0.25f * body->radius, 1.5f * body->radius, quad->depth);
    body->erosion = detail.erosion;
    body->kelvin = sprite->temperature;
    body->fuel = detail.fuel;
    body->age = detail.age;
    body->haze = w_lane(w_haze_share(&self->air, w_all(v3_length(body->centre))), 0);
    if (look->shading == SOOT_SMOKE) {
        set_up_smoke(self, quad, body, look->row, seed);
    } else {
        set_up_flame(self, body, look->row);
    }
    return box;
}

void KERNEL(set_up_bodies)(const sprite_pass *pass, const sprite_job *job) {
    const soot_batch *batch = &job->batch->sprites;
    for (size_t i = 0; i < (size_t)job->count; i++) {
        billboard *quad = &pass->items[job->first_item + i].quad;
        if (pass->looks[quad->material].shading != SOOT_UNLIT && isfinite(quad->depth)) {
            sprite_body *body = &pass->bodies[job->first_body + i];
            body->grids = batch->shading != SOOT_MIXED && batch->volume >= 0
                              ? &pass->grids[batch->volume]
                              : NULL;
            quad->body = (uint32_t)(job->first_body + i);
            pass->boxes[job->first_item + i] = set_up_body(pass, quad, body);
        }
    }
}
