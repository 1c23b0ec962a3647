// A host that draws an effect with its own OpenGL code: one buffer, one shader, one draw call.
// Build with: cc opengl.c $(pkg-config --cflags --libs sootlight sdl2 glew)
#include <GL/glew.h>
#include <SDL.h>
#include <sootlight.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    WIDTH = 960,
    HEIGHT = 540
};

static const char effect_text[] = "format = 1\n"
                                  "[particles sparks]\n"
                                  "rate            = 3000\n"
                                  "life            = 2..4\n"
                                  "position        = 0 0.1 0\n"
                                  "speed           = 5..9\n"
                                  "spread          = 15\n"
                                  "size            = 0.04..0.12\n"
                                  "color_over_life = 0:#ffcc66ff, 0.5:#ff6010c0, 1:#a0100000\n"
                                  "blend           = additive\n";

// The camera looks along -z, so that it needs no matrix.
static const soot_view view = {
    .size = sizeof view,
    .eye = {0, 2, 7},
    .forward = {0, 0, -1},
    .up = {0, 1, 0},
    .tan_half_fov = {0.45f * WIDTH / HEIGHT, 0.45f},
};

static const char vertex_shader[] =
    "#version 330 core\n"
    "layout(location = 0) in vec4 place;\n" // The position, and the size in w.
    "layout(location = 1) in vec4 color;\n"
    "uniform vec3 eye;\n"
    "uniform vec2 tan_half_fov;\n"
    "out vec2 corner;\n"
    "out vec4 tint;\n"
    "void main() {\n"
    "    corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0;\n"
    "    tint = color;\n"
    "    vec3 seen = place.xyz - eye + vec3(corner * place.w / 2.0, 0.0);\n"
    "    gl_Position = vec4(seen.xy / tan_half_fov, 0.0, -seen.z);\n"
    "}\n";

// The colour is premultiplied. An alpha of 0 hides nothing behind it, which makes it additive.
static const char fragment_shader[] =
    "#version 330 core\n"
    "in vec2 corner;\n"
    "in vec4 tint;\n"
    "out vec4 pixel;\n"
    "void main() {\n"
    "    float cover = tint.a * (1.0 - smoothstep(0.0, 1.0, length(corner)));\n"
    "    pixel = vec4(tint.rgb * cover, 0.0);\n"
    "}\n";

static void attach_shader(GLuint program, GLenum kind, const char *source) {
    const GLuint shader = glCreateShader(kind);
    glShaderSource(shader, 1, &source, NULL);
    glCompileShader(shader);
    glAttachShader(program, shader);
}

// Each soot_sprite is one instance, read as the library wrote it.
static void describe_field(GLuint location, GLenum type, size_t offset) {
    glEnableVertexAttribArray(location);
    glVertexAttribDivisor(location, 1);
    glVertexAttribPointer(location, 4, type, type != GL_FLOAT, sizeof(soot_sprite),
                          (const void *)offset); // NOLINT(performance-no-int-to-ptr)
}

static void set_up_drawing(void) {
    const GLuint program = glCreateProgram();
    attach_shader(program, GL_VERTEX_SHADER, vertex_shader);
    attach_shader(program, GL_FRAGMENT_SHADER, fragment_shader);
    glLinkProgram(program);
    glUseProgram(program);
    glUniform3f(glGetUniformLocation(program, "eye"), view.eye.x, view.eye.y, view.eye.z);
    glUniform2fv(glGetUniformLocation(program, "tan_half_fov"), 1, view.tan_half_fov);

    GLuint layout, sprites;
    glGenVertexArrays(1, &layout);
    glBindVertexArray(layout);
    glGenBuffers(1, &sprites);
    glBindBuffer(GL_ARRAY_BUFFER, sprites);
    describe_field(0, GL_FLOAT, offsetof(soot_sprite, position));
    describe_field(1, GL_UNSIGNED_SHORT, offsetof(soot_sprite, color));

    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
}

static void draw(const soot_world *world) {
    glClear(GL_COLOR_BUFFER_BIT);

    // A game would keep this buffer, and grow it when a frame needs more.
    const size_t bytes = soot_frame_bytes(world, NULL);
    void *buffer = malloc(bytes);

    soot_frame frame = {.size = sizeof frame};
    if (soot_prepare(world, &view, buffer, bytes, &frame) == SOOT_OK) {
        glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(frame.sprite_count * sizeof(soot_sprite)),
                     frame.sprites, GL_STREAM_DRAW);
        glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, (GLsizei)frame.sprite_count);
    }
    free(buffer);
}

static SDL_Window *open_window(void) {
    if (SDL_Init(SDL_INIT_VIDEO) != 0) {
        return NULL;
    }
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);

    SDL_Window *window = SDL_CreateWindow("Sparks", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                                          WIDTH, HEIGHT, SDL_WINDOW_OPENGL);
    if (!window || !SDL_GL_CreateContext(window)) {
        return NULL;
    }
    SDL_GL_SetSwapInterval(1);
    glewInit();
    return window;
}

static bool was_closed(void) {
    SDL_Event event;
    while (SDL_PollEvent(&event)) {
        if (event.type == SDL_QUIT) {
            return true;
        }
    }
    return false;
}

int main(void) {
    SDL_Window *window = open_window();
    if (!window) {
        fprintf(stderr, "cannot open a window with OpenGL 3.3: %s\n", SDL_GetError());
        return 1;
    }
    set_up_drawing();

    const soot_effect_def sparks = {
        .size = sizeof sparks, .text = effect_text, .length = strlen(effect_text)};
    const soot_collider_def ground = {.size = sizeof ground, .shape = SOOT_PLANE};

    soot_world *world;
    soot_id id;
    if (soot_create(NULL, &world) != SOOT_OK) {
        return 1;
    }
    if (soot_add_effect(world, &sparks, &id) != SOOT_OK ||
        soot_add_collider(world, &ground, &id) != SOOT_OK) {
        fprintf(stderr, "%s\n", soot_last_error(world));
        soot_destroy(world);
        return 1;
    }

    for (Uint32 before = SDL_GetTicks(); !was_closed();) {
        const Uint32 now = SDL_GetTicks();
        soot_advance(world, (now - before) / 1000.0, 4); // After a stall, at most four steps.
        before = now;

        draw(world);
        SDL_GL_SwapWindow(window);
    }

    soot_destroy(world);
    SDL_Quit();
    return 0;
}
