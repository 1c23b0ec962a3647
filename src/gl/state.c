#include "gl/state.h"

#include "base/maths.h"
#include "base/memory.h"
#include <string.h>

typedef struct binding_point {
    GLenum kind, query;
} binding_point;

static const binding_point buffer_points[] = {
    {GL_ARRAY_BUFFER, GL_ARRAY_BUFFER_BINDING},
    {GL_UNIFORM_BUFFER, GL_UNIFORM_BUFFER_BINDING},
    {GL_PIXEL_UNPACK_BUFFER, GL_PIXEL_UNPACK_BUFFER_BINDING}};

static const binding_point texture_points[TEXTURE_KINDS] = {
    {GL_TEXTURE_2D, GL_TEXTURE_BINDING_2D},
    {GL_TEXTURE_3D, GL_TEXTURE_BINDING_3D},
    {GL_TEXTURE_2D_ARRAY, GL_TEXTURE_BINDING_2D_ARRAY}};

// OpenGL ES lacks the last.
static const GLenum unpacking[] = {
    GL_UNPACK_ALIGNMENT, GL_UNPACK_ROW_LENGTH,  GL_UNPACK_IMAGE_HEIGHT, GL_UNPACK_SKIP_PIXELS,
    GL_UNPACK_SKIP_ROWS, GL_UNPACK_SKIP_IMAGES, GL_UNPACK_SWAP_BYTES};

enum {
    ES_SWITCHES = 9 // It has only the first few.
};

static const GLenum switches[] = {GL_CULL_FACE,
                                  GL_DEPTH_TEST,
                                  GL_STENCIL_TEST,
                                  GL_SCISSOR_TEST,
                                  GL_DITHER,
                                  GL_POLYGON_OFFSET_FILL,
                                  GL_RASTERIZER_DISCARD,
                                  GL_SAMPLE_ALPHA_TO_COVERAGE,
                                  GL_SAMPLE_COVERAGE,
                                  GL_MULTISAMPLE,
                                  GL_SAMPLE_ALPHA_TO_ONE,
                                  GL_SAMPLE_MASK,
                                  GL_PRIMITIVE_RESTART,
                                  GL_COLOR_LOGIC_OP,
                                  GL_DEPTH_CLAMP,
                                  GL_LINE_SMOOTH,
                                  GL_POLYGON_SMOOTH,
                                  GL_CLIP_DISTANCE0,
                                  GL_CLIP_DISTANCE1,
                                  GL_CLIP_DISTANCE2,
                                  GL_CLIP_DISTANCE3,
                                  GL_CLIP_DISTANCE4,
                                  GL_CLIP_DISTANCE5,
                                  GL_CLIP_DISTANCE6,
                                  GL_CLIP_DISTANCE7};

static int switch_count(const gl_device *gl) {
    return gl->can.is_es ? ES_SWITCHES : COUNT_OF(switches);
}

static int unpacking_count(const gl_device *gl) {
    return COUNT_OF(unpacking) - gl->can.is_es;
}

static GLuint buffer_count(const gl_device *gl) {
    return gl->can.masks_each_buffer ? (GLuint)mini(gl->can.max_draw_buffers, MAX_DRAW_BUFFERS) : 1;
}

static void note_buffer(const gl_device *gl, GLuint index, buffer_state *kept) {
    static const GLenum names[] = {GL_BLEND_SRC_RGB,      GL_BLEND_DST_RGB,
                                   GL_BLEND_SRC_ALPHA,    GL_BLEND_DST_ALPHA,
                                   GL_BLEND_EQUATION_RGB, GL_BLEND_EQUATION_ALPHA};
    if (gl->can.masks_each_buffer) {
        kept->blends = gl->IsEnabledi(GL_BLEND, index);
        gl->GetBooleani_v(GL_COLOR_WRITEMASK, index, kept->mask);
    } else {
        kept->blends = gl->IsEnabled(GL_BLEND);
        gl->GetBooleanv(GL_COLOR_WRITEMASK, kept->mask);
    }
    for (int i = 0; i < COUNT_OF(names); i++) {
        GLint *value = i < 4 ? &kept->factors[i] : &kept->equations[i - 4];
        if (gl->can.blends_each_buffer) {
            gl->GetIntegeri_v(names[i], index, value);
        } else {
            gl->GetIntegerv(names[i], value);
        }
    }
}

