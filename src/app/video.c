#include "app/video.h"

#include "app/output.h"
#include "app/platform/child.h"
#include "base/maths.h"
#include "base/memory.h"
#include "scene/system.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#define HD_COLORS                                                                               \
    "-vf", "scale=out_color_matrix=bt709", "-colorspace", "bt709", "-color_primaries", "bt709", \
        "-color_trc", "iec61966-2-1"

// An ordered dither stays put from one frame to the next, which keeps a GIF small.
static const char gif_filter[] = "split[a][b];[a]palettegen[p];[b][p]paletteuse=dither=bayer:"
                                 "bayer_scale=4:diff_mode=rectangle";

typedef struct video_format {
    const char *extension;
    bool halves_color; // Where the size allows it.
    const char *arguments[24];
} video_format;

static const video_format formats[] = {
    {".mp4",
     true,
     {"-f", "mp4", "-crf", "17", "-preset", "veryfast", "-movflags", "+faststart", HD_COLORS}},
    {".webm",
     true,
     {"-f", "webm", "-c:v", "libvpx-vp9", "-crf", "24", "-b:v", "0", "-cpu-used", "4", HD_COLORS}},
    {".gif", false, {"-f", "gif", "-filter_complex", gif_filter}},
    {".webp", false, {"-f", "webp", "-quality", "80", "-loop", "0"}},
};

struct video {
    char name[FILE_PATH_MAX];
    output file;
    child encoder;
    int width, height;
    uint8_t pixels[];
};

static const video_format *find_format(const char *path) {
    for (int i = 0; i < COUNT_OF(formats); i++) {
        if (path_has_extension(path, formats[i].extension)) {
            return &formats[i];
        }
    }
    return NULL;
}

bool video_knows_extension(const char *path) {
    return find_format(path) != NULL;
}

// Returns an errno.
static int start_encoder(video *made, const video_format *format, double fps) {
    // With "file:" in front, no name is taken for an option or a protocol.
    char size[32], rate[32], destination[sizeof made->file.temporary + 8];
    snprintf(size, sizeof size, "%dx%d", made->width, made->height);
    snprintf(rate, sizeof rate, "%ld/1000", lround(1000 * fps));
    snprintf(destination, sizeof destination, "file:%s",
             made->file.temporary[0] ? made->file.temporary : made->name);

    const char *arguments[64] = {"ffmpeg", "-loglevel",  "error",    "-xerror", "-y",
                                 "-f",     "rawvideo",   "-pix_fmt", "rgb0",    "-video_size",
                                 size,     "-framerate", rate,       "-i",      "pipe:0"};
    int count = 0;
    while (arguments[count]) {
        count++;
    }
    for (const char *const *each = format->arguments; *each; each++) {
        arguments[count++] = *each;
    }
    if (format->halves_color) {
        arguments[count++] = "-pix_fmt";
        arguments[count++] = made->width % 2 || made->height % 2 ? "yuv444p" : "yuv420p";
    }
    arguments[count] = destination;
    return child_start(&made->encoder, arguments);
}

video *video_open(const char *path, int width, int height, double fps, error *problem) {
    const video_format *format = find_format(path);
    if (!format) {
        fail(problem, SOOT_BAD_ARGUMENT, "the name '%s' must end in " VIDEO_EXTENSIONS, path);
        return NULL;
    }
    video *made = calloc(1, sizeof *made + 4 * (size_t)width * (size_t)height);
    if (!made) {
        fail_plainly(problem, SOOT_NO_MEMORY);
        return NULL;
    }
    made->width = width;
    made->height = height;
    snprintf(made->name, sizeof made->name, "%s", path);
    if (!output_open(&made->file, made->name, problem)) {
        free(made);
        return NULL;
    }

    system_let_writes_fail();
    const int failure = start_encoder(made, format, fps);
    if (failure == ENOENT) {
        fail(problem, SOOT_NOT_FOUND,
             "Video needs ffmpeg, which is not on the PATH. Install it with one of:\n"
             "  sudo apt install ffmpeg\n  sudo dnf install ffmpeg\n  brew install ffmpeg\n"
             "Numbered pictures need nothing: sootlight render SCENE --to 2 -o frames/%%04d.png");
    } else if (failure) {
        fail(problem, SOOT_UNSUPPORTED, "cannot start ffmpeg: %s", strerror(failure));
    }
    if (failure) {
        video_abandon(made);
        return NULL;
    }
    return made;
}

// Some versions report a full disk and then exit with 0, so any complaint counts as a failure.
static bool wait_for_encoder(video *of, error *problem) {
    char text[400];
    const bool ok = child_finish(&of->encoder, text, sizeof text) && !text[0];
    text[strcspn(text, "\r\n")] = '\0';
    return ok || fail(problem, SOOT_UNSUPPORTED, "cannot write '%s': ffmpeg failed%s%s", of->name,
                      text[0] ? ": " : "", text);
}

static void copy_centred(video *to, const image *picture) {
    const int width = mini(to->width, picture->width), height = mini(to->height, picture->height);
    memset(to->pixels, 0, 4 * (size_t)to->width * (size_t)to->height);
    for (int y = 0; y < height; y++) {
        const size_t from_row = (size_t)y + (size_t)(picture->height - height) / 2;
        const size_t to_row = (size_t)y + (size_t)(to->height - height) / 2;
        memcpy(to->pixels + 4 * (to_row * to->width + (to->width - width) / 2),
               picture->pixels + 4 * (from_row * picture->width + (picture->width - width) / 2),
               4 * (size_t)width);
    }
}

bool video_write(video *to, const image *picture, error *problem) {
    copy_centred(to, picture);
    return child_write(&to->encoder, to->pixels, 4 * (size_t)to->width * (size_t)to->height) ||
           (wait_for_encoder(to, problem) &&
            fail(problem, SOOT_UNSUPPORTED, "cannot write '%s': ffmpeg stopped early", to->name));
}

bool video_finish(video *done, error *problem) {
    const bool ok = wait_for_encoder(done, problem) && output_finish(&done->file, problem);
    video_abandon(done);
    return ok;
}

void video_abandon(video *old) {
    if (!old) {
        return;
    }
    child_kill(&old->encoder);
    wait_for_encoder(old, &(error){0});

    output_abandon(&old->file);
    free(old);
}
