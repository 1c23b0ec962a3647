#include "app/video.h"

#include "app/output.h"
#include "base/maths.h"
#include "base/memory.h"
#include "system/child.h"
#include "system/process.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

// Colour at half the size, which is all that most players take, needs even sides.
#define HD_COLORS                                                                                \
    "-vf", "pad=ceil(iw/2)*2:ceil(ih/2)*2,scale=out_color_matrix=bt709", "-colorspace", "bt709", \
        "-color_primaries", "bt709", "-color_trc", "iec61966-2-1"

// An ordered dither stays put from one frame to the next, which keeps a GIF small.
static const char gif_filter[] = "paletteuse=dither=bayer:bayer_scale=4:diff_mode=rectangle";

enum {
    MAX_CODECS = 3,
    TRIAL_SIDE = 64
};

typedef struct codec {
    const char *name;
    const char *arguments[8];
} codec;

typedef struct video_format {
    const char *extension;
    bool halves_color;
    bool has_palette;
    const char *arguments[16];
    codec codecs[MAX_CODECS]; // The best first. Browsers play them all.
} video_format;

#define VP9                                             \
    {                                                   \
        "libvpx-vp9", {                                 \
            "-crf", "24", "-b:v", "0", "-cpu-used", "4" \
        }                                               \
    }

static const video_format formats[] = {
    {.extension = ".mp4",
     .halves_color = true,
     .arguments = {"-f", "mp4", "-movflags", "+faststart", HD_COLORS},
     .codecs = {{"libx264", {"-crf", "17", "-preset", "veryfast"}},
                {"libopenh264", {"-rc_mode", "off", "-qmin", "14", "-qmax", "18"}},
                VP9}},
    {.extension = ".webm",
     .halves_color = true,
     .arguments = {"-f", "webm", HD_COLORS},
     .codecs = {VP9}},
    {.extension = ".gif",
     .has_palette = true,
     .arguments = {"-f", "nut"},
     .codecs = {{"ffvhuff", {0}}}},
    {.extension = ".webp",
     .arguments = {"-f", "webp", "-loop", "0"},
     .codecs = {{"libwebp_anim", {"-quality", "80"}}}},
};

struct video {
    char name[FILE_PATH_MAX];
    const video_format *format;
    output file;

    // A palette is known only after the last frame. Until then the frames wait on disk, since
    // ffmpeg would keep them all in memory.
    char scratch_names[2][FILE_PATH_MAX + 16];
    output frames, palette;

    child encoder;
    int width, height;
    uint8_t pixels[];
};

typedef struct command_line {
    const char *words[80];
    int count;
    char made[6][FILE_PATH_MAX + 48];
    int made_count;
} command_line;

static void add_words(command_line *to, const char *const *words) {
    while (*words) {
        to->words[to->count++] = *words++;
    }
}

#define ADD(to, ...) add_words(to, (const char *const[]){__VA_ARGS__, NULL})

// With "file:" in front, no name is taken for an option or a protocol.
static const char *file_word(command_line *of, const output *file) {
    char *word = of->made[of->made_count++];
    snprintf(word, sizeof of->made[0], "file:%s",
             file->temporary[0] ? file->temporary : file->name);
    return word;
}

static void start_line(command_line *line) {
    *line = (command_line){0};
    ADD(line, "ffmpeg", "-loglevel", "error", "-xerror", "-y");
}

static void add_piped_input(command_line *to, int width, int height, double fps) {
    char *size = to->made[to->made_count++], *rate = to->made[to->made_count++];
    snprintf(size, sizeof to->made[0], "%dx%d", width, height);
    snprintf(rate, sizeof to->made[0], "%ld/1000", lround(1000 * fps));
    ADD(to, "-f", "rawvideo", "-pix_fmt", "rgb0", "-video_size", size, "-framerate", rate, "-i",
        "pipe:0");
}

static void add_codec(command_line *to, const video *made, const codec *chosen) {
    ADD(to, "-c:v", chosen->name);
    add_words(to, chosen->arguments);
    if (made->format->halves_color) {
        ADD(to, "-pix_fmt", "yuv420p");
    }
}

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

static bool start_ffmpeg(child *started, const command_line *line, error *problem) {
    const int failure = child_start(started, line->words);
    if (failure == ENOENT) {
        return fail(
            problem, SOOT_NOT_FOUND,
            "Video needs ffmpeg, which is not on the PATH. Install it with one of:\n"
            "  sudo apt install ffmpeg\n  sudo dnf install ffmpeg\n  brew install ffmpeg\n  winget "
            "install ffmpeg\n"
            "Numbered pictures need nothing: sootlight render SCENE --to 2 -o frames/%%04d.png");
    }
    return !failure ||
           fail(problem, SOOT_UNSUPPORTED, "cannot start ffmpeg: %s", strerror(failure));
}