// The first sets them all, and the others are set only if they differ from it.
static void restore_buffers(const gl_device *gl, const buffer_state *first) {
    gl_switch(gl, GL_BLEND, first->blends);
    gl->ColorMask(first->mask[0], first->mask[1], first->mask[2], first->mask[3]);
    gl->BlendFuncSeparate(first->factors[0], first->factors[1], first->factors[2],
                          first->factors[3]);
    gl->BlendEquationSeparate(first->equations[0], first->equations[1]);

    for (GLuint i = 1; i < buffer_count(gl); i++) {
        const buffer_state *own = &first[i];
        (own->blends ? gl->Enablei : gl->Disablei)(GL_BLEND, i);
        gl->ColorMaski(i, own->mask[0], own->mask[1], own->mask[2], own->mask[3]);
        if (memcmp(own->factors, first->factors, sizeof own->factors) != 0) {
            gl->BlendFuncSeparatei(i, own->factors[0], own->factors[1], own->factors[2],
                                   own->factors[3]);
        }
        if (memcmp(own->equations, first->equations, sizeof own->equations) != 0) {
            gl->BlendEquationSeparatei(i, own->equations[0], own->equations[1]);
        }
    }
}

static void note_bindings(const gl_device *gl, host_state *kept) {
    kept->program = gl_integer(gl, GL_CURRENT_PROGRAM);
    kept->vertex_array = gl_integer(gl, GL_VERTEX_ARRAY_BINDING);
    kept->active_texture = gl_integer(gl, GL_ACTIVE_TEXTURE);
    kept->renderbuffer = gl_integer(gl, GL_RENDERBUFFER_BINDING);
    kept->draw_framebuffer = gl_integer(gl, GL_DRAW_FRAMEBUFFER_BINDING);
    kept->read_framebuffer = gl_integer(gl, GL_READ_FRAMEBUFFER_BINDING);
    for (int i = 0; i < COUNT_OF(buffer_points); i++) {
        kept->bound_buffers[i] = gl_integer(gl, buffer_points[i].query);
    }
    for (GLuint i = 0; i < OWN_BLOCKS; i++) {
        gl->GetIntegeri_v(GL_UNIFORM_BUFFER_BINDING, FIRST_OWN_BLOCK + i, &kept->blocks[i].buffer);
        gl->GetInteger64i_v(GL_UNIFORM_BUFFER_START, FIRST_OWN_BLOCK + i, &kept->blocks[i].start);
        gl->GetInteger64i_v(GL_UNIFORM_BUFFER_SIZE, FIRST_OWN_BLOCK + i, &kept->blocks[i].size);
    }
}

void state_note_texture(const gl_device *gl, int unit, GLenum kind) {
    unit_state *kept = gl->borrowed ? &gl->borrowed->units[unit] : NULL;
    if (kept && !kept->noted) {
        kept->sampler = gl_integer(gl, GL_SAMPLER_BINDING);
    }
    for (int i = 0; kept && i < TEXTURE_KINDS; i++) {
        if (texture_points[i].kind == kind && !(kept->noted & 1U << i)) {
            kept->textures[i] = gl_integer(gl, texture_points[i].query);
            kept->noted |= 1U << i;
        }
    }
}

static void restore_unit(const gl_device *gl, GLuint unit, const unit_state *kept) {
    gl->ActiveTexture(GL_TEXTURE0 + unit);
    gl->BindSampler(unit, kept->sampler);
    for (int i = 0; i < TEXTURE_KINDS; i++) {
        if (kept->noted & 1U << i) {
            gl->BindTexture(texture_points[i].kind, kept->textures[i]);
        }
    }
}

