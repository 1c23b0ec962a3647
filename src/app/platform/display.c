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

static void close_window(display *old) {
    if (old->context) {
        SDL_GL_DeleteContext(old->context);
    }
    if (old->window) {
        SDL_DestroyWindow(old->window);
    }
    SDL_FreeSurface(old->spare);
    *old = (display){0};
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
    return opened->context ||
           fail(problem, SOOT_UNSUPPORTED,
                "--draw gl needs OpenGL 3.3, which this system did not provide (%s). On Debian or "
                "Ubuntu, libgl1-mesa-dri and libegl1 supply it even with no GPU.",
                SDL_GetError());
}

// `auto` leaves a software renderer to the processor, which is faster.
static bool draw_with_context(display *opened, draw_path path, bool to_window, error *problem) {
    if (path == DRAW_GL || !context_is_software(find_gl_function)) {
        opened->drawer = renderer_create_on_gl(find_gl_function, to_window, problem);
    }
    return opened->drawer != NULL;
}

// It stays hidden until it is known who draws, so that no window comes and goes.
static bool open_gl_window(display *opened, draw_path path, int width, int height, Uint32 flags,
                           error *problem) {
    const bool ok = create_context(opened, width, height, flags | SDL_WINDOW_HIDDEN, problem) &&
                    draw_with_context(opened, path, true, problem);
    if (!ok) {
        close_window(opened);
    }
    return ok;
}

static bool open_plain_window(display *opened, int width, int height, Uint32 flags,
                              error *problem) {
    // X11 takes pixels as they are. SDL would send them through OpenGL, software or not.
    if (strcmp(SDL_GetCurrentVideoDriver(), "x11") == 0) {
        SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0");
    }
    opened->window = SDL_CreateWindow("Sootlight", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                                      width, height, flags);
    if (!opened->window || !SDL_GetWindowSurface(opened->window)) {
        return fail(problem, SOOT_UNSUPPORTED, "cannot open a window: %s", SDL_GetError());
    }
    opened->drawer = renderer_create_on_cpu(problem);
    return opened->drawer != NULL;
}

static bool may_have_desktop(void) {
#if defined(__linux__)
    return getenv("DISPLAY") || getenv("WAYLAND_DISPLAY") || getenv("SDL_VIDEODRIVER");
#else
    return true;
#endif
}

// With no screen, SDL quietly picks a driver that shows nothing.
static bool start_visible_video(void) {
    // Windows then does not blur the window. SDL's own scaling would give a plain one too few
    // pixels.
    SDL_SetHint("SDL_WINDOWS_DPI_AWARENESS", "permonitorv2");
    if (!may_have_desktop() || SDL_InitSubSystem(SDL_INIT_VIDEO) != 0) {
        return false;
    }
    const char *driver = SDL_GetCurrentVideoDriver();
    return strcmp(driver, "offscreen") != 0 && strcmp(driver, "dummy") != 0;
}

float display_magnification(int screen) {
    float dots_per_inch;
    return strcmp(SDL_GetCurrentVideoDriver(), "windows") == 0 &&
                   SDL_GetDisplayDPI(screen, NULL, &dots_per_inch, NULL) == 0
               ? dots_per_inch / 96
               : 1;
}

// As far as the screen has room.
static void magnify(int *width, int *height) {
    SDL_Rect room = {0};
    SDL_GetDisplayUsableBounds(0, &room);
    const float fits = 0.95f * minf((float)room.w / (float)*width, (float)room.h / (float)*height);
    const float scale = maxf(minf(display_magnification(0), fits), 1);
    *width = (int)((float)*width * scale);
    *height = (int)((float)*height * scale);
}

// While it is open, an export may close a display of its own, which must leave SDL running.
static bool has_window;

bool display_open_window(display *opened, draw_path path, int width, int height, error *problem) {
    *opened = (display){0};
    SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    const Uint32 flags = SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI;
    error reason; // It does not matter, if the processor can draw instead.
    const bool is_visible = start_visible_video();
    if (is_visible) {
        magnify(&width, &height);
    }
    const bool ok =
        is_visible
            ? (path != DRAW_CPU && open_gl_window(opened, path, width, height, flags,
                                                  path == DRAW_GL ? problem : &reason)) ||
                  (path != DRAW_GL && open_plain_window(opened, width, height, flags, problem))
            : fail(problem, SOOT_UNSUPPORTED,
                   "There is no display to open a window on. These need none:\n"
                   "  sootlight render explosion --time 1.5 -o explosion.png\n"
                   "  sootlight bench");
    if (ok) {
        has_window = true;
        SDL_ShowWindow(opened->window);
    } else {
        display_close(opened);
    }
    return ok;
}

