// An OpenGL context with its renderer, in a window or offscreen.
#ifndef APP_PLATFORM_DISPLAY_H
#define APP_PLATFORM_DISPLAY_H

#include "stage/renderer.h"

#include <SDL.h>

typedef struct display {
    SDL_Window *window;
    SDL_GLContext context;
    renderer *drawer;
} display;

// Fails, and says what to use instead, if there is no screen.
bool display_open_window(display *opened, int width, int height, error *problem);
bool display_open_offscreen(display *opened, error *problem);
void display_close(display *old);

void display_set_title(const display *target, const char *scene_name);

#endif
