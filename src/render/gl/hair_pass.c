// Hands wisps to the GPU, and has it blend and light the hairs.
#include "base/memory.h"
#include "render/gl/hair_parts.h"

_Static_assert(sizeof(soot_wisp_point) == 16 && sizeof(soot_hair) == 8 &&
                   sizeof(hair_segment) == 8 && sizeof(soot_capsule) == 32,
               "each is whole texels");

static void upload_layer(const gl_device *gl, gpu_hair *layer, const drawn_hair *plan) {
    const soot_hair_batch *batch = plan->batch;
    layer->plan = plan;

    const texel_format wisp = {GL_RGBA32UI, GL_RGBA_INTEGER, GL_UNSIGNED_INT,
                               sizeof(soot_wisp_point)};
    const texel_format hair = {GL_RGBA16UI, GL_RGBA_INTEGER, GL_UNSIGNED_SHORT, sizeof(soot_hair)};
    const texel_format wall = {GL_RGBA32F, GL_RGBA, GL_FLOAT, sizeof(soot_hair_wall)};
    const int points = batch->wisp_count * batch->points;
    texture_fill_rows(gl, &layer->wisps, wisp, HAIR_ROW, batch->wisps, points);
    texture_fill_rows(gl, &layer->hairs, hair, HAIR_ROW, batch->hairs,
                      batch->wisp_count * batch->hairs_per_wisp);
    texture_fill_rows(gl, &layer->segments, hair, HAIR_ROW, plan->segments, plan->segment_count);
    texture_fill_rows(gl, &layer->walls, wall, HAIR_ROW, batch->walls, batch->walls ? points : 0);
}

// The indices of a run of quads, and then of a line along each.
static void create_quads(const gl_device *gl, hair_pass *pass) {
    static const uint16_t corners[] = {0, 1, 2, 2, 1, 3};
    uint16_t indices[8 * QUADS_PER_INSTANCE];
    for (int i = 0; i < 6 * QUADS_PER_INSTANCE; i++) {
        indices[i] = (uint16_t)(i / 6 * 4 + corners[i % 6]);
    }
    for (int i = 0; i < 2 * QUADS_PER_INSTANCE; i++) {
        indices[6 * QUADS_PER_INSTANCE + i] = (uint16_t)(2 * i);
    }
    gl->GenVertexArrays(1, &pass->quads);
    gl->BindVertexArray(pass->quads);
    gl->GenBuffers(1, &pass->quad_indices);
    gl->BindBuffer(GL_ELEMENT_ARRAY_BUFFER, pass->quad_indices);
    gl->BufferData(GL_ELEMENT_ARRAY_BUFFER, sizeof indices, indices, GL_STATIC_DRAW);
}

bool hair_upload(const gl_device *gl, hair_pass *pass, const draw_list *list) {
    pass->count = 0;
    pass->has_points = false;
    gpu_hair *layers = memory_reserve(&(allocator){0}, pass->layers, sizeof *layers,
                                      &pass->capacity, list->hair.count + 1);
    if (!layers) {
        return false;
    }
    pass->layers = layers;
    for (; pass->count < list->hair.count; pass->count++) {
        upload_layer(gl, &layers[pass->count], &list->hair.layers[pass->count]);
    }
    if (pass->count > 0 && !pass->quads) {
        create_quads(gl, pass);
    }
    return true;
}

#define SET_NUMBER(name) gl->Uniform1f(at->name, layer->plan->batch->name);

static const uniforms *use_for_layer(painter *self, const gpu_hair *layer, const shader *source,
                                     variant wanted) {
    const gl_device *gl = self->gl;
    const uniforms *at = use(self, source, wanted);
    texture_bind(gl, WISP_UNIT, GL_TEXTURE_2D, layer->wisps);
    gl->Uniform1i(at->points, layer->plan->batch->points);
    gl->Uniform1i(at->hairs_per_wisp, layer->plan->hairs_per_wisp);
    SOOT_HAIR_NUMBERS(SET_NUMBER)
    gl->Uniform1f(at->spacing, layer->plan->batch->spacing);
    gl->Uniform1i(at->own_head, layer->plan->head);
    if (layer->plan->head >= 0) {
        set_vector(self, at->own_centre, self->list->lights.heads[layer->plan->head].vector);
    } else {
        set_place(self, at->own_centre,
                  v3_lerp(layer->plan->batch->low, layer->plan->batch->high, 0.5f));
    }
    return at;
}

