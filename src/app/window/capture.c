// Screenshots and clips, which go to the working folder.
#include "app/output.h"
#include "app/window/window.h"
#include "system/files.h"

static void find_free_name(const window *self, const char *extension, char *path, size_t capacity) {
    int number = 1;
    do {
        snprintf(path, capacity, "sootlight-%s-%03d.%s", window_scene(self)->name, number++,
                 extension);
    } while (system_has_file(path));
}

void capture_screenshot(window *self) {
    char path[2 * NAME_MAX_BYTES];
    find_free_name(self, "png", path, sizeof path);

    image pixels = {0};
    error problem;
    if (renderer_read(self->screen.drawer, &pixels, &problem) &&
        output_png(path, &pixels, &problem)) {
        window_report(self, "Saved %s", path);
    } else {
        window_complain(self, &problem);
    }
    image_free(&pixels);
}

static void give_up_clip(window *self, const error *problem) {
    fprintf(stderr, "%s\n", problem->text);
    window_complain(self, problem);
    video_abandon(self->clip);
    self->clip = NULL;
    self->records = false;
}

void capture_clip_frame(window *self) {
    image pixels = {0};
    error problem;
    bool ok = renderer_read(self->screen.drawer, &pixels, &problem);
    if (ok && !self->clip) {
        // More players can show a video whose sides are even.
        find_free_name(self, "mp4", self->clip_path, sizeof self->clip_path);
        self->clip = video_open(self->clip_path, maxi(pixels.width & ~1, 2),
                                maxi(pixels.height & ~1, 2), CLIP_FPS, &problem);
        ok = self->clip != NULL;
    }
    if (!ok || !video_write(self->clip, &pixels, &problem)) {
        give_up_clip(self, &problem);
    }
    image_free(&pixels);
}

void capture_toggle_clip(window *self, int unused) {
    (void)unused;
    self->records = !self->records;
    if (self->records) {
        window_say(self, "Recording while the scene runs. F9 ends the clip.");
        return;
    }

    video *done = self->clip;
    error problem;
    self->clip = NULL;
    if (!done) {
        window_say(self, "Nothing was recorded, since the scene did not run");
    } else if (video_finish(done, &problem)) {
        window_report(self, "Saved %s", self->clip_path);
    } else {
        give_up_clip(self, &problem);
    }
}
