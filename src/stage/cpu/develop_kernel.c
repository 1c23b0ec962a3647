// From light to the screen in one pass: glare, the tone curve and dither, or a heat map. A stage
// that is smaller than the output is then enlarged.
#include "stage/cpu/screen.h"

enum {
    COLUMNS_AT_ONCE = 256
};

typedef struct developing {
    const workshop *shared;
    float_picture glare; // No pixels if there is none.
    screen to;           // As large as the stage.
    float light_weight, glare_weight;
} developing;

// A row of the glare, stretched to the stage's width.
typedef struct glare_line {
    int row;
    float planes[3][COLUMNS_AT_ONCE];
} glare_line;

static const glare_line *stretch_glare(const developing *self, glare_line lines[2], int row,
                                       int left) {
    glare_line *line = &lines[row % 2];
    if (line->row == row) {
        return line;
    }
    const float_picture *glare = &self->glare;
    const float last = (float)glare->width - 1, scale = (float)glare->width / (float)self->to.width;
    line->row = row;
    for (int x = 0; x < COLUMNS_AT_ONCE; x += LANES) {
        const wfloat place =
            w_clamp((w_lane_numbers() + ((float)(left + x) + 0.5f)) * scale - 0.5f, 0, last);
        const wint before = w_truncate(place), after = before + (w_below(place, last) & 1U);
        const float *pixels = glare->pixels[row * glare->stride];
        const w3 mixed = w3_lerp(w4_gather(pixels, before << 2).rgb,
                                 w4_gather(pixels, after << 2).rgb, place - w_from_int(before));
        w3_store_planes(line->planes[0] + x, COLUMNS_AT_ONCE,
                        w3_scale(mixed, w_all(self->glare_weight)));
    }
    return line;
}

static w3 thermal_grey(w3 radiance, bool is_black_hot) {
    const wfloat x = 3.0f * w_log(w_max(radiance.y, w_all(1e-4f)));
    const wfloat grey = w_saturate(0.34f + 0.185f * w_log(x + w_sqrt(x * x + 1.0f)));
    return w3_of(is_black_hot ? 1.0f - grey : grey);
}

WIDE w3 tone(const stage_params *stage, w3 rgb) {
    if (stage->view != VIEW_VISIBLE) {
        return thermal_grey(rgb, stage->view == VIEW_BLACK_HOT);
    }
    rgb = stage->tone_map == TONE_FILMIC ? w_filmic(rgb) : W3_EACH(w_saturate, rgb);
    return stage->tone_map != TONE_NONE ? W3_EACH(w_to_srgb, rgb) : rgb;
}

// Less than one level of noise, fixed to the pixel, hides the bands in a smooth sky.
WIDE wfloat dither(int x, int y) {
    const wfloat place =
        (w_lane_numbers() + ((float)x + 0.5f)) * 0.06711056f + ((float)y + 0.5f) * 0.00583715f;
    const wfloat turned = 52.9829189f * (place - w_whole(place));
    return (turned - w_whole(turned) - 0.5f) * (0.98f / 255);
}

static void develop_band(void *job, int band) {
    const developing self = *(const developing *)job;
    const stage_params *stage = self.shared->picture->scene->stage;
    for (int left = 0; left < self.to.width; left += COLUMNS_AT_ONCE) {
        const int count = mini(self.to.width - left, COLUMNS_AT_ONCE);
        glare_line lines[2] = {{.row = -1}, {.row = -1}};
        for (int y = band * BAND_ROWS; y < mini((band + 1) * BAND_ROWS, self.to.height); y++) {
            const line_place row = place_along(y, self.to.height, maxi(self.glare.height, 1), 0);
            const glare_line *below =
                self.glare.pixels ? stretch_glare(&self, lines, row.before, left) : lines;
            const glare_line *above =
                self.glare.pixels ? stretch_glare(&self, lines, row.after, left) : lines;
            float(*light)[4] =
                self.shared->light + (size_t)y * (size_t)self.shared->set.stride + left;
            uint32_t *out = screen_row(&self.to, y);
            for (int x = 0; x < count; x += LANES) {
                const w3 glare = w3_lerp(w3_load_planes(below->planes[0] + x, COLUMNS_AT_ONCE),
                                         w3_load_planes(above->planes[0] + x, COLUMNS_AT_ONCE),
                                         w_all(row.share));
                const w3 rgb =
                    w3_add_scaled(glare, w3_min(w4_load(light[x]).rgb, w3_of(w_all(6e4f))),
                                  w_all(self.light_weight));
                screen_store(&self.to, out, left + x,
                             w_to_pixel(w3_add(tone(stage, rgb), w3_of(dither(left + x, y)))));
            }
        }
    }
}

