// Usage: embed_files OUTPUT.c SYMBOL ROOT FILE... [--names-only FILE...]
// Writes an array of embedded_file, in which each file goes by its path from ROOT.
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

// As a string and not a list of numbers, which compiles ten times as fast.
static bool write_file(FILE *out, const char *path, const char *name) {
    FILE *in = fopen(path, "rb");
    if (!in) {
        perror(path);
        return false;
    }
    fprintf(out, "    {\"%s\",\n\"", name);
    size_t size = 0;
    for (int byte = fgetc(in); byte != EOF; byte = fgetc(in)) {
        const char escape[] = {'\\', (char)('0' + (byte >> 6)), (char)('0' + (byte >> 3 & 7)),
                               (char)('0' + (byte & 7))};
        fwrite(escape, 1, sizeof escape, out);
        if (++size % 256 == 0) {
            fputs("\"\n\"", out);
        }
    }
    fprintf(out, "\", %zu},\n", size);
    fclose(in);
    return true;
}

int main(int argc, char **argv) {
    if (argc < 4) {
        fputs("usage: embed_files OUTPUT.c SYMBOL ROOT FILE...\n", stderr);
        return 2;
    }
    FILE *out = fopen(argv[1], "w");
    if (!out) {
        perror(argv[1]);
        return 1;
    }
    fprintf(out,
            "#pragma GCC diagnostic ignored \"-Woverlength-strings\"\n#include "
            "\"base/embedded.h\"\nembedded_file %s[] = {\n",
            argv[2]);
    bool ok = true, has_bytes = true;
    for (int i = 4; ok && i < argc; i++) {
        if (strcmp(argv[i], "--names-only") == 0) {
            has_bytes = false;
        } else if (has_bytes) {
            ok = write_file(out, argv[i], argv[i] + strlen(argv[3]) + 1);
        } else {
            fprintf(out, "    {\"%s\", NULL, 0},\n", argv[i] + strlen(argv[3]) + 1);
        }
    }
    fputs("    {NULL, NULL, 0}};\n", out);
    return fclose(out) == 0 && ok ? 0 : 1;
}
