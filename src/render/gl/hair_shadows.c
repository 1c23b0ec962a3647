// Draws the deep opacity maps that shaders/hair_shadows.glsl reads.
#include "render/hair.h"

enum {
    MAP_SIDE = 512,
    THINNING = 4 // One hair in this many is drawn, that much wider.
};

static int count_lights(const shot *picture) {
    int lights = 1 + (int)picture->frame.light_count;
    for (int i = 0; i < picture->scene->node_count; i++) {
        lights += node_is(&picture->scene->nodes[i], &lamp_table);
    }
    return mini(lights, HAIR_LIGHTS);
}

static void set_sphere(const renderer *drawer) {
    const v3 centre = drawer->hair->centre;
    glUniform4f(uniform(&drawer->programs, "hair_sphere"), centre.x, centre.y, centre.z,
                drawer->hair->radius);
}

static void begin_map(target *map, GLenum format) {
    target_fit(map, (target){.width = HAIR_LIGHTS * MAP_SIDE,
                             .height = MAP_SIDE,
                             .format = format,
                             .has_depth = !format});
    target_bind(map);
    glClearColor(0, 0, 0, 0);
    glClear(format ? GL_COLOR_BUFFER_BIT : GL_DEPTH_BUFFER_BIT);
}

static void draw_hair_for_each_light(renderer *drawer, int lights, bool depth_only) {
    const hair_pass *pass = drawer->hair;
    for (int light = 0; light < lights; light++) {
        glViewport(light * MAP_SIDE, 0, MAP_SIDE, MAP_SIDE);
        for (const gpu_hair *layer = pass->layers; layer < pass->layers + pass->count; layer++) {
            const segment_draw how = {.hairs_per_piece =
                                          (layer->hairs_per_wisp + THINNING - 1) / THINNING,
                                      .light = light,
                                      .from_light = true,
                                      .depth_only = depth_only};
            hair_draw_segments(drawer, layer, how, MAP_SIDE, MAP_SIDE);
        }
    }
}

static void draw_body_map(renderer *drawer, const shot *picture, int lights) {
    begin_map(&drawer->hair->body_map, 0);
    program_use(&drawer->programs, "object.vert", "depth_only.frag", "SHADOW=1 DEBRIS=0 HAIR=1");
    set_sphere(drawer);

    // An object between a light and the sphere is pressed onto the map's near side.
    glEnable(GL_DEPTH_CLAMP);
    for (int light = 0; light < lights; light++) {
        glViewport(light * MAP_SIDE, 0, MAP_SIDE, MAP_SIDE);
        glUniform1i(uniform(&drawer->programs, "light"), light);
        stage_draw_casters(drawer, picture);
    }
    glDisable(GL_DEPTH_CLAMP);

    texture_bind(HAIR_BODY_UNIT, GL_TEXTURE_2D, drawer->hair->body_map.depth);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_LINEAR);
}

void hair_draw_opacity_maps(renderer *drawer, const shot *picture) {
    hair_pass *pass = drawer->hair;
    const int lights = count_lights(picture);
    glEnable(GL_DEPTH_TEST);
    draw_body_map(drawer, picture, lights);
    begin_map(&pass->depth_map, 0);
    draw_hair_for_each_light(drawer, lights, true);
    glDisable(GL_DEPTH_TEST);

    begin_map(&pass->opacity_map, GL_RGBA16F);
    texture_bind(HAIR_DEPTH_UNIT, GL_TEXTURE_2D, pass->depth_map.depth);
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE);
    draw_hair_for_each_light(drawer, lights, false);
    glDisable(GL_BLEND);
}

void hair_bind_shadows(const renderer *drawer) {
    texture_bind(HAIR_BODY_UNIT, GL_TEXTURE_2D, drawer->hair->body_map.depth);
    texture_bind(HAIR_DEPTH_UNIT, GL_TEXTURE_2D, drawer->hair->depth_map.depth);
    texture_bind(HAIR_OPACITY_UNIT, GL_TEXTURE_2D, drawer->hair->opacity_map.color);
    set_sphere(drawer);
}
