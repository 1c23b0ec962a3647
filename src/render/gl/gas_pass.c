// A gas: its shock front as a lens, and its cut-away.
#include "stage/gas_scale.h"
#include "stage/passes.h"

#include <stdlib.h>

#define FRONT_SHARE 0.3f // The front is drawn where the pressure has made this share of its rise.

struct gas_pass {
    GLuint cells;
    target bent;
};

// Uploads the cells, and tells the current program where they are.
static bool bind_gas(renderer *drawer, const shot *picture, const soot_gas_volume *volume) {
    drawer->gas = drawer->gas ? drawer->gas : calloc(1, sizeof *drawer->gas);
    if (!drawer->gas) {
        return fail_plainly(&drawer->programs.problem, SOOT_NO_MEMORY);
    }
    if (!drawer->gas->cells) {
        drawer->gas->cells = texture_create(GL_TEXTURE_3D, GL_LINEAR, GL_CLAMP_TO_EDGE);
    }
    texture_bind(HEAT_GRID_UNIT, GL_TEXTURE_3D, drawer->gas->cells);
    glTexImage3D(GL_TEXTURE_3D, 0, GL_RGBA32F, volume->width, volume->height, volume->depth, 0,
                 GL_RGBA, GL_FLOAT, volume->cells);

    set_vector(&drawer->programs, "gas_corner", v3_sub(volume->low, picture->view.eye));
    set_vector(&drawer->programs, "gas_size", v3_sub(volume->high, volume->low));
    set_vector(&drawer->programs, "charge", v3_sub(volume->charge, picture->view.eye));
    return true;
}

static void use_front_program(renderer *drawer) {
    program_use(&drawer->programs, "screen.vert", "gas_front.frag", " ");
}

// A gas that has yet to start is in no frame.
void gas_compile(renderer *drawer, const shot *picture) {
    const scene *from = picture->scene;
    soot_layer_info layer = {.size = sizeof layer};
    for (const node *each = from->nodes; each < from->nodes + from->node_count; each++) {
        for (int i = 0;
             each->effect_path && soot_get_layer(from->world, each->id, i, &layer) == SOOT_OK;
             i++) {
            if (layer.kind == SOOT_GAS) {
                use_front_program(drawer);
            }
        }
    }
}

static void draw_front(renderer *drawer, const shot *picture, const soot_gas_volume *volume) {
    const program_cache *program = &drawer->programs;
    use_front_program(drawer);
    if (!bind_gas(drawer, picture, volume)) {
        return;
    }
    const float rise = volume->shock_pressure - volume->pressure;
    glUniform4f(uniform(program, "front"), volume->pressure + FRONT_SHARE * rise,
                FRONT_SHARE * rise, volume->refraction, volume->absorb);

    target *bent = &drawer->gas->bent;
    target_fit(bent, (target){.width = drawer->stage.width,
                              .height = drawer->stage.height,
                              .format = drawer->stage.format});
    target_bind(bent);
    texture_bind(SOURCE_UNIT, GL_TEXTURE_2D, drawer->stage.color);
    texture_bind(DEPTH_UNIT, GL_TEXTURE_2D, drawer->stage.depth);
    draw_over_target(drawer);
    target_copy(bent, &drawer->stage, GL_COLOR_BUFFER_BIT, GL_NEAREST);
}

void gas_draw_behind_sprites(renderer *drawer, const shot *picture) {
    for (size_t i = 0; picture->pass == PASS_PICTURE && i < picture->frame.gas_count; i++) {
        const soot_gas_volume *volume = &picture->frame.gases[i];
        if (volume->refraction > 0 && volume->shock_pressure > volume->pressure) {
            draw_front(drawer, picture, volume);
        }
    }
}

void gas_draw_over_picture(renderer *drawer, const shot *picture) {
    gas_scale scale;
    if (!gas_scale_of(picture, &scale)) {
        return;
    }
    float colors[GAS_COLOR_COUNT][3];
    for (int i = 0; i < GAS_COLOR_COUNT; i++) {
        for (int c = 0; c < 3; c++) {
            colors[i][c] = (float)(gas_colors[i] >> (24 - 8 * c) & 255U) / 255;
        }
    }

    const program_cache *program = &drawer->programs;
    target_bind(&drawer->output);
    program_use(&drawer->programs, "screen.vert", "gas_cutaway.frag",
                "CHANNEL=%d LOGARITHMIC=%d COLOR_COUNT=%d", scale.channel, scale.logarithmic,
                GAS_COLOR_COUNT);
    glUniform3fv(uniform(program, "colors"), GAS_COLOR_COUNT, colors[0]);
    glUniform2f(uniform(program, "scale"), scale.low, scale.high);

    glEnable(GL_BLEND);
    glBlendFuncSeparate(GL_ONE, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    for (size_t i = 0; i < picture->frame.gas_count; i++) {
        if (bind_gas(drawer, picture, &picture->frame.gases[i])) {
            glUniform1f(uniform(program, "dimming"), i == 0 ? 0.6f : 0);
            draw_over_target(drawer);
        }
    }
    glDisable(GL_BLEND);
}

void gas_free(renderer *drawer) {
    free(drawer->gas);
}
