// Borrows a context from a host: notes its state, sets a plain one, and puts the host's back.
#ifndef GL_STATE_H
#define GL_STATE_H

#include "gl/functions.h"
#include "gl/texture.h"

enum {
    MAX_DRAW_BUFFERS = 8,

    // The last two that every context has, which a host is least likely to use.
    FIRST_OWN_BLOCK = 22,
    OWN_BLOCKS = 2,

    TEXTURE_KINDS = 3
};

typedef struct buffer_state {
    bool blends;
    GLboolean mask[4];
    GLint factors[4], equations[2];
} buffer_state;

typedef struct unit_state {
    unsigned noted; // A bit for each kind.
    GLint sampler, textures[TEXTURE_KINDS];
} unit_state;

typedef struct host_state {
    GLint program, vertex_array, active_texture, renderbuffer, draw_framebuffer, read_framebuffer;
    GLint bound_buffers[3], unpacking[7];
    struct {
        GLint buffer;
        GLint64 start, size;
    } blocks[OWN_BLOCKS];
    uint32_t switches;
    GLint viewport[4], polygon_mode[2], clip_origin, clip_depth, depth_function, writes_depth;
    GLfloat depth_range[2], line_width;
    buffer_state buffers[MAX_DRAW_BUFFERS];
    unit_state units[TEXTURE_UNITS];
} host_state;

// `kept` must last until state_give_back().
void state_borrow(gl_device *gl, host_state *kept);
void state_give_back(gl_device *gl);

// Nothing is tested, blended, culled or masked, and pixels are given as they lie.
void state_make_plain(const gl_device *gl);

// Texture units are many, so each is noted only when it is first used. It must be the active one.
void state_note_texture(const gl_device *gl, int unit, GLenum kind);

#endif
