// Hands each event to the part of the window that it is for.
#include "app/window/input.h"

#include "system/files.h"

static void take_dropped(window *self, char *path) {
    error problem = {0};
    system_tidy_path(path);
    prompt_close(self, -1);
    if (!window_take_file(self, path, &problem)) {
        window_complain(self, &problem);
    }
}

static void handle_event(window *self, const SDL_Event *event) {
    self->clicked = (rect){0};
    switch (event->type) {
    case SDL_QUIT:
        self->quitting = true;
        break;
    case SDL_KEYDOWN:
        if (self->typing.style != PROMPT_NONE) {
            prompt_take_key(self, &event->key);
        } else if (!self->exporting.is_open || !export_take_key(self, &event->key)) {
            input_press_key(self, &event->key);
        }
        break;
    case SDL_TEXTINPUT:
        prompt_take_text(self, event->text.text);
        break;
    case SDL_DROPFILE:
        take_dropped(self, event->drop.file);
        SDL_free(event->drop.file);
        break;
    case SDL_DROPTEXT:
        SDL_free(event->drop.file);
        break;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
    case SDL_MOUSEMOTION:
    case SDL_MOUSEWHEEL:
        input_use_mouse(self, event);
        break;
    default:
        break;
    }
    self->needs_redraw =
        self->needs_redraw || event->type != SDL_MOUSEMOTION || event->motion.state;
    if (event->type == SDL_KEYDOWN || event->type == SDL_MOUSEBUTTONUP ||
        event->type == SDL_TEXTINPUT) {
        self->paint.spot_count = 0;
    }
}

// A click is aimed at what the latest frame showed, so after a key or a click it waits for the next
// frame.
static bool must_wait(const window *self) {
    SDL_Event next;
    return self->wants_screenshot ||
           (self->needs_redraw && self->paint.spot_count == 0 &&
            (self->shows_panel || self->typing.style != PROMPT_NONE) &&
            !(SDL_GetWindowFlags(self->screen.window) & SDL_WINDOW_MINIMIZED) &&
            SDL_PeepEvents(&next, 1, SDL_PEEKEVENT, SDL_FIRSTEVENT, SDL_LASTEVENT) == 1 &&
            (next.type == SDL_MOUSEBUTTONDOWN || next.type == SDL_MOUSEWHEEL));
}

// An input method would swallow the letter keys, so text input is on only for a prompt. It starts
// as soon as a key or a click that may open one arrives, or what is typed within that frame would
// have no text.
static int start_text_early(void *unused, SDL_Event *event) {
    (void)unused;
    const bool may_open = event->type == SDL_MOUSEBUTTONDOWN || event->type == SDL_MOUSEBUTTONUP ||
                          (event->type == SDL_KEYDOWN && input_may_open_prompt(&event->key.keysym));
    if (may_open && !SDL_IsTextInputActive()) {
        SDL_StartTextInput();
    }
    return 0;
}

void input_begin(void) {
    SDL_StopTextInput();
    SDL_AddEventWatch(start_text_early, NULL);
}

static void fit_text_input(const window *self) {
    const bool wanted = self->typing.style != PROMPT_NONE;
    if (wanted && !SDL_IsTextInputActive()) {
        SDL_StartTextInput();
    } else if (!wanted && SDL_IsTextInputActive() && !SDL_HasEvent(SDL_KEYDOWN) &&
               !SDL_HasEvents(SDL_MOUSEBUTTONDOWN, SDL_MOUSEBUTTONUP)) {
        SDL_StopTextInput();
    }
}

void input_handle(window *self, float elapsed) {
    SDL_Event event;
    while (!self->quitting && !must_wait(self) && SDL_PollEvent(&event)) {
        handle_event(self, &event);
    }

    fit_text_input(self);

    const Uint8 *held = SDL_GetKeyboardState(NULL);
    const v3 steps = {(float)(held[SDL_SCANCODE_D] - held[SDL_SCANCODE_A]),
                      (float)(held[SDL_SCANCODE_E] - held[SDL_SCANCODE_Q]),
                      (float)(held[SDL_SCANCODE_W] - held[SDL_SCANCODE_S])};

    // Ctrl may be let go a moment before the S of Ctrl+S.
    const bool is_shortcut = SDL_GetModState() & (KMOD_CTRL | KMOD_GUI);
    self->may_walk =
        v3_is_zero(steps) || (self->may_walk && !is_shortcut && self->typing.style == PROMPT_NONE);
    self->walking = self->may_walk && !v3_is_zero(steps);
    if (self->walking) {
        camera_walk(&self->camera, v3_scale(steps, elapsed));
    }
}
