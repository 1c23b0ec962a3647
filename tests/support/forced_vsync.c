// Loaded with LD_PRELOAD, this stands for a driver that waits for the screen whatever it is told.
// The screen is slow, so that a busy machine still meets each tick.
#include <time.h>

enum {
    TICK_NANOSECONDS = 125000000
};

void SDL_GL_SwapWindow(void *window);

void SDL_GL_SwapWindow(void *window) {
    (void)window;

    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    nanosleep(&(struct timespec){0, TICK_NANOSECONDS - now.tv_nsec % TICK_NANOSECONDS}, NULL);
}
