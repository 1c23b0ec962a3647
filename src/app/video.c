#include "app/video.h"

#include "app/output.h"
#include "base/maths.h"
#include "base/memory.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ; // NOLINT(readability-redundant-declaration): only some systems declare it.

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
    pid_t encoder;          // 0 once it has ended.
    int frames, complaints; // Our ends of its standard input and its standard error.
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

// It gets a process group of its own, so that Ctrl+C reaches only us. Returns an errno.
static int spawn(pid_t *child, const char **arguments, int input, int errors) {
    posix_spawn_file_actions_t streams;
    posix_spawn_file_actions_init(&streams);
    posix_spawn_file_actions_adddup2(&streams, input, STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&streams, errors, STDERR_FILENO);

    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);

    const int failure =
        posix_spawnp(child, arguments[0], &streams, &attributes, (char *const *)arguments, environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&streams);
    return failure;
}

static int start_encoder(video *made, const video_format *format, double fps, int input,
                         int errors) {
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
    return spawn(&made->encoder, arguments, input, errors);
}

// Returns an errno.
static int connect_encoder(video *made, const video_format *format, double fps) {
    int frames[2] = {-1, -1}, complaints[2] = {-1, -1};
    int failure = pipe(frames) == 0 && pipe(complaints) == 0 ? 0 : errno;
    made->frames = frames[1];
    made->complaints = complaints[0];
    if (!failure) {
        for (int end = 0; end < 2; end++) {
            fcntl(frames[end], F_SETFD, FD_CLOEXEC);
            fcntl(complaints[end], F_SETFD, FD_CLOEXEC);
            fcntl(complaints[end], F_SETFL, O_NONBLOCK); // They are read only at the end.
        }
        failure = start_encoder(made, format, fps, frames[0], complaints[1]);
    }
    close(frames[0]);
    close(complaints[1]);
    made->encoder = failure ? 0 : made->encoder;
    return failure;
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

    // If ffmpeg stops early, a write must fail and not end the program.
    signal(SIGPIPE, SIG_IGN);
    const int failure = connect_encoder(made, format, fps);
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
    close(of->frames);
    of->frames = -1;
    int status = 0;
    while (of->encoder && waitpid(of->encoder, &status, 0) < 0 && errno == EINTR) {
    }
    of->encoder = 0;

    char text[400] = "";
    const bool complained = read(of->complaints, text, sizeof text - 1) > 0;
    text[strcspn(text, "\n")] = '\0';
    return (status == 0 && !complained) ||
           fail(problem, SOOT_UNSUPPORTED, "cannot write '%s': ffmpeg failed%s%s", of->name,
                complained ? ": " : "", text);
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
    const size_t size = 4 * (size_t)to->width * (size_t)to->height;
    for (size_t sent = 0; sent < size;) {
        const ssize_t count = write(to->frames, to->pixels + sent, size - sent);
        if (count < 0 && errno != EINTR) {
            return wait_for_encoder(to, problem) &&
                   fail(problem, SOOT_UNSUPPORTED, "cannot write '%s': ffmpeg stopped early",
                        to->name);
        }
        sent += count > 0 ? (size_t)count : 0;
    }
    return true;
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
    if (old->encoder) {
        kill(old->encoder, SIGKILL);
    }
    wait_for_encoder(old, &(error){0});
    close(old->complaints);
    output_abandon(&old->file);
    free(old);
}
