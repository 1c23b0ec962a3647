// A renderer, with the window or the OpenGL context that it needs.
#ifndef APP_PLATFORM_DISPLAY_H
#define APP_PLATFORM_DISPLAY_H

#include "stage/renderer.h"

#include <SDL.h>

typedef struct display {
    SDL_Window *window;    // Null if the processor draws offscreen.
    SDL_GLContext context; // Null if the processor draws.
    SDL_Surface *spare;    // What it draws into, if the window's own pixels are of another kind.
    renderer *drawer;
} display;

// Fails, and says what to use instead, if there is no screen.
bool display_open_window(display *opened, draw_path path, int width, int height, error *problem);
bool display_open_offscreen(display *opened, draw_path path, error *problem);
void display_close(display *old);

void display_set_title(const display *target, const scene *shown);
void display_set_vsync(const display *target, bool waits);

// Gives the window's size in pixels. Call it before each frame, and display_present() after.
void display_begin_frame(display *target, int *width, int *height);
void display_present(const display *target);

// How much larger the user wants things on a screen, where SDL counts a window in pixels all the
// same.
float display_magnification(int screen);

#endif
