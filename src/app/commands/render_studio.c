#include "app/commands/render.h"

#include "app/gas_chart.h"
#include "app/job.h"
#include "app/settings.h"

#include <stdlib.h>
#include <string.h>

#define LABEL_BACKING 0x101216c0U
#define LABEL_INK 0xf2f2f2ffU
#define DIVIDER 0x101216ffU

// Names each parameter that the split changes, with its value on this side.
static void write_label(const scene *side, const word_list *split, char *label, size_t capacity) {
    size_t used = 0;
    for (int i = 0; i < split->count && used < capacity; i++) {
        const setting changed = setting_from(split->words[i]);
        const int index = scene_find_param(side, changed.path, &(error){0});
        if (index >= 0) {
            soot_param param;
            scene_describe_param(side, index, &param);
            used += (size_t)snprintf(label + used, capacity - used, "%s = %s%s%s\n", changed.path,
                                     param.value, param.unit[0] ? " " : "", param.unit);
        }
    }
}

static bool open_right_side(render_studio *studio, const options *given, const word_list *split,
                            error *problem) {
    options changed = *given;
    changed.sets.count += split->count;
    changed.sets.words = calloc((size_t)changed.sets.count, sizeof(char *));
    if (!changed.sets.words) {
        return fail_plainly(problem, SOOT_NO_MEMORY);
    }
    for (int i = 0; i < changed.sets.count; i++) {
        const int past = i - given->sets.count;
        changed.sets.words[i] = past < 0 ? given->sets.words[i] : split->words[past];
    }
    const bool ok = player_open(&studio->sides[1], given->scenes.words[0], &changed, true, problem);
    free(changed.sets.words);
    if (!ok) {
        return fail_within(problem, "with --split, which is ");
    }

    // A scene with no camera of its own is seen from the same place on both sides.
    scene *right = studio->sides[1].scene;
    scene_adopt_framing(right, studio->sides[0].scene->camera);
    scene_frame_effects(right);
    for (int side = 0; side < 2; side++) {
        write_label(studio->sides[side].scene, split, studio->labels[side],
                    sizeof studio->labels[side]);
    }
    studio->side_count = 2;
    return true;
}

bool render_studio_open(render_studio *opened, const options *given, const word_list *split,
                        error *problem) {
    *opened = (render_studio){.side_count = 1, .settings = shot_from_options(given)};
    if (!player_open(&opened->sides[0], given->scenes.words[0], given, true, problem)) {
        return false;
    }
    scene_frame_effects(opened->sides[0].scene);
    if ((split->count > 0 && !open_right_side(opened, given, split, problem)) ||
        !display_open_offscreen(&opened->screen, (draw_path)given->draw, problem)) {
        return false;
    }
    opened->captions = overlay_create();
    return opened->captions || fail_plainly(problem, SOOT_NO_MEMORY);
}

void render_studio_close(render_studio *old) {
    overlay_destroy(old->captions);
    display_close(&old->screen);
    player_close(&old->sides[0]);
    player_close(&old->sides[1]);
}

static void add_label(overlay *sheet, text_metrics font, const shot *picture, const char *label) {
    const float margin = roundf(font.line / 2);
    const int room = (int)(((float)picture->width - 3 * margin) / font.advance);
    for (int row = 0; *label && room > 0; row++) {
        char line[256];
        const int length = (int)strcspn(label, "\n");
        snprintf(line, sizeof line, "%.*s", length, label);
        label += length + (label[length] != '\0');

        const float top = margin + (float)row * font.line;
        overlay_box(sheet, margin, top, (float)mini(length, room) * font.advance + margin,
                    font.line, LABEL_BACKING);
        overlay_text(sheet, 1.5f * margin, top, room, LABEL_INK, line);
    }
}

// The captions go on while the side fills the whole output, as charts expect.
static bool shoot_side(render_studio *studio, int side, double time, int width, image *picture,
                       error *problem) {
    player *from = &studio->sides[side];
    renderer *drawer = studio->screen.drawer;
    shot taken = studio->settings;
    taken.width = width;
    if (!job_run_until(from->scene, time, problem) ||
        !player_prepare(from, from->scene->camera, &taken, problem)) {
        return false;
    }

    if (studio->side_count > 1) {
        renderer_forget_scene(drawer);
    }
    renderer_upload(drawer, &taken);
    if (!renderer_draw(drawer, &taken, problem)) {
        return false;
    }

    const bool has_chart = from->scene->stage->cutaway != CUTAWAY_OFF;
    if (has_chart || studio->side_count > 1) {
        const float text_height = maxf((float)taken.height / 40, 12);
        const text_metrics font = overlay_begin(studio->captions, text_height);
        add_label(studio->captions, font, &taken, studio->labels[side]);
        if (side > 0) {
            overlay_box(studio->captions, 0, 0, ceilf(text_height / 12), (float)taken.height,
                        DIVIDER);
        }
        if (has_chart) {
            gas_chart_draw(studio->captions, font, &taken);
        }
        renderer_draw_overlay(drawer, studio->captions);
    }
    return renderer_read(drawer, picture, problem);
}

static bool join_sides(const image halves[2], image *whole, error *problem) {
    *whole = (image){
        .width = halves[0].width + halves[1].width, .height = halves[0].height, .opaque = true};
    whole->pixels = malloc(4 * (size_t)whole->width * (size_t)whole->height);
    uint8_t *to = whole->pixels;
    for (int row = 0; to && row < 2 * whole->height; row++) {
        const image *half = &halves[row % 2];
        const size_t bytes = 4 * (size_t)half->width;
        memcpy(to, half->pixels + bytes * (size_t)(row / 2), bytes);
        to += bytes;
    }
    return whole->pixels || fail_plainly(problem, SOOT_NO_MEMORY);
}

bool render_studio_shoot(render_studio *studio, double time, image *picture, error *problem) {
    const int width = studio->settings.width;
    if (studio->side_count == 1) {
        return shoot_side(studio, 0, time, width, picture, problem);
    }

    image halves[2] = {0};
    const bool ok = shoot_side(studio, 0, time, width / 2, &halves[0], problem) &&
                    shoot_side(studio, 1, time, width - width / 2, &halves[1], problem) &&
                    join_sides(halves, picture, problem);
    image_free(&halves[0]);
    image_free(&halves[1]);
    return ok;
}