void hair_use_lighting(painter *self, const gpu_hair *layer, const shader *source,
                       uint8_t last_option) {
    const soot_hair_batch *batch = layer->plan->batch;
    const bool deep = self->list->lights.hair_light_count > 0;
    const uniforms *at = use_for_layer(self, layer, source,
                                       VARIANT(deep && batch->shading == SOOT_MARSCHNER, deep,
                                               self->list->shown.def.sky_texture != 0,
                                               self->host.output, last_option));
    self->gl->Uniform4fv(at->hair_color, 1, batch->color);
}

#define SEGMENT_OPTIONS \
    "FROM_LIGHT", "SORTED", "SOFT", "LINES", "DIRECTIONS", "APART", "PEELED", "MEASURED"

void hair_draw_segments(painter *self, const hair_pass *pass, const gpu_hair *layer,
                        segment_draw how) {
    static const shader colored = {"render/hair.vert", "render/hair.frag", {SEGMENT_OPTIONS}};
    static const shader depth_only = {
        "render/hair.vert", "common/depth_only.frag", {SEGMENT_OPTIONS}};
    const gl_device *gl = self->gl;
    const uniforms *at =
        use_for_layer(self, layer, how.depth_only ? &depth_only : &colored,
                      VARIANT(how.from_light, how.sorted, how.soft, how.lines, how.directions,
                              how.apart, how.peeled, how.measured));
    texture_bind(gl, SEGMENT_UNIT, GL_TEXTURE_2D, layer->segments);
    texture_bind(gl, HAIR_POINT_UNIT, GL_TEXTURE_2D, layer->points.color);
    texture_bind(gl, HAIR_COLOR_UNIT, GL_TEXTURE_2D, layer->colors.color);

    const int each = how.hairs_per_piece > 0 ? how.hairs_per_piece : layer->plan->hairs_per_wisp;
    const int stride = maxi(how.stride, 1);
    const int count =
        how.sorted ? layer->plan->segment_count
                   : layer->plan->batch->wisp_count * each * hair_steps_of(layer->plan, stride);
    gl->Uniform1i(at->segment_count, count);
    gl->Uniform1i(at->stride, stride);
    gl->Uniform1i(at->hairs_per_piece, each);
    if (how.from_light) {
        gl->UniformMatrix4fv(at->light_view, 1, GL_FALSE,
                             self->list->lights.hair_views[layer->plan->head][how.light]);
    }
    gl->Uniform2f(at->target_size, (float)how.width, (float)how.height);

    const GLsizei instances = (count + QUADS_PER_INSTANCE - 1) / QUADS_PER_INSTANCE;
    gl->BindVertexArray(pass->quads);
    gl->DrawElementsInstanced(
        how.lines ? GL_LINES : GL_TRIANGLES, (how.lines ? 2 : 6) * QUADS_PER_INSTANCE,
        GL_UNSIGNED_SHORT, buffer_offset(how.lines ? sizeof(uint16_t[6 * QUADS_PER_INSTANCE]) : 0),
        instances);
}

void hair_set_skin(const painter *self, const gpu_hair *layer, const uniforms *at) {
    const int count = mini(layer->plan->batch->skin_count, MAX_SKIN);
    self->gl->Uniform1i(at->skin_count, count);
    if (count > 0) {
        self->gl->Uniform4fv(at->skin, 2 * count, (const float *)layer->plan->batch->skin);
    }
}