static bool create_offscreen_context(display *opened, error *problem) {
    // SDL would turn Ctrl+C into an event, which nothing here reads.
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");

    // The offscreen driver needs EGL. Without that, a hidden window on the desktop will do.
    static const char *const drivers[] = {"offscreen", ""};
    fail(problem, SOOT_UNSUPPORTED, "cannot start SDL's video");
    for (int i = 0; i < (may_have_desktop() ? 2 : 1); i++) {
        SDL_SetHintWithPriority("SDL_VIDEODRIVER", drivers[i], SDL_HINT_OVERRIDE);
        if (SDL_VideoInit(drivers[i][0] ? drivers[i] : NULL) == 0 &&
            create_context(opened, 64, 64, SDL_WINDOW_HIDDEN, problem)) {
            return true;
        }
        display_close(opened);
    }
    return false;
}

bool display_open_offscreen(display *opened, draw_path path, error *problem) {
    *opened = (display){0};
    error reason;
    if (path != DRAW_CPU) {
        if (create_offscreen_context(opened, &reason) &&
            draw_with_context(opened, path, false, &reason)) {
            return true;
        }
        display_close(opened);
    }
    if (path == DRAW_GL) {
        *problem = reason;
        return false;
    }
    opened->drawer = renderer_create_on_cpu(problem);
    return opened->drawer != NULL;
}

void display_close(display *old) {
    // SDL wakes a waiting window by a second connection to X11. If the window has gone by the time
    // that the server reads one of those calls, closing the connection is a fatal error.
    const bool may_be_woken = old->window && SDL_GetWindowFlags(old->window) & SDL_WINDOW_SHOWN &&
                              strcmp(SDL_GetCurrentVideoDriver(), "x11") == 0;
    const bool is_last = old->window || !has_window;
    renderer_destroy(old->drawer);
    if (!is_last) {
        *old = (display){0};
        return;
    }
    close_window(old);
    has_window = false;
    if (!may_be_woken) {
        SDL_VideoQuit();
        SDL_Quit();
    }
}

void display_set_title(const display *target, const scene *shown) {
    char file[FILE_PATH_MAX], title[FILE_PATH_MAX + 2 * NAME_MAX_BYTES];
    path_absolute(shown->path, file);
    if (path_is_builtin(shown->path)) {
        snprintf(title, sizeof title, "Sootlight - %s", shown->name);
    } else {
        snprintf(title, sizeof title, "Sootlight - %s (%s)", shown->name, file);
    }
    if (target->window) {
        SDL_SetWindowTitle(target->window, title);
    }
}

void display_set_vsync(const display *target, bool waits) {
    if (target->context) {
        SDL_GL_SetSwapInterval(waits);
    }
}

// Null if the window has no pixels at the moment.
static SDL_Surface *surface_to_draw_on(display *target) {
    SDL_Surface *own = SDL_GetWindowSurface(target->window);
    if (!own || own->format->format == SDL_PIXELFORMAT_RGB888 ||
        own->format->format == SDL_PIXELFORMAT_ARGB8888) {
        return own;
    }
    if (!target->spare || target->spare->w != own->w || target->spare->h != own->h) {
        SDL_FreeSurface(target->spare);
        target->spare =
            SDL_CreateRGBSurfaceWithFormat(0, own->w, own->h, 32, SDL_PIXELFORMAT_RGB888);
    }
    return target->spare;
}

void display_begin_frame(display *target, int *width, int *height) {
    if (target->context) {
        SDL_GL_GetDrawableSize(target->window, width, height);
        return;
    }
    const SDL_Surface *found = surface_to_draw_on(target);
    *width = found ? found->w : 0;
    *height = found ? found->h : 0;
    renderer_lend_screen(target->drawer, found ? found->pixels : NULL, *width, *height,
                         found ? found->pitch / 4 : 0);
}

void display_present(const display *target) {
    if (target->context) {
        SDL_GL_SwapWindow(target->window);
        return;
    }
    if (target->spare) {
        SDL_BlitSurface(target->spare, NULL, SDL_GetWindowSurface(target->window), NULL);
    }
    SDL_UpdateWindowSurface(target->window);
}
