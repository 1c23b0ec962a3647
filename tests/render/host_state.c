// The renderer is a guest in its host's context.
#include "support/hosts.h"

static const GLenum switches[] = {GL_BLEND,
                                  GL_CULL_FACE,
                                  GL_DEPTH_TEST,
                                  GL_STENCIL_TEST,
                                  GL_SCISSOR_TEST,
                                  GL_DITHER,
                                  GL_POLYGON_OFFSET_FILL,
                                  GL_RASTERIZER_DISCARD,
                                  GL_SAMPLE_ALPHA_TO_COVERAGE,
                                  GL_SAMPLE_COVERAGE,
                                  GL_PRIMITIVE_RESTART,
                                  GL_COLOR_LOGIC_OP,
                                  GL_DEPTH_CLAMP,
                                  GL_POLYGON_SMOOTH,
                                  GL_LINE_SMOOTH,
                                  GL_CLIP_DISTANCE0,
                                  GL_FRAMEBUFFER_SRGB,
                                  GL_PROGRAM_POINT_SIZE};

static const GLenum values[] = {GL_ACTIVE_TEXTURE,
                                GL_ARRAY_BUFFER_BINDING,
                                GL_BLEND_DST_ALPHA,
                                GL_BLEND_DST_RGB,
                                GL_BLEND_EQUATION_ALPHA,
                                GL_BLEND_EQUATION_RGB,
                                GL_BLEND_SRC_ALPHA,
                                GL_BLEND_SRC_RGB,
                                GL_COLOR_CLEAR_VALUE,
                                GL_COLOR_WRITEMASK,
                                GL_CULL_FACE_MODE,
                                GL_CURRENT_PROGRAM,
                                GL_DEPTH_CLEAR_VALUE,
                                GL_DEPTH_FUNC,
                                GL_DEPTH_RANGE,
                                GL_DEPTH_WRITEMASK,
                                GL_DRAW_BUFFER0,
                                GL_DRAW_BUFFER1,
                                GL_DRAW_FRAMEBUFFER_BINDING,
                                GL_ELEMENT_ARRAY_BUFFER_BINDING,
                                GL_FRONT_FACE,
                                GL_LINE_WIDTH,
                                GL_MULTISAMPLE,
                                GL_PACK_ALIGNMENT,
                                GL_PIXEL_PACK_BUFFER_BINDING,
                                GL_PIXEL_UNPACK_BUFFER_BINDING,
                                GL_POLYGON_MODE,
                                GL_PROVOKING_VERTEX,
                                GL_READ_BUFFER,
                                GL_READ_FRAMEBUFFER_BINDING,
                                GL_RENDERBUFFER_BINDING,
                                GL_SCISSOR_BOX,
                                GL_UNIFORM_BUFFER_BINDING,
                                GL_UNPACK_ALIGNMENT,
                                GL_UNPACK_IMAGE_HEIGHT,
                                GL_UNPACK_ROW_LENGTH,
                                GL_UNPACK_SKIP_IMAGES,
                                GL_UNPACK_SKIP_PIXELS,
                                GL_UNPACK_SKIP_ROWS,
                                GL_UNPACK_SWAP_BYTES,
                                GL_VERTEX_ARRAY_BINDING,
                                GL_VIEWPORT};

enum {
    UNITS = 48,
    BLOCKS = 36,
    HIGHEST_NAME = 4096
};

typedef struct snapshot {
    GLfloat switches[COUNT_OF(switches)], values[COUNT_OF(values)][4];
    GLint units[UNITS][4], blocks[BLOCKS][3];
} snapshot;

