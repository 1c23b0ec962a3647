// A square of saturation and brightness, over a strip of hues.
#ifndef APP_UI_COLOR_PICKER_H
#define APP_UI_COLOR_PICKER_H

#include "app/ui/widgets.h"

// It keeps the hue of a grey, and the saturation of black, which the colour alone would lose.
typedef struct color_picker {
    float hue, saturation, brightness;           // From 0 to 1.
    void (*changed)(window *host, color picked); // Its alpha is 1.
} color_picker;

// Takes up a colour, unless it is the one that the picker gives already.
void color_picker_follow(color_picker *self, color shown);
color color_picker_color(const color_picker *self);

void color_picker_draw(color_picker *self, ui *paint, rect area);

#endif
