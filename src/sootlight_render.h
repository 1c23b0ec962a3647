/* libsootlight_render: draws a world's effects into the host's OpenGL framebuffer, or on the
 * processor into the host's plain pixels.
 *
 * On the processor it uses the world's instruction set and its `run_tasks`, and gives the same
 * bytes with any of either. A task needs up to 256 KiB of stack.
 *
 * Otherwise it works on OpenGL 3.3 and on OpenGL ES 3.0 with EXT_color_buffer_float, and links no
 * GL library. Such a renderer belongs to the context that is current when it is made, and every
 * call needs that context. Each leaves GL's state as it found it, and works whatever that is,
 * unless transform feedback or conditional rendering is under way. It draws over the current
 * viewport.
 *
 * "The host's space" is the world less `origin`, which is the world itself unless that is set.
 */
#ifndef SOOTLIGHT_RENDER_H
#define SOOTLIGHT_RENDER_H

#include "sootlight.h"

#ifdef __cplusplus
extern "C" {
#endif

/* ---- The renderer ---------------------------------------------------------------------------- */

typedef struct soot_renderer soot_renderer;

/* The first word of a baked sheet's mark. A file's own mark is read from it. */
typedef enum soot_sheet_blend {
    SOOT_SHEET_LINEAR,        /* "linear" */
    SOOT_SHEET_SRGB,          /* "srgb": for blending sRGB values, and exact over black. */
    SOOT_SHEET_SRGB_OVER_GREY /* "srgb-grey": the same, but smoke is exact over a dark grey. */
} soot_sheet_blend;

/* Give either a file's contents, or pixels. */
typedef struct soot_image {
    const void *file; /* PNG, JPEG, TGA, BMP or GIF. */
    size_t file_size;
    const uint8_t *pixels; /* Four bytes each: sRGB and straight alpha. The top row comes first. */
    int width, height;
    float baked_white; /* Unless 0, the pixels are a premultiplied sheet with this `white`, */
    soot_sheet_blend baked_blend; /* and this blend. */
} soot_image;

typedef struct soot_vertex {
    soot_vec3 position, normal;
    float uv[2];
    uint8_t color[3]; /* sRGB. */
    uint8_t openness; /* The share of its surroundings that it sees: 255, unless in a crease. */
    uint8_t gloss;
    uint8_t emission; /* The colour's own light is 16 (emission / 255)^2. */
    uint8_t warmth;   /* 1000 (warmth / 255)^2 K above the particle's temperature. */
    uint8_t softness; /* How far light wraps into shadow, as it does on skin. */
} soot_vertex;

/* A run of triangles with one texture, or with none if that is all zeros. */
typedef struct soot_mesh_part {
    uint32_t first_index, index_count;
    soot_image texture;
} soot_mesh_part;

typedef struct soot_mesh {
    const soot_vertex *vertices;
    const uint32_t *indices;     /* Three a triangle. */
    const soot_mesh_part *parts; /* With none, all is one part. */
    size_t vertex_count, index_count, part_count;
} soot_mesh;

typedef void (*soot_gl_function)(void);

typedef struct soot_renderer_def {
    size_t size;

    /* Such as glfwGetProcAddress. If it is null, the renderer draws on the processor. */
    soot_gl_function (*get_function)(const char *name);

    /* Each is asked once for each file that an asset names and that is not built in, and fills in
     * a struct of zeros. What that points to is copied before the next call. Either may be null. */
    bool (*find_image)(void *host, const char *asset_name, const char *name, soot_image *image);
    bool (*find_mesh)(void *host, const char *asset_name, const char *name, soot_mesh *mesh);
    void *host;
} soot_renderer_def;

/* Unless it is out of memory, it makes a renderer even if it fails, so that soot_renderer_error()
 * can say why. */
soot_result soot_renderer_create(const soot_renderer_def *def, soot_renderer **renderer);

/* Frees all that it made, in GL too. Null is allowed. */
void soot_renderer_destroy(soot_renderer *renderer);

/* Says why the latest call that failed did so. */
const char *soot_renderer_error(const soot_renderer *renderer);

/* Drops the images and meshes, which are then asked for again. It ends the frame that was begun. */
void soot_renderer_forget(soot_renderer *renderer);

/* ---- Drawing --------------------------------------------------------------------------------- */

typedef enum soot_output {
    SOOT_OUTPUT_AUTO,   /* Linear into a floating-point framebuffer, and for display otherwise. */
    SOOT_OUTPUT_LINEAR, /* Light, for the host's own tone curve. */
    SOOT_OUTPUT_DISPLAY /* Through a filmic curve, to sRGB. */
} soot_output;

typedef enum soot_quality {
    SOOT_QUALITY_HIGH,
    SOOT_QUALITY_MEDIUM, /* Smoke and flames at half size; fewer billows and hairs. */
    SOOT_QUALITY_LOW /* Fewer still, with no heat haze, and no shadows in hair or from lights. */
} soot_quality;

/* All but the first are premultiplied values, for baking and for measuring. */
typedef enum soot_pass {
    SOOT_PASS_PICTURE,
    SOOT_PASS_COLOR,    /* The picture, with nothing behind it bent. */
    SOOT_PASS_OVERDRAW, /* Each sprite adds 1 to red. */
    SOOT_PASS_EMISSION, /* The light that the effects make themselves. */
    SOOT_PASS_NORMAL,   /* To the right, up and toward the eye. */
    SOOT_PASS_MOTION,   /* To the right and up, in metres a second. */
    SOOT_PASS_SUNLIGHT  /* The share of the sun's light that they return. */
} soot_pass;

typedef struct soot_lamp {
    soot_vec3 position; /* In the host's space. */
    float radius;
    soot_vec3 intensity; /* Linear RGB at a distance of 1 m. */
    soot_vec3 half_line; /* From the middle of a strip to one end; zeros for a bulb. */
} soot_lamp;

enum {
    SOOT_MAX_LIGHTS = 8 /* Lamps come first, and the fires that look brightest fill the rest. */
};

typedef enum soot_pixel_format {
    SOOT_PIXELS_RGBA, /* A byte each. */
    SOOT_PIXELS_BGRA,
    SOOT_PIXELS_FLOAT /* Red, green, blue and alpha. */
} soot_pixel_format;

/* A picture for the processor to draw over, of up to 16384 pixels a side. */
typedef struct soot_pixels {
    void *color;
    int width, height;
    soot_pixel_format format;
    int stride; /* Pixels from one row to the next, here and in `depth`; 0 means `width`. */

    /* Null, or from 0 to 1, as a depth buffer would have it. Meshes and hair add their own. */
    float *depth;

    bool bottom_first; /* Else the top row comes first. */

    /* Each pixel has four depths in a row, at the usual places of four samples. Hair and meshes
     * then meet the edges of the host's solids smoothly. */
    bool is_multisampled;

    /* Where the projection is not OpenGL's: both for Vulkan, the first for Metal and Direct3D. */
    bool depth_from_zero, y_runs_down;
} soot_pixels;

/* Only the two matrices are needed, and `pixels` on the processor. Light is linear RGB, where 1
 * makes a white surface white. */
typedef struct soot_draw_def {
    size_t size;

    /* Column by column. The projection is perspective or parallel, and may be off-centre, mirrored,
     * reversed or without a far plane. The view may zoom. */
    float view[16], projection[16];
    soot_vec3 origin;
    bool reversed_depth; /* Nearer is greater. A perspective matrix that does this needs no flag. */

    soot_vec3 sun; /* Toward it. */
    soot_vec3 sun_light, ambient_light;
    int lamp_count;
    const soot_lamp *lamps;
    soot_vec3 haze_color; /* What far things fade to. */
    float haze_density;   /* Per metre. */

    /* The names of 2D textures that cover the viewport, or 0. Without them, the framebuffer's own
     * depth and colour are copied. */
    uint32_t depth_texture, picture_texture;

    soot_output output;
    float exposure; /* For display; 0 means 1. */
    soot_quality quality;

    /* -- Few hosts need the rest. */

    int height;    /* Of the viewport that will be drawn into, if that is not the present one. */
    float economy; /* Raises the quality's own. See soot_view. */

    /* With OpenGL, distant copies of an asset whose layers are all unlit become one quad each.
     * Unless the picture `is_still`, those are redrawn only 15 times a second, or when the view of
     * them turns.
     */
    bool impostors, is_still;

    /* The host's depth map from the sun, for mesh particles. The matrix is from the host's space to
     * the map's clip space. */
    uint32_t shadow_texture;
    float shadow_matrix[16];

    /* The sky by longitude and latitude, in sRGB and with mipmaps, for hair. */
    uint32_t sky_texture;

    /* Draws into the current depth buffer all that casts shadows, by a matrix from the host's
     * space, which may be perspective. It is called six times for each of the one or two brightest
     * lights, and up to three times for each head of hair. Without it, lights cast no shadows, and
     * hair is shaded by the round colliders near it. */
    void (*draw_casters)(void *host, const float matrix[16]);

    soot_pass pass;
    bool thermal;      /* Radiance at 10 um, as a multiple of the air's, in place of light. */
    bool colors_as_is; /* They are not decoded from sRGB. */

    /* For a frame that was merged with its own future, so that a sheet loops: how far ahead that
     * future is, and the phase from 0, all future, to 1, all present. */
    float loop_length, loop_phase;

    /* -- On the processor, these stand in for the framebuffer, the textures and draw_casters().
     * A map of depths is square, starts with the row at y = -1, and holds 0 for z = -1 and 1 for 1.
     */

    int shadow_side;
    const float *shadow_depths;
    soot_pixels pixels;
    soot_image sky; /* As pixels. They are read again only if their address changes. */

    /* Lowers the depths to those of all that casts shadows. It is called from several tasks at
     * once, and `side` is a multiple of 8. */
    void (*cast_depths)(void *host, const float matrix[16], float *depths, int side);
} soot_draw_def;

/* Draws all of a world. Call it after the host's solid things. If a file is missing, it draws with
 * a dot in that one's place, and returns SOOT_NOT_FOUND. */
soot_result soot_render(soot_renderer *renderer, const soot_world *world, const soot_draw_def *def);

/* The same in steps. With a null `frame`, the world is prepared for the view that `def` has. The
 * world and the frame must stay as they are until the last soot_render_draw(). */
soot_result soot_render_begin(soot_renderer *renderer, const soot_world *world,
                              const soot_frame *frame, const soot_draw_def *def);

enum {
    SOOT_DRAW_MESHES = 1, /* With OpenGL, these two need the framebuffer's depth. */
    SOOT_DRAW_HAIR = 2,
    SOOT_DRAW_CLOUDS = 4, /* Heat haze, shock fronts, sprites, ribbons, smoke, flames and fog. */
    SOOT_DRAW_ALL = 7
};

soot_result soot_render_draw(soot_renderer *renderer, unsigned parts);

/* In place of drawing: compiles the shaders that the world's present layers can come to need in
 * the current framebuffer. Each is otherwise compiled at its first use, which shows as a stall. */
soot_result soot_render_warm_up(soot_renderer *renderer);

/* ---- Lighting the host's scene --------------------------------------------------------------- */

/* GLSL to put after a shader's #version and precision lines. Points are in the host's space.
 *
 *   vec3 soot_firelight(vec3 point, vec3 normal);
 *       Multiply it by the surface's colour. It has the shadows of draw_casters().
 *   float soot_light_shadow(int light, vec3 point, vec3 normal);
 *       The share of a lamp or a fire that gets past those. Lamp 0 is light 0.
 *   vec2 soot_smoke_shadow(vec3 point);
 *       The shares of the sun and of the sky that arrive.
 *   vec3 soot_hair_shade(int light, vec3 point, vec3 normal);
 *       The share of a light that gets through hair. Light 0 is the sun.
 *
 * The text itself describes its lights, for a host that has its own way to reflect them. */
const char *soot_render_lighting_glsl(void);

/* Once for each linked program that has that text. It takes six texture units, from `first_unit`,
 * and one binding for uniform blocks. */
void soot_render_link_lighting(soot_renderer *renderer, uint32_t program, int first_unit,
                               int binding);

/* In each frame, after soot_render_begin() and before the host draws. It leaves those bound. */
soot_result soot_render_bind_lighting(soot_renderer *renderer, int first_unit, int binding);

/* Points on a host's solids. Each array has `count` floats. */
typedef struct soot_surfaces {
    size_t size;
    size_t count;
    const float *position[3], *normal[3]; /* In the host's space; of length 1. */
    const float *albedo[3];               /* Linear. */
    float *light[3];                      /* The result: what the eye gets from each. */

    /* -- Any of these may be null. The first three are as in soot_vertex, but from 0 to 1. */
    const float *openness, *softness;
    const float *gloss; /* Without it they are matt, which is faster. */
    const float
        *sunlit; /* The share of the sun that gets past the solids, in place of the map's. */
    const float *glow[3]; /* Light of their own. */
    const float *warmth;  /* Kelvin above `temperature`. */

    soot_vec3 mirrored_sky;
    float temperature, emissivity; /* For a thermal view; 0 K stands for the air's. */
} soot_surfaces;

/* On the processor, in place of all the above: lights the host's surfaces as mesh particles are
 * lit, by the sun, sky, lamps and fires, with all their shadows, and through the haze. Any number
 * of threads may call it at once, between soot_render_begin() and soot_render_draw(). So it leaves
 * no text for soot_renderer_error(). */
soot_result soot_render_light(const soot_renderer *renderer, const soot_surfaces *surfaces);

#ifdef __cplusplus
}
#endif

#endif
