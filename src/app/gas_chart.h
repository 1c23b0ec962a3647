// The legend of a gas's cut-away, and the plot of its shock against the Sedov-Taylor law.
#ifndef APP_GAS_CHART_H
#define APP_GAS_CHART_H

#include "stage/renderer.h"

// Adds them at the picture's lower right, if it shows a cut-away. Returns the height that
// they take.
float gas_chart_draw(overlay *sheet, text_metrics font, const shot *picture);

#endif
