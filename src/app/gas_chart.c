#include "app/gas_chart.h"

void gas_chart_draw(overlay *sheet, text_metrics font, const shot *picture) {
    (void)sheet;
    (void)font;
    (void)picture;
}
