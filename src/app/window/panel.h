// What the panel's selection and its drawing share.
#ifndef APP_WINDOW_PANEL_H
#define APP_WINDOW_PANEL_H

#include "app/window/window.h"

// Moves one row down or up; false at the end.
bool panel_step_row(const scene *stage, selection *row, int direction);

// The length of a parameter's path without its key.
int panel_section_length(const scene *stage, int index);
bool panel_starts_section(const scene *stage, int index);

#endif
