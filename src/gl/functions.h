// OpenGL's functions, as a loader gave them: gl->BindBuffer() is glBindBuffer().
#ifndef GL_FUNCTIONS_H
#define GL_FUNCTIONS_H

#include "gl/device.h"

// The prototypes lend their types, and are never called.
#define GL_GLEXT_PROTOTYPES
#include <GL/glcorearb.h>

// clang-format off
#define FUNCTIONS_OF_EVERY_CONTEXT(X) \
    X(ActiveTexture) X(AttachShader) X(BindBuffer) X(BindBufferBase) X(BindBufferRange) \
    X(BindFramebuffer) X(BindRenderbuffer) X(BindSampler) X(BindTexture) X(BindVertexArray) \
    X(BlendEquationSeparate) X(BlendFunc) X(BlendFuncSeparate) X(BlitFramebuffer) X(CopyTexSubImage2D) \
    X(BufferData) \
    X(BufferSubData) \
    X(CheckFramebufferStatus) X(ClearBufferfv) X(ColorMask) X(CompileShader) X(CreateProgram) \
    X(CreateShader) X(DeleteBuffers) X(DeleteFramebuffers) X(DeleteProgram) \
    X(DeleteRenderbuffers) X(DeleteSamplers) X(DeleteShader) X(DeleteTextures) \
    X(DeleteVertexArrays) X(DepthFunc) X(DepthMask) X(Disable) X(DrawArrays) \
    X(DrawArraysInstanced) X(DrawBuffers) X(DrawElementsInstanced) X(Enable) \
    X(EnableVertexAttribArray) X(FramebufferRenderbuffer) X(FramebufferTexture2D) X(GenBuffers) \
    X(GenFramebuffers) X(GenRenderbuffers) X(GenSamplers) X(GenTextures) X(GenVertexArrays) \
    X(GenerateMipmap) X(GetBooleanv) X(GetFloatv) X(GetFramebufferAttachmentParameteriv) \
    X(GetInteger64i_v) X(GetIntegeri_v) X(GetIntegerv) X(GetProgramInfoLog) X(GetProgramiv) \
    X(GetShaderInfoLog) X(GetShaderiv) X(GetString) X(GetStringi) X(GetUniformBlockIndex) \
    X(GetUniformLocation) X(IsEnabled) X(IsProgram) X(LineWidth) X(LinkProgram) X(PixelStorei) \
    X(ReadBuffer) X(RenderbufferStorageMultisample) X(SamplerParameteri) X(ShaderSource) \
    X(TexImage2D) X(TexImage3D) X(TexParameterf) X(TexParameteri) X(TexSubImage2D) \
    X(TexSubImage3D) X(Uniform1f) X(Uniform1i) X(Uniform2f) X(Uniform3f) X(Uniform4f) \
    X(Uniform4fv) X(UniformBlockBinding) X(UniformMatrix3fv) X(UniformMatrix4fv) \
    X(UseProgram) X(VertexAttribDivisor) X(VertexAttribIPointer) X(VertexAttribPointer) X(Viewport)

// gl_abilities says which of these work.
#define FUNCTIONS_OF_SOME_CONTEXTS(X) \
    X(BlendEquationSeparatei) X(BlendFuncSeparatei) X(ClipControl) X(ColorMaski) X(DepthRange) \
    X(DepthRangef) X(Disablei) X(Enablei) X(GetBooleani_v) X(IsEnabledi) X(PolygonMode)
// clang-format on

#define DECLARE_FUNCTION(name) __typeof__(gl##name) *name; // NOLINT(bugprone-macro-parentheses)

struct gl_device {
    FUNCTIONS_OF_EVERY_CONTEXT(DECLARE_FUNCTION)
    FUNCTIONS_OF_SOME_CONTEXTS(DECLARE_FUNCTION)
    gl_abilities can;
    struct host_state *borrowed; // While gl/state.h keeps a host's state; else null.
};

static inline GLint gl_integer(const gl_device *gl, GLenum name) {
    GLint value = 0;
    gl->GetIntegerv(name, &value);
    return value;
}

static inline void gl_switch(const gl_device *gl, GLenum feature, bool is_on) {
    (is_on ? gl->Enable : gl->Disable)(feature);
}

static inline void gl_blend(const gl_device *gl, GLenum source, GLenum destination) {
    gl->Enable(GL_BLEND);
    gl->BlendFunc(source, destination);
}

// New storage each time, so that the driver never waits for the GPU to finish with the old.
static inline void gl_stream(const gl_device *gl, GLenum kind, GLuint buffer, const void *bytes,
                             size_t size) {
    gl->BindBuffer(kind, buffer);
    gl->BufferData(kind, (GLsizeiptr)size, bytes, GL_STREAM_DRAW);
}

#endif