// As shaders/stage/overdraw.frag has it.
static void map_heat(void *job, int band) {
    const developing *self = job;
    for (int y = band * BAND_ROWS; y < mini((band + 1) * BAND_ROWS, self->to.height); y++) {
        const size_t first = (size_t)y * (size_t)self->shared->set.stride;
        for (int x = 0; x < self->to.width; x += LANES) {
            const wfloat stage = w_load((const float *)self->shared->dim_stage.memory + first + x);
            const wfloat count = w4_load(self->shared->light[first + (size_t)x]).rgb.x;
            const w3 heat = color_on_scale(overdraw_colors, OVERDRAW_COLOR_COUNT,
                                           1.44269504f * w_log(w_max(count, w_all(1))));
            screen_store(&self->to, screen_row(&self->to, y), x,
                         w_to_pixel(w3_lerp(w3_of(0.25f * w_sqrt(stage / (stage + 0.5f))), heat,
                                            w_saturate(count))));
        }
    }
}

// Each row of the small picture is stretched once, and then serves several.
static void enlarge_band(void *job, int band) {
    const developing *self = job;
    const screen from = self->to, to = picture_part(self->shared);
    const float scale = (float)from.width / (float)to.width;
    for (int x = 0; x < to.width; x += LANES) {
        const between across = w_between(w_clamp(
            (w_lane_numbers() + ((float)x + 0.5f)) * scale - 0.5f, 0, (float)from.width - 1));
        halves below = {wi_all(0), wi_all(0)}, above = below;
        int known = -2;
        for (int y = band * BAND_ROWS; y < mini((band + 1) * BAND_ROWS, to.height); y++) {
            const line_place row = place_along(y, to.height, from.height, 0);
            if (row.before != known) {
                below = row.before == known + 1 ? above
                                                : blend_across(screen_row(&from, row.before),
                                                               across.texel, across.share);
                above = blend_across(screen_row(&from, row.after), across.texel, across.share);
                known = row.before;
            }
            const halves mixed =
                blend_halves(below, above, wi_all((uint32_t)(256 * row.share) * 0x10001U));
            screen_store(&to, screen_row(&to, y), x,
                         ((mixed.even + 0x800080U) >> 8 & 0x00ff00ffU) |
                             ((mixed.odd + 0x800080U) & 0xff00U) | 0xff000000U);
        }
    }
}

bool KERNEL(develop_light)(workshop *self) {
    const stage_params *stage = self->picture->scene->stage;
    const setting *set = &self->set;
    const float exposure = stage->view == VIEW_VISIBLE ? stage->exposure : 1;
    const bool is_picture = self->picture->pass == PASS_PICTURE;
    const bool is_small =
        set->width != self->picture->width || set->height != self->picture->height;
    developing job = {self,
                      {0},
                      picture_part(self),
                      exposure * (1 - stage->bloom),
                      exposure * stage->bloom / BLOOM_LEVELS};
    if (is_small) {
        job.to = (screen){SCRATCH_ARRAY(&self->small_room, uint32_t, set->width * set->height + 1),
                          set->width, set->height, set->width};
    }
    if (!job.to.pixels ||
        (is_picture && stage->bloom > 0 && !KERNEL(find_glare)(self, &job.glare))) {
        return false;
    }
    tasks_run(&self->tasks, is_picture ? develop_band : map_heat, &job, bands_of(set->height));
    if (is_small) {
        tasks_run(&self->tasks, enlarge_band, &job, bands_of(self->picture->height));
    }
    return true;
}