static snapshot take_snapshot(void) {
    static const GLenum of_unit[] = {GL_TEXTURE_BINDING_2D, GL_TEXTURE_BINDING_3D,
                                     GL_TEXTURE_BINDING_2D_ARRAY, GL_SAMPLER_BINDING};
    static const GLenum of_block[] = {GL_UNIFORM_BUFFER_BINDING, GL_UNIFORM_BUFFER_START,
                                      GL_UNIFORM_BUFFER_SIZE};
    snapshot taken = {0};
    for (int i = 0; i < COUNT_OF(switches); i++) {
        taken.switches[i] = glIsEnabled(switches[i]);
    }
    for (int i = 0; i < COUNT_OF(values); i++) {
        glGetFloatv(values[i], taken.values[i]);
    }
    for (int i = 0; i < 4 * UNITS; i++) {
        glActiveTexture(GL_TEXTURE0 + i / 4);
        glGetIntegerv(of_unit[i % 4], &taken.units[i / 4][i % 4]);
    }
    glActiveTexture((GLenum)taken.values[0][0]);
    for (int i = 0; i < 3 * BLOCKS; i++) {
        glGetIntegeri_v(of_block[i % 3], i / 3, &taken.blocks[i / 3][i % 3]);
    }
    assert_int_equal(glGetError(), GL_NO_ERROR);
    return taken;
}

static void set_pixel_layout(int odd) {
    static const GLenum names[] = {GL_UNPACK_ROW_LENGTH,  GL_UNPACK_IMAGE_HEIGHT,
                                   GL_UNPACK_SKIP_PIXELS, GL_UNPACK_SKIP_ROWS,
                                   GL_UNPACK_SKIP_IMAGES, GL_UNPACK_SWAP_BYTES};
    for (int i = 0; i < COUNT_OF(names); i++) {
        glPixelStorei(names[i], odd);
    }
    glPixelStorei(GL_UNPACK_ALIGNMENT, odd ? 8 : 4);
}

static void bind_everywhere(GLuint buffer, GLuint texture, GLuint sampler) {
    for (GLuint unit = 0; unit < UNITS; unit++) {
        glActiveTexture(GL_TEXTURE0 + unit);
        glBindTexture(GL_TEXTURE_2D, texture);
        glBindSampler(unit, sampler);
    }
    for (GLuint block = 0; block < BLOCKS; block++) {
        glBindBufferRange(GL_UNIFORM_BUFFER, block, buffer, 256, 16);
    }
    glBindBuffer(GL_ARRAY_BUFFER, buffer);
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, buffer);
    glBindBuffer(GL_PIXEL_PACK_BUFFER, buffer);
}

static void be_hostile(void) {
    GLuint buffer, texture, sampler;
    glGenBuffers(1, &buffer);
    glBindBuffer(GL_ARRAY_BUFFER, buffer);
    glBufferData(GL_ARRAY_BUFFER, 512, NULL, GL_STATIC_DRAW);
    glGenTextures(1, &texture);
    glGenSamplers(1, &sampler);
    glSamplerParameteri(sampler, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    bind_everywhere(buffer, texture, sampler);

    for (int i = 0; i < COUNT_OF(switches); i++) {
        glEnable(switches[i]);
    }
    set_pixel_layout(3);
    glScissor(1, 2, 3, 4);
    glBlendEquationSeparate(GL_MIN, GL_FUNC_REVERSE_SUBTRACT);
    glBlendFuncSeparate(GL_DST_COLOR, GL_ZERO, GL_ONE, GL_DST_ALPHA);
    glColorMask(GL_FALSE, GL_TRUE, GL_FALSE, GL_FALSE);
    glClearColor(1, 0, 1, 0.5f);
    glClearDepth(0.25);
    glCullFace(GL_FRONT_AND_BACK);
    glFrontFace(GL_CW);
    glDepthFunc(GL_NEVER);
    glDepthMask(GL_FALSE);
    glStencilFunc(GL_NEVER, 1, 1);
    glLogicOp(GL_INVERT);
    glPolygonMode(GL_FRONT_AND_BACK, GL_POINT);
    glProvokingVertex(GL_FIRST_VERTEX_CONVENTION);
    glPrimitiveRestartIndex(2);
    glVertexAttrib4f(3, 9, 9, 9, 9);
    glReadBuffer(GL_NONE);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, 0);
}

static void calm_down(void) {
    for (int i = 0; i < COUNT_OF(switches); i++) {
        glDisable(switches[i]);
    }
    bind_everywhere(0, 0, 0);
    set_pixel_layout(0);
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    glDepthMask(GL_TRUE);
}

static void check_untouched(const snapshot *before) {
    const snapshot after = take_snapshot();
    assert_memory_equal(before, &after, sizeof after);
}

