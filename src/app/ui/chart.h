// A small line chart on a card, whose scale fits its values.
#ifndef APP_UI_CHART_H
#define APP_UI_CHART_H

#include "app/ui/widgets.h"

#define CHART_WIDTH 24.5f // In units of the font's height.

enum {
    MAX_SERIES = 4
};

typedef struct chart_point {
    float x, y[MAX_SERIES];
} chart_point;

typedef struct chart {
    const char *title, *unit, *x_unit;
    const char *names[MAX_SERIES]; // Null for those that are not used.
    const chart_point *points;     // With x rising.
    int count;
    float from, to; // The span of x.
    bool stacked;   // Each series is a band on top of the one before.
    bool is_live;   // The latest values are written beside the names.
} chart;

void chart_draw(ui *paint, rect area, const chart *which);

#endif
