// Small pictures of an effect, weighed. Particles alone do not tell what is seen: one stray spark
// would leave the fireball a speck.
#ifndef APP_BAKE_BAKE_SURVEY_H
#define APP_BAKE_BAKE_SURVEY_H

#include "app/bake/bake.h"

enum {
    SURVEY_SIDE = 160
};

typedef struct survey_frame {
    double time;
    float weight, peak;
    uint8_t pixels[SURVEY_SIDE][SURVEY_SIDE]; // Their weights, as 255 times the square root.
    uint8_t glows[SURVEY_SIDE][SURVEY_SIDE];  // How far each is glow and not cover, out of 255.
    float strong_weight, glowing_weight;
    float lines[2][SURVEY_SIDE];        // The weights of the columns and of the rows.
    float strong_lines[2][SURVEY_SIDE]; // The same, of what stands out.
} survey_frame;

typedef struct survey {
    bounds window;
    float fullest, strongest, peak; // The most of the frames' weight, strong weight and peak.
    int count;
    bool keeps_outskirts;
    bake_action action;
    survey_frame frames[MOST_LOOKS];
    float values[SURVEY_SIDE][SURVEY_SIDE][4];
} survey;

// The smallest window of this shape, with this share of it to spare on each side.
bounds window_around(bounds box, float aspect, const float spare[2]);

// Takes `count` looks, which must be set, from the span's first moment to its last.
bool survey_take(bake_studio *studio, const bake_plan *plan, bake_span span, survey *taken,
                 error *problem);

// When something is seen, and where.
bake_span survey_seen_span(const survey *taken, bool trims_time);

// The most that a frame has outside a box, as a share of the fullest. Soft sides do not count.
float survey_clipped_share(const survey *taken, bounds kept, cell_sides soft);

#endif
