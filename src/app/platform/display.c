#include "app/platform/display.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// ISO C has no cast from a pointer to data to one to a function.
static soot_gl_function find_gl_function(const char *name) {
    const union {
        void *address;
        soot_gl_function function;
    } found = {.address = SDL_GL_GetProcAddress(name)};
    return found.function;
}

static bool create_context(display *opened, int width, int height, Uint32 flags, error *problem) {
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_FLAGS, SDL_GL_CONTEXT_FORWARD_COMPATIBLE_FLAG);
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0);
    SDL_GL_SetAttribute(SDL_GL_RED_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_GREEN_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_BLUE_SIZE, 8);
    opened->window = SDL_CreateWindow("Sootlight", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                                      width, height, SDL_WINDOW_OPENGL | flags);
    opened->context = opened->window ? SDL_GL_CreateContext(opened->window) : NULL;
    if (!opened->context) {
        return fail(problem, SOOT_UNSUPPORTED,
                    "Sootlight needs OpenGL 3.3, which this system did not provide (%s). On Debian "
                    "or Ubuntu, "
                    "libgl1-mesa-dri and libegl1 supply it even with no GPU.",
                    SDL_GetError());
    }
    opened->drawer = renderer_create(find_gl_function, !(flags & SDL_WINDOW_HIDDEN), problem);
    return opened->drawer != NULL;
}

// With no screen, SDL quietly picks a driver that shows nothing.
static bool start_visible_video(void) {
#if defined(__linux__)
    if (!getenv("DISPLAY") && !getenv("WAYLAND_DISPLAY") && !getenv("SDL_VIDEODRIVER")) {
        return false;
    }
#endif
    if (SDL_InitSubSystem(SDL_INIT_VIDEO) != 0) {
        return false;
    }
    const char *driver = SDL_GetCurrentVideoDriver();
    return strcmp(driver, "offscreen") != 0 && strcmp(driver, "dummy") != 0;
}

bool display_open_window(display *opened, int width, int height, error *problem) {
    *opened = (display){0};
    SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    const bool ok = start_visible_video()
                        ? create_context(opened, width, height,
                                         SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI, problem)
                        : fail(problem, SOOT_UNSUPPORTED,
                               "There is no display to open a window on. These need none:\n"
                               "  sootlight render explosion --time 1.5 -o explosion.png\n"
                               "  sootlight bench");
    if (!ok) {
        display_close(opened);
    }
    return ok;
}

bool display_open_offscreen(display *opened, error *problem) {
    // SDL would turn Ctrl+C into an event, which nothing here reads.
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");

    // The offscreen driver needs EGL. Without that, a hidden window on the desktop will do.
    static const char *const drivers[] = {"offscreen", ""};
    error latest;
    fail(&latest, SOOT_UNSUPPORTED, "cannot start SDL's video");
    for (int i = 0; i < COUNT_OF(drivers); i++) {
        *opened = (display){0};
        SDL_SetHintWithPriority("SDL_VIDEODRIVER", drivers[i], SDL_HINT_OVERRIDE);
        if (SDL_VideoInit(drivers[i][0] ? drivers[i] : NULL) == 0 &&
            create_context(opened, 64, 64, SDL_WINDOW_HIDDEN, &latest)) {
            return true;
        }
        display_close(opened);
    }
    *problem = latest;
    return false;
}

void display_close(display *old) {
    renderer_destroy(old->drawer);
    if (old->context) {
        SDL_GL_DeleteContext(old->context);
    }
    if (old->window) {
        SDL_DestroyWindow(old->window);
    }
    SDL_VideoQuit();
    SDL_Quit();
    *old = (display){0};
}

void display_set_title(const display *target, const char *scene_name) {
    char title[2 * NAME_MAX_BYTES];
    snprintf(title, sizeof title, "Sootlight - %s", scene_name);
    SDL_SetWindowTitle(target->window, title);
}