static void check_in_hostile_state(const char *name, double seconds) {
    player opened = scene_at(name, seconds);
    const soot_draw_def def = look_at_scene(&opened, PERSPECTIVE);
    const host_target form = {.depth_format = GL_DEPTH24_STENCIL8, .margin = 5};
    const image *expected = draw_once(&opened, &def, form);
    assert_true(ink_between(expected, 0, HOST_WIDTH) > 0.3);

    const host_target into = make_target(form, &def);
    be_hostile();
    const snapshot before = take_snapshot();
    soot_renderer *drawer = make_renderer((soot_renderer_def){0});
    check_untouched(&before);
    assert_ok(soot_render_begin(drawer, opened.scene->world, NULL, &def));
    assert_ok(soot_render_warm_up(drawer));
    check_untouched(&before);
    assert_ok(soot_render(drawer, opened.scene->world, &def));
    check_untouched(&before);
    soot_renderer_destroy(drawer);
    check_untouched(&before);

    calm_down();
    glBindFramebuffer(GL_FRAMEBUFFER, into.framebuffer);
    glReadBuffer(GL_COLOR_ATTACHMENT0);
    assert_near(mean_difference(read_target(&into), expected), 0, 0.05);
    free_target(&into);
    player_close(&opened);
}

TEST(it_works_in_any_state_and_leaves_that_as_it_was) {
    use_context(DESKTOP_GL);
    check_in_hostile_state("explosion", 0.6);
    check_in_hostile_state("hair", 0);
}

static int count_objects(void) {
    int count = 0;
    for (GLuint name = 1; name < HIGHEST_NAME; name++) {
        count += glIsTexture(name) + glIsBuffer(name) + glIsFramebuffer(name) +
                 glIsRenderbuffer(name) + glIsVertexArray(name) + glIsProgram(name) +
                 glIsShader(name) + glIsSampler(name);
    }
    return count;
}

TEST(it_frees_all_that_it_made) {
    static const char *const names[] = {"explosion", "hair", "blast", "fires"};
    use_context(DESKTOP_GL);
    const int before = count_objects();
    soot_renderer *drawer = make_renderer((soot_renderer_def){0});
    for (int i = 0; i < COUNT_OF(names); i++) {
        player opened = scene_at(names[i], 0.3);
        soot_draw_def def = look_at_scene(&opened, PERSPECTIVE);
        def.quality = SOOT_QUALITY_MEDIUM;
        def.impostors = true;
        const host_target into =
            make_target((host_target){.depth_format = GL_DEPTH_COMPONENT24}, &def);
        assert_ok(soot_render(drawer, opened.scene->world, &def));
        free_target(&into);
        player_close(&opened);
    }
    assert_true(count_objects() > before + 20);
    soot_renderer_destroy(drawer);
    assert_int_equal(count_objects(), before);
}

TEST(two_renderers_can_take_turns) {
    use_context(DESKTOP_GL);
    player scenes[2] = {scene_at("fire", 1.5), scene_at("explosion", 0.6)};
    soot_renderer *drawers[2];
    soot_draw_def defs[2];
    for (int i = 0; i < 2; i++) {
        drawers[i] = make_renderer((soot_renderer_def){0});
        defs[i] = look_at_scene(&scenes[i], PERSPECTIVE);
        defs[i].height = HOST_HEIGHT;
        assert_ok(soot_render_begin(drawers[i], scenes[i].scene->world, NULL, &defs[i]));
    }
    for (int i = 0; i < 2; i++) {
        const host_target form = {.depth_format = GL_DEPTH_COMPONENT24};
        const image *alone = draw_once(&scenes[i], &defs[i], form);
        assert_true(ink_between(alone, 0, HOST_WIDTH) > 0.3);
        const host_target into = make_target(form, &defs[i]);
        assert_ok(soot_render_draw(drawers[i], SOOT_DRAW_ALL));
        assert_near(mean_difference(read_target(&into), alone), 0, 0);
        free_target(&into);
        soot_renderer_destroy(drawers[i]);
        player_close(&scenes[i]);
    }
}

RUN_TESTS(CASE(it_frees_all_that_it_made), CASE(two_renderers_can_take_turns),
          CASE(it_works_in_any_state_and_leaves_that_as_it_was))