// Some versions report a full disk and then exit with 0, so any complaint counts as a failure.
static bool wait_for_encoder(video *of, error *problem) {
    char text[400];
    const bool ok = child_finish(&of->encoder, text, sizeof text) && !text[0];
    text[strcspn(text, "\r\n")] = '\0';
    return ok || fail(problem, SOOT_UNSUPPORTED, "cannot write '%s': ffmpeg failed%s%s", of->name,
                      text[0] ? ": " : "", text);
}

// Only a frame tells: ffmpeg may list a codec whose library is missing, or that refuses the
// colours.
static bool can_encode(video *made, const codec *tried, error *problem) {
    static const uint8_t black[4 * TRIAL_SIDE * TRIAL_SIDE];
    command_line line;
    start_line(&line);
    add_piped_input(&line, TRIAL_SIDE, TRIAL_SIDE, 30);
    add_codec(&line, made, tried);
    ADD(&line, "-f", "null", "-");
    if (!start_ffmpeg(&made->encoder, &line, problem)) {
        return false;
    }
    child_write(&made->encoder, black, sizeof black);
    return wait_for_encoder(made, problem);
}

static const codec *choose_codec(video *made, error *problem) {
    const codec *codecs = made->format->codecs;
    if (!codecs[1].name || can_encode(made, codecs, problem)) {
        return codecs;
    }
    if (problem->code == SOOT_NOT_FOUND) {
        return NULL;
    }
    for (const codec *each = codecs + 1; each < codecs + MAX_CODECS && each->name; each++) {
        if (can_encode(made, each, &(error){0})) {
            fprintf(stderr, "This ffmpeg lacks %s, so '%s' is made with %s.\n", codecs->name,
                    made->name, each->name);
            return each;
        }
    }
    const error first = *problem;
    fail(problem, SOOT_UNSUPPORTED,
         "%.600s\nAn MP4 that browsers play needs an ffmpeg with %s, %s or %s. A .gif needs none.",
         first.text, codecs[0].name, codecs[1].name, codecs[2].name);
    return NULL;
}

static bool open_scratch(video *made, error *problem) {
    snprintf(made->scratch_names[0], sizeof made->scratch_names[0], "%s.frames", made->name);
    snprintf(made->scratch_names[1], sizeof made->scratch_names[1], "%s.palette", made->name);
    return output_open(&made->frames, made->scratch_names[0], problem) &&
           output_open(&made->palette, made->scratch_names[1], problem);
}

static bool start_encoder(video *made, double fps, error *problem) {
    const video_format *format = made->format;
    const codec *chosen = choose_codec(made, problem);
    if (!chosen || (format->has_palette && !open_scratch(made, problem))) {
        return false;
    }
    command_line line;
    start_line(&line);
    add_piped_input(&line, made->width, made->height, fps);
    add_codec(&line, made, chosen);
    add_words(&line, format->arguments);
    ADD(&line, file_word(&line, format->has_palette ? &made->frames : &made->file));
    if (format->has_palette) {
        ADD(&line, "-vf", "palettegen", "-c:v", "png", "-f", "image2pipe",
            file_word(&line, &made->palette));
    }
    return start_ffmpeg(&made->encoder, &line, problem);
}

static bool apply_palette(video *made, error *problem) {
    command_line line;
    start_line(&line);
    ADD(&line, "-nostdin", "-f", "nut", "-i", file_word(&line, &made->frames));
    ADD(&line, "-f", "png_pipe", "-i", file_word(&line, &made->palette));
    ADD(&line, "-filter_complex", gif_filter, "-f", "gif", file_word(&line, &made->file));
    return start_ffmpeg(&made->encoder, &line, problem) && wait_for_encoder(made, problem);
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
    made->format = format;
    made->encoder = (child){.input = -1, .complaints = -1};
    made->width = width;
    made->height = height;
    snprintf(made->name, sizeof made->name, "%s", path);
    if (!output_open(&made->file, made->name, problem)) {
        free(made);
        return NULL;
    }

    system_let_writes_fail();
    if (!start_encoder(made, fps, problem)) {
        video_abandon(made);
        return NULL;
    }
    return made;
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
    const bool ok = wait_for_encoder(done, problem) &&
                    (!done->format->has_palette || apply_palette(done, problem)) &&
                    output_finish(&done->file, problem);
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
    output_abandon(&old->frames);
    output_abandon(&old->palette);
    free(old);
}