static void blend_points(painter *self, gpu_hair *layer) {
    static const shader points = {.vertex = "common/screen.vert",
                                  .fragment = "render/hair_points.frag"};
    const gl_device *gl = self->gl;
    const soot_hair_batch *batch = layer->plan->batch;
    const int rows = batch->wisp_count * layer->plan->hairs_per_wisp * batch->points / HAIR_ROW + 1;
    target_fit(gl, &layer->points,
               (target){.width = HAIR_ROW, .height = rows, .format = GL_RGBA32F});
    target_fit(gl, &layer->colors,
               (target){.width = HAIR_ROW, .height = rows, .format = GL_RGBA16F});
    target_bind(gl, &layer->points);

    const uniforms *at = use_for_layer(self, layer, &points, VARIANT(0));
    texture_bind(gl, HAIR_UNIT, GL_TEXTURE_2D, layer->hairs);
    texture_bind(gl, WALL_UNIT, GL_TEXTURE_2D, layer->walls);
    gl->Uniform1i(at->has_walls, batch->walls != NULL);
    gl->Uniform1i(at->records_per_wisp, batch->hairs_per_wisp);
    gl->Uniform1f(at->drawn_width, layer->plan->width);
    gl->UniformMatrix3fv(at->head, 1, GL_FALSE, (const float *)batch->axes);
    hair_set_skin(self, layer, at);
    draw_over_target(self);
}

void hair_prepare(painter *self, hair_pass *pass) {
    if (pass->has_points) {
        return;
    }
    pass->has_points = true;
    for (int i = 0; i < pass->count; i++) {
        blend_points(self, &pass->layers[i]);
    }
    if (self->list->lights.hair_light_count > 0) {
        hair_draw_shadow_maps(self, pass);
    }
}

static void light_points(painter *self, const gpu_hair *layer) {
    static const shader colors = {
        "common/screen.vert", "render/hair_colors.frag", {HAIR_LIGHT_OPTIONS}};
    target_bind(self->gl, &layer->colors);
    hair_use_lighting(self, layer, &colors, 0);
    texture_bind(self->gl, HAIR_POINT_UNIT, GL_TEXTURE_2D, layer->points.color);
    draw_over_target(self);
}

// Blended hair leaves no depth. The cores of its wisps do, so that it hides what is drawn later.
static void leave_depth(painter *self, const hair_pass *pass, const gpu_hair *layer) {
    const gl_device *gl = self->gl;
    canvas_bind(gl, &self->host);
    test_depth(self);
    gl->ColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
    hair_draw_segments(self, pass, layer,
                       (segment_draw){.hairs_per_piece = hair_cores_of(layer->plan),
                                      .stride = CASTER_STRIDE,
                                      .depth_only = true,
                                      .width = self->host.width,
                                      .height = self->host.height});
    gl->ColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    gl->Disable(GL_DEPTH_TEST);
}

void hair_draw(painter *self, hair_pass *pass, const supplies *stock) {
    for (int i = 0; i < pass->count; i++) {
        const gpu_hair *layer = &pass->layers[i];
        canvas_spoil_depth(&self->host); // Hair is hidden by the framebuffer's own depths.
        if (layer->plan->batch->technique != SOOT_HAIR_CARDS) {
            light_points(self, layer);
        }
        hair_draw_by_technique(self, pass, layer, stock);
        if (i + 1 < pass->count || self->list->shown.frame.sprite_count > 0) {
            leave_depth(self, pass, layer);
        }
        canvas_spoil_depth(&self->host);
    }
}

void hair_free(const gl_device *gl, hair_pass *old) {
    for (int i = 0; i < old->capacity; i++) {
        gpu_hair *layer = &old->layers[i];
        gl->DeleteTextures(
            4, (const GLuint[]){layer->wisps, layer->hairs, layer->segments, layer->walls});
        target_free(gl, &layer->points);
        target_free(gl, &layer->colors);
    }
    target *targets[] = {&old->depth_map, &old->opacity_map, &old->body_map, &old->apart[0],
                         &old->apart[1],  &old->gathered,    &old->sheet,    &old->sheet_depths};
    for (int i = 0; i < COUNT_OF(targets); i++) {
        target_free(gl, targets[i]);
    }
    gl->DeleteVertexArrays(1, &old->quads);
    gl->DeleteBuffers(1, &old->quad_indices);
    memory_release(&(allocator){0}, old->layers);
}
