#include "app/output.h"

#include "base/memory.h"

#include <errno.h>
#include <limits.h>
#include <stb_image_write.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static bool refuse(const char *path, int reason, error *problem) {
    return fail(problem, SOOT_NOT_FOUND, "cannot write '%s': %s", path, strerror(reason));
}

// Devices, pipes and streams that are already open, such as /dev/stdout, cannot be replaced.
static bool is_special(const char *path) {
    static const char *const open_streams[] = {"/dev/std", "/dev/fd/", "/proc/self/fd/"};
    for (int i = 0; i < COUNT_OF(open_streams); i++) {
        if (strncmp(path, open_streams[i], strlen(open_streams[i])) == 0) {
            return true;
        }
    }
    struct stat status;
    return stat(path, &status) == 0 && !S_ISREG(status.st_mode) && !S_ISDIR(status.st_mode);
}

bool output_open(output *opened, const char *path, error *problem) {
    *opened = (output){.name = path};
    if (is_special(path)) {
        opened->stream = fopen(path, "ab");
        return opened->stream || refuse(path, errno, problem);
    }
    struct stat status;
    const bool exists = stat(path, &status) == 0;
    if (exists && (S_ISDIR(status.st_mode) || access(path, W_OK) != 0)) {
        return refuse(path, S_ISDIR(status.st_mode) ? EISDIR : errno, problem);
    }

    // A link is followed, so that the file that it names is the one replaced.
    char *real = realpath(path, NULL);
    snprintf(opened->path, sizeof opened->path, "%s", real ? real : path);
    free(real);
    snprintf(opened->temporary, sizeof opened->temporary, "%s.%ld.part", opened->path,
             (long)getpid());
    opened->stream = fopen(opened->temporary, "wbx");
    if (opened->stream && exists) {
        fchmod(fileno(opened->stream), status.st_mode & 0777);
    }
    return opened->stream || refuse(path, errno, problem);
}

bool output_finish(output *done, error *problem) {
    bool ok = !ferror(done->stream);
    ok = fclose(done->stream) == 0 && ok;
    done->stream = NULL;
    if (ok && (!done->temporary[0] || rename(done->temporary, done->path) == 0)) {
        return true;
    }
    const int reason = errno;
    remove(done->temporary);
    return refuse(done->name, reason, problem);
}

void output_abandon(output *old) {
    if (old->stream) {
        fclose(old->stream);
        remove(old->temporary);
        old->stream = NULL;
    }
}

bool output_check(const char *path, error *problem) {
    // Opening a pipe twice would end it for its reader.
    output trial = {0};
    const bool ok = !path || is_special(path) || output_open(&trial, path, problem);
    output_abandon(&trial);
    return ok;
}

static void write_bytes(void *stream, void *bytes, int count) {
    fwrite(bytes, 1, (size_t)count, stream);
}

bool output_png(const char *path, const image *picture, error *problem) {
    const size_t pixels = (size_t)picture->width * (size_t)picture->height;
    const size_t channels = picture->opaque ? 3 : 4;
    uint8_t *packed = malloc(pixels * channels);
    if (!packed) {
        return fail_plainly(problem, SOOT_NO_MEMORY);
    }
    output file;
    if (!output_open(&file, path, problem)) {
        free(packed);
        return false;
    }
    for (size_t i = 0; i < pixels; i++) {
        memcpy(packed + i * channels, picture->pixels + 4 * i, channels);
    }
    const bool encoded = stbi_write_png_to_func(write_bytes, file.stream, picture->width,
                                                picture->height, (int)channels, packed, 0);
    free(packed);
    if (!encoded) {
        output_abandon(&file);
        return fail_plainly(problem, SOOT_NO_MEMORY);
    }
    return output_finish(&file, problem);
}

void output_csv_text(FILE *stream, const char *text) {
    const bool formula = strspn(text, "=+-@\t\r") > 0;
    const char *quote = strpbrk(text, ",\"\r\n") ? "\"" : "";
    fprintf(stream, "%s%s", quote, formula ? "'" : "");
    for (; *text; text++) {
        if (*text == '"') {
            fputc('"', stream);
        }
        fputc(*text, stream);
    }
    fputs(quote, stream);
}