static void restore_bindings(const gl_device *gl, const host_state *kept) {
    for (GLuint unit = 0; unit < TEXTURE_UNITS; unit++) {
        if (kept->units[unit].noted) {
            restore_unit(gl, unit, &kept->units[unit]);
        }
    }
    for (GLuint i = 0; i < OWN_BLOCKS; i++) {
        if (kept->blocks[i].buffer && kept->blocks[i].size > 0) {
            gl->BindBufferRange(GL_UNIFORM_BUFFER, FIRST_OWN_BLOCK + i, kept->blocks[i].buffer,
                                (GLintptr)kept->blocks[i].start, (GLsizeiptr)kept->blocks[i].size);
        } else {
            gl->BindBufferBase(GL_UNIFORM_BUFFER, FIRST_OWN_BLOCK + i, kept->blocks[i].buffer);
        }
    }
    for (int i = 0; i < COUNT_OF(buffer_points); i++) {
        gl->BindBuffer(buffer_points[i].kind, kept->bound_buffers[i]);
    }

    // One that the host had deleted went when it ceased to be current.
    gl->UseProgram(gl->IsProgram(kept->program) ? kept->program : 0);
    gl->BindVertexArray(kept->vertex_array);
    gl->ActiveTexture(kept->active_texture);
    gl->BindRenderbuffer(GL_RENDERBUFFER, kept->renderbuffer);
    gl->BindFramebuffer(GL_DRAW_FRAMEBUFFER, kept->draw_framebuffer);
    gl->BindFramebuffer(GL_READ_FRAMEBUFFER, kept->read_framebuffer);
}

// All that has a value that we want, and not only one that we overwrite.
static void set_values(const gl_device *gl, const host_state *wanted) {
    for (int i = 0; i < switch_count(gl); i++) {
        gl_switch(gl, switches[i], wanted->switches >> i & 1);
    }
    for (int i = 0; i < unpacking_count(gl); i++) {
        gl->PixelStorei(unpacking[i], wanted->unpacking[i]);
    }
    gl->DepthFunc(wanted->depth_function);
    gl->DepthMask(wanted->writes_depth != 0);
    gl->LineWidth(wanted->line_width);
    if (gl->can.is_es) {
        gl->DepthRangef(wanted->depth_range[0], wanted->depth_range[1]);
    } else {
        gl->DepthRange(wanted->depth_range[0], wanted->depth_range[1]);
        gl->PolygonMode(GL_FRONT_AND_BACK, wanted->polygon_mode[0]);
    }
    if (gl->can.controls_clipping) {
        gl->ClipControl(wanted->clip_origin, wanted->clip_depth);
    }
}

void state_make_plain(const gl_device *gl) {
    static const host_state plain = {.switches = 1U << ES_SWITCHES, // GL_MULTISAMPLE
                                     .unpacking = {1},
                                     .depth_function = GL_LEQUAL,
                                     .writes_depth = 1,
                                     .line_width = 1,
                                     .depth_range = {0, 1},
                                     .polygon_mode = {GL_FILL},
                                     .clip_origin = GL_LOWER_LEFT,
                                     .clip_depth = GL_NEGATIVE_ONE_TO_ONE};
    set_values(gl, &plain);
    gl->Disable(GL_BLEND);
    gl->BlendEquationSeparate(GL_FUNC_ADD, GL_FUNC_ADD);
    gl->ColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    gl->BindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
}

void state_borrow(gl_device *gl, host_state *kept) {
    *kept = (host_state){.depth_function = gl_integer(gl, GL_DEPTH_FUNC),
                         .writes_depth = gl_integer(gl, GL_DEPTH_WRITEMASK)};
    note_bindings(gl, kept);
    for (int i = 0; i < switch_count(gl); i++) {
        kept->switches |= (uint32_t)(gl->IsEnabled(switches[i]) != 0) << i;
    }
    for (int i = 0; i < unpacking_count(gl); i++) {
        kept->unpacking[i] = gl_integer(gl, unpacking[i]);
    }
    for (GLuint i = 0; i < buffer_count(gl); i++) {
        note_buffer(gl, i, &kept->buffers[i]);
    }
    gl->GetIntegerv(GL_VIEWPORT, kept->viewport);
    gl->GetFloatv(GL_DEPTH_RANGE, kept->depth_range);
    gl->GetFloatv(GL_LINE_WIDTH, &kept->line_width);
    if (!gl->can.is_es) {
        gl->GetIntegerv(GL_POLYGON_MODE, kept->polygon_mode);
    }
    if (gl->can.controls_clipping) {
        kept->clip_origin = gl_integer(gl, GL_CLIP_ORIGIN);
        kept->clip_depth = gl_integer(gl, GL_CLIP_DEPTH_MODE);
    }
    gl->borrowed = kept;
    state_make_plain(gl);
}

void state_give_back(gl_device *gl) {
    const host_state *kept = gl->borrowed;
    restore_bindings(gl, kept);
    restore_buffers(gl, kept->buffers);
    set_values(gl, kept);
    gl->Viewport(kept->viewport[0], kept->viewport[1], kept->viewport[2], kept->viewport[3]);
    gl->borrowed = NULL;
}
