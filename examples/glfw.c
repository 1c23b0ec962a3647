// A host with a floor and a pillar of its own. A fire burns behind the pillar, and each click sets
// off an explosion.
// Build with: cc glfw.c $(pkg-config --cflags --libs sootlight-render glfw3 glew) -lm
// Usage: glfw [FOLDER with fire.soot and explosion.soot]
#define CGLM_ALL_UNALIGNED
#include <GL/glew.h>
#include <GLFW/glfw3.h>
#include <cglm/cglm.h>
#include <sootlight_render.h>

#include <stdio.h>
#include <stdlib.h>

// Two boxes, of six faces and two triangles each.
static const char vertex_text[] =
    "uniform mat4 view, projection; out vec3 point, normal;\n"
    "void main() {\n"
    "    int face = gl_VertexID / 6, corner = int[](0, 1, 2, 2, 1, 3)[gl_VertexID % 6];\n"
    "    normal = mat3(1.0)[face % 3] * (face < 3 ? 1.0 : -1.0);\n"
    "    vec2 across = 2.0 * vec2(corner & 1, corner >> 1) - 1.0;\n"
    "    point = normal + normal.yzx * across.x + normal.zxy * across.y;\n"
    "    point = gl_InstanceID == 0 ? point * vec3(30, 1, 30) - vec3(0, 1, 0)\n"
    "                               : point * vec3(0.2, 1.4, 0.2) + vec3(0.3, 1.4, 1.5);\n"
    "    gl_Position = projection * view * vec4(point, 1.0);\n"
    "}\n";

static const char fragment_text[] =
    "in vec3 point, normal; out vec4 color;\n"
    "void main() {\n"
    "    vec2 shadow = soot_smoke_shadow(point);\n"
    "    vec3 light = vec3(0.5, 0.42, 0.35) * max(dot(normal, soot_sun), 0.0) * shadow.x +\n"
    "                 vec3(0.1, 0.13, 0.2) * shadow.y + soot_firelight(point, normal);\n"
    "    float tile = mod(floor(point.x + 0.3) + floor(point.z + 0.1), 2.0);\n"
    "    color = vec4(pow(1.0 - exp(-light * (0.25 + 0.08 * tile)), vec3(1.0 / 2.2)), 1.0);\n"
    "}\n";

static void check(bool ok, const char *problem) {
    if (!ok) {
        fprintf(stderr, "%s\n", problem);
        exit(1);
    }
}

static void attach(GLuint program, GLenum kind, const char *borrowed, const char *own) {
    const GLuint shader = glCreateShader(kind);
    glShaderSource(shader, 3, (const char *[]){"#version 330 core\n", borrowed, own}, NULL);
    glCompileShader(shader);
    glAttachShader(program, shader);
}

static soot_id load(soot_world *world, const char *folder, const char *name) {
    static char path[4096], text[65536];
    snprintf(path, sizeof path, "%s/%s", folder, name);
    FILE *file = fopen(path, "rb");
    check(file != NULL, "Name the folder that holds fire.soot and explosion.soot.");
    const soot_asset_def def = {sizeof def, text, fread(text, 1, sizeof text, file), path};
    fclose(file);
    soot_id asset;
    const soot_result result = soot_load(world, &def, &asset);
    check(result == SOOT_OK, soot_last_error(world));
    return asset;
}

// The file sets itself off again and again, for show.
static void play_only_once(soot_world *world, soot_id asset) {
    soot_layer_info layer = {.size = sizeof layer};
    for (int i = 0; soot_get_layer(world, asset, i, &layer) == SOOT_OK; i++) {
        char path[128];
        snprintf(path, sizeof path, "%s.repeat", layer.name);
        soot_set(world, asset, path, "never");
    }
}

int main(int argc, char **argv) {
    check(glfwInit(), "There is no display.");
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    GLFWwindow *window = glfwCreateWindow(960, 540, "Click for an explosion", NULL, NULL);
    check(window != NULL, "There is no OpenGL 3.3.");
    glfwMakeContextCurrent(window);
    glfwSetInputMode(window, GLFW_STICKY_MOUSE_BUTTONS, GLFW_TRUE);
    glewInit();

    soot_world *world;
    soot_renderer *renderer;
    const soot_renderer_def host = {.size = sizeof host, .get_function = glfwGetProcAddress};
    check(soot_create(NULL, &world) == SOOT_OK, "There is no memory.");
    soot_renderer_create(&host, &renderer); // If it fails, so does the first frame.
    const char *folder = argc > 1 ? argv[1] : "../assets";
    const soot_id explosion = load(world, folder, "explosion.soot");
    play_only_once(world, explosion);
    soot_play(world, load(world, folder, "fire.soot"), NULL, NULL);
    soot_add_collider(world, &(soot_collider_def){.size = sizeof(soot_collider_def)},
                      &(soot_id){0});

    GLuint program = glCreateProgram(), vertex_array;
    attach(program, GL_VERTEX_SHADER, "", vertex_text);
    attach(program, GL_FRAGMENT_SHADER, soot_render_lighting_glsl(), fragment_text);
    glLinkProgram(program);
    soot_render_link_lighting(renderer, program, 0, 0);
    glUseProgram(program);
    glGenVertexArrays(1, &vertex_array);
    glBindVertexArray(vertex_array);
    glEnable(GL_DEPTH_TEST);
    glClearColor(0.2f, 0.25f, 0.34f, 1);

    bool was_pressed = false;
    for (double before = glfwGetTime(); !glfwWindowShouldClose(window); glfwPollEvents()) {
        int width, height;
        glfwGetFramebufferSize(window, &width, &height);
        glViewport(0, 0, width, height);

        const bool pressed = glfwGetMouseButton(window, GLFW_MOUSE_BUTTON_LEFT);
        if (pressed && !was_pressed) {
            double x;
            glfwGetCursorPos(window, &x, NULL);
            const soot_play_def blast = {sizeof blast, .pose.position = {(float)x / 80 - 6, 0, -2},
                                         .scale = 0.13f};
            soot_play(world, explosion, &blast, NULL);
        }
        was_pressed = pressed;
        const double now = glfwGetTime();
        soot_advance(world, now - before, 8);
        before = now;

        soot_draw_def def = {.size = sizeof def,
                             .sun = {-0.7f, 0.5f, 0.5f},
                             .sun_light = {0.5f, 0.42f, 0.35f},
                             .ambient_light = {0.1f, 0.13f, 0.2f}};
        glm_lookat((vec3){0, 1.8f, 7}, (vec3){0, 1.4f, 0}, GLM_YUP, (vec4 *)def.view);
        glm_perspective(0.7f, (float)(width + 1) / (float)(height + 1), 0.1f, 100,
                        (vec4 *)def.projection);
        check(soot_render_begin(renderer, world, NULL, &def) == SOOT_OK,
              soot_renderer_error(renderer));
        soot_render_bind_lighting(renderer, 0, 0);

        glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
        glUniformMatrix4fv(glGetUniformLocation(program, "view"), 1, GL_FALSE, def.view);
        glUniformMatrix4fv(glGetUniformLocation(program, "projection"), 1, GL_FALSE,
                           def.projection);
        glDrawArraysInstanced(GL_TRIANGLES, 0, 36, 2);
        check(soot_render_draw(renderer, SOOT_DRAW_ALL) == SOOT_OK, soot_renderer_error(renderer));
        glfwSwapBuffers(window);
    }
    soot_renderer_destroy(renderer);
    soot_destroy(world);
    glfwTerminate();
}
