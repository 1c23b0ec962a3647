// Round numbers for the marks along a scale.
#ifndef APP_UI_AXIS_H
#define APP_UI_AXIS_H

#include <math.h>

// The least of 1, 2 or 5 times a power of ten that is no less than `value`, which must be positive.
static inline double round_up_for_axis(double value) {
    const double decade = pow(10, floor(log10(value))), lead = value / decade;
    return decade * (lead <= 1 ? 1 : lead <= 2 ? 2 : lead <= 5 ? 5 : 10);
}

#endif
