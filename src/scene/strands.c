// Each reader checks what the header promises against the file's size before it allocates.
#include "scene/strands.h"

#include "scene/files.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_FILE_BYTES = 256 << 20,
    YUKSEL_HEADER = 128,
    TFX3_HEADER = 296,
    TFX4_HEADER = 160,
};

// The arrays that a .hair file may hold.
enum {
    HAS_SEGMENTS = 1,
    HAS_POINTS = 2,
    HAS_THICKNESS = 4,
    HAS_TRANSPARENCY = 8,
    HAS_COLORS = 16
};

typedef struct hair_file {
    const char *name;
    const uint8_t *bytes;
    uint64_t size;
    error *problem;
} hair_file;

// Files are little-endian, and their numbers need not be aligned.
static uint32_t read_integer(const hair_file *file, uint64_t at, int bytes) {
    uint32_t value = 0;
    for (int i = 0; i < bytes; i++) {
        value |= (uint32_t)file->bytes[at + (uint64_t)i] << 8 * i;
    }
    return value;
}

static float read_float(const hair_file *file, uint64_t at) {
    const uint32_t bits = read_integer(file, at, 4);
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

static bool holds(const hair_file *file, uint64_t promised) {
    return promised <= file->size ||
           fail(file->problem, SOOT_BAD_TEXT,
                "'%s' is cut short: it has %" PRIu64 " bytes, and needs %" PRIu64, file->name,
                file->size, promised);
}

static bool read_points(const hair_file *file, uint64_t at, uint64_t stride, uint64_t points,
                        uint32_t strands, strand_set *out) {
    if (strands == 0 || points < strands) {
        return fail(file->problem, SOOT_BAD_TEXT, "'%s' has no strands, or some with no points",
                    file->name);
    }
    out->points = malloc(sizeof *out->points * (size_t)points);
    out->point_counts = malloc(sizeof *out->point_counts * strands);
    out->strand_count = strands;
    if (!out->points || !out->point_counts) {
        return fail_plainly(file->problem, SOOT_NO_MEMORY);
    }
    for (uint64_t i = 0; i < points; i++, at += stride) {
        out->points[i] =
            (soot_vec3){read_float(file, at), read_float(file, at + 4), read_float(file, at + 8)};
    }
    return true;
}

static bool read_yuksel(const hair_file *file, strand_set *out) {
    if (file->size >= 4 && memcmp(file->bytes, "HAIR", 4) != 0) {
        return fail(file->problem, SOOT_BAD_TEXT,
                    "'%s' does not start with HAIR, as a .hair file does", file->name);
    }
    if (!holds(file, YUKSEL_HEADER)) {
        return false;
    }
    const uint32_t strands = read_integer(file, 4, 4), flags = read_integer(file, 12, 4);
    const uint64_t points = read_integer(file, 8, 4);
    const uint64_t points_at = YUKSEL_HEADER + (flags & HAS_SEGMENTS ? 2 * (uint64_t)strands : 0);
    const uint64_t point_bytes = 12 + (flags & HAS_THICKNESS ? 4 : 0) +
                                 (flags & HAS_TRANSPARENCY ? 4 : 0) + (flags & HAS_COLORS ? 12 : 0);
    if (!(flags & HAS_POINTS)) {
        return fail(file->problem, SOOT_BAD_TEXT, "'%s' has no array of points", file->name);
    }
    if (!holds(file, points_at + points * point_bytes) ||
        !read_points(file, points_at, 12, points, strands, out)) {
        return false;
    }

    uint64_t total = 0;
    for (uint64_t i = 0; i < strands; i++) {
        const uint64_t segments = flags & HAS_SEGMENTS
                                      ? read_integer(file, YUKSEL_HEADER + 2 * i, 2)
                                      : read_integer(file, 16, 4);
        out->point_counts[i] = (uint32_t)(segments + 1);
        total += segments + 1;
    }
    return total == points ||
           fail(file->problem, SOOT_BAD_TEXT,
                "the strands of '%s' have %" PRIu64 " points, but its header says %" PRIu64,
                file->name, total, points);
}

static bool read_tressfx(const hair_file *file, strand_set *out) {
    if (!holds(file, TFX4_HEADER)) {
        return false;
    }
    const float version = read_float(file, 0);
    const bool is_old = version < 4;
    if (!(version >= 3 && version < 5)) {
        return fail(file->problem, SOOT_BAD_TEXT,
                    "'%s' is not a binary TressFX file of version 3 or 4", file->name);
    }
    const uint32_t strands = read_integer(file, 4, 4), each = read_integer(file, 8, 4);
    const uint64_t points = (uint64_t)strands * each, stride = is_old ? 12 : 16;
    const uint64_t points_at = read_integer(file, is_old ? 144 : 12, 4);
    if (points_at < (is_old ? TFX3_HEADER : TFX4_HEADER)) {
        return fail(file->problem, SOOT_BAD_TEXT, "'%s' has no array of points", file->name);
    }
    if (!holds(file, points) || !holds(file, points_at + points * stride) ||
        !read_points(file, points_at, stride, points, strands, out)) {
        return false;
    }
    for (uint32_t i = 0; i < strands; i++) {
        out->point_counts[i] = each;
    }

    // Version 4 gives each point an inverse mass, which is 0 if it is pinned.
    out->pinned_tips = is_old ? read_integer(file, 16, 4) != 0
                              : each > 2 && read_float(file, points_at + each * stride - 4) == 0;
    return true;
}

bool strands_decode(const char *name, const void *bytes, size_t size, strand_set *out,
                    error *problem) {
    const hair_file file = {name, bytes, size, problem};
    *out = (strand_set){0};
    const bool is_yuksel = path_has_extension(name, ".hair");
    if (!is_yuksel && !path_has_extension(name, ".tfx")) {
        return fail(problem, SOOT_BAD_TEXT, "'%s' is not a .hair or .tfx file", name);
    }
    if (!(is_yuksel ? read_yuksel : read_tressfx)(&file, out)) {
        strands_free(out);
        return false;
    }
    return true;
}

bool strands_load(const char *path, strand_set *loaded, error *problem) {
    file_data data;
    const bool ok = file_read(path, MAX_FILE_BYTES, &data, problem) &&
                    strands_decode(path, data.bytes, data.size, loaded, problem);
    file_free(&data);
    return ok;
}

void strands_free(strand_set *old) {
    free(old->points);
    free(old->point_counts);
    *old = (strand_set){0};
}
