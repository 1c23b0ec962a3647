#include "app/output.h"

#include "base/memory.h"
#include "param/number.h"
#include "system/files.h"
#include "system/process.h"

#include <errno.h>
#include <limits.h>
#include <stb_image_write.h>
#include <stdlib.h>
#include <string.h>

static bool refuse(const char *path, int reason, error *problem) {
    return fail(problem, SOOT_NOT_FOUND, "cannot write '%s': %s", path, strerror(reason));
}

bool output_is_stream(const char *path) {
    static const char *const open_streams[] = {"/dev/std", "/dev/fd/", "/proc/self/fd/"};
    for (int i = 0; i < COUNT_OF(open_streams); i++) {
        if (strncmp(path, open_streams[i], strlen(open_streams[i])) == 0) {
            return true;
        }
    }
    file_facts facts;
    return system_examine(path, &facts) && !facts.is_plain && !facts.is_folder;
}

bool output_open(output *opened, const char *path, error *problem) {
    *opened = (output){.name = path};
    if (output_is_stream(path)) {
        opened->stream = system_open_stream(path);
        return opened->stream || refuse(path, errno, problem);
    }
    file_facts facts;
    const bool exists = system_examine(path, &facts);
    if (exists && (facts.is_folder || !system_may_write(path))) {
        return refuse(path, facts.is_folder ? EISDIR : errno, problem);
    }

    // A link is followed, so that the file that it names is the one replaced.
    char *real = system_real_path(path);
    snprintf(opened->path, sizeof opened->path, "%s", real ? real : path);
    free(real);
    snprintf(opened->temporary, sizeof opened->temporary, "%s.%ld.part", opened->path,
             system_process_number());
    opened->stream = system_create_file(opened->temporary, exists ? &facts : NULL);
    return opened->stream || refuse(path, errno, problem);
}

bool output_flush(output *file, error *problem) {
    return (fflush(file->stream) == 0 && !ferror(file->stream)) ||
           refuse(file->name, errno, problem);
}

bool output_finish(output *done, error *problem) {
    bool ok = !ferror(done->stream);
    ok = fclose(done->stream) == 0 && ok;
    done->stream = NULL;
    if (ok && (!done->temporary[0] || system_replace_file(done->temporary, done->path))) {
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

typedef struct png_writer {
    FILE *stream;
    const image *picture;
} png_writer;

static void write_number(FILE *stream, uint32_t number) {
    for (int shift = 24; shift >= 0; shift -= 8) {
        fputc((int)(number >> shift & 255U), stream);
    }
}

static void write_baked_mark(FILE *stream, baked_mark mark) {
    char white[NUMBER_TEXT_MAX], chunk[96];
    number_format(mark.white, white);
    const int length = snprintf(chunk, sizeof chunk, "tEXt" IMAGE_BAKED_KEYWORD "%c%s %s", '\0',
                                sheet_blend_name(mark.blend), white);

    uint32_t checksum = ~0U; // CRC-32
    for (int i = 0; i < length; i++) {
        checksum ^= (uint8_t)chunk[i];
        for (int bit = 0; bit < 8; bit++) {
            checksum = checksum >> 1 ^ (checksum & 1 ? 0xedb88320U : 0);
        }
    }
    write_number(stream, (uint32_t)length - 4);
    fwrite(chunk, 1, (size_t)length, stream);
    write_number(stream, ~checksum);
}

// stb hands over the whole file at once. The mark goes after its signature and its first chunk.
static void write_png_bytes(void *context, void *bytes, int count) {
    const size_t header = 33;
    const png_writer *writer = context;
    fwrite(bytes, 1, header, writer->stream);
    if (image_is_premultiplied(writer->picture)) {
        write_baked_mark(writer->stream, writer->picture->baked);
    }
    fwrite((char *)bytes + header, 1, (size_t)count - header, writer->stream);
}

bool output_add_png(output *file, const image *picture, error *problem) {
    const size_t pixels = (size_t)picture->width * (size_t)picture->height;
    const size_t channels = picture->opaque ? 3 : 4;
    uint8_t *packed = malloc(pixels * channels);
    for (size_t i = 0; packed && i < pixels; i++) {
        memcpy(packed + i * channels, picture->pixels + 4 * i, channels);
    }

    png_writer writer = {file->stream, picture};
    const bool encoded =
        packed && stbi_write_png_to_func(write_png_bytes, &writer, picture->width, picture->height,
                                         (int)channels, packed, 0);
    const bool ok = encoded ? output_flush(file, problem) : fail_plainly(problem, SOOT_NO_MEMORY);
    free(packed);
    return ok;
}

bool output_png(const char *path, const image *picture, error *problem) {
    output file;
    const bool ok = output_open(&file, path, problem) && output_add_png(&file, picture, problem) &&
                    output_finish(&file, problem);
    output_abandon(&file);
    return ok;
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
