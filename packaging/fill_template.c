// Usage: fill_template TEMPLATE OUTPUT
// Makes the manual page and the shell's completion from the tables that the program itself reads,
// so that neither can go stale. A line of the template that starts with @ names a part to write.
#include "app/command_list.h"
#include "scene/catalog.h"

#include <string.h>

// Nothing in the text is taken for a request or an escape, and hyphens stay as they are typed.
static void write_roff(FILE *out, const char *text) {
    fputs("\\&", out);
    for (; *text; text++) {
        if (*text == '\\') {
            fputs("\\e", out);
        } else if (*text == '-') {
            fputs("\\-", out);
        } else {
            fputc(*text, out);
        }
    }
}

static void write_item(FILE *out, const char *term, const char *value, const char *meaning) {
    fputs(".TP\n\\fB", out);
    write_roff(out, term);
    fputs("\\fR \\fI", out);
    write_roff(out, value ? value : "");
    fputs("\\fR\n", out);
    write_roff(out, meaning);
    fputc('\n', out);
}

static void write_title(FILE *out) {
    fprintf(out, ".TH SOOTLIGHT 1 \"\" \"Sootlight %s\"\n.ad l\n.nh\n", soot_version());
}

static void write_synopsis(FILE *out) {
    for (const command *const *each = all_commands; *each; each++) {
        fprintf(out, "\\fBsootlight %s\\fR ", (*each)->name);
        write_roff(out, (*each)->arguments);
        fputs("\n.br\n", out);
    }
}

static void write_commands(FILE *out) {
    for (const command *const *each = all_commands; *each; each++) {
        fprintf(out, ".SS %s\nTo ", (*each)->name);
        write_roff(out, (*each)->about);
        fputs(".\n", out);

        for (int i = 0; command_flag(*each, i); i++) {
            const flag *which = command_flag(*each, i);
            write_item(out, which->name, which->value, which->help);
        }
    }
}

static void write_scenes(FILE *out) {
    catalog scenes;
    catalog_load(&scenes);
    for (int i = 0; i < scenes.count; i++) {
        write_item(out, scenes.entries[i].name, NULL, scenes.entries[i].about);
    }
}

static void write_table(FILE *out) {
    for (const command *const *each = all_commands; *each; each++) {
        fprintf(out, "%s\n", (*each)->name);

        for (int i = 0; command_flag(*each, i); i++) {
            const flag *which = command_flag(*each, i);
            fprintf(out, "%s %s%s%s\n", (*each)->name, which->name, which->value ? " " : "",
                    which->value ? which->value : "");
        }
    }
}

static bool write_line(FILE *out, const char *line) {
    static const struct {
        const char *line;
        void (*write)(FILE *out);
    } parts[] = {
        {"@TITLE\n", write_title},       {"@SYNOPSIS\n", write_synopsis},
        {"@COMMANDS\n", write_commands}, {"@SCENES\n", write_scenes},
        {"@TABLE\n", write_table},
    };

    for (int i = 0; i < COUNT_OF(parts); i++) {
        if (strcmp(line, parts[i].line) == 0) {
            parts[i].write(out);
            return true;
        }
    }
    return line[0] != '@' && fputs(line, out) >= 0;
}

int main(int argc, char **argv) {
    if (argc != 3) {
        fputs("usage: fill_template TEMPLATE OUTPUT\n", stderr);
        return 2;
    }

    FILE *in = fopen(argv[1], "r");
    FILE *out = in ? fopen(argv[2], "w") : NULL;

    bool ok = out != NULL;
    char line[1024];
    while (ok && fgets(line, sizeof line, in)) {
        ok = write_line(out, line);
    }

    ok = (!out || fclose(out) == 0) && ok;
    if (in) {
        fclose(in);
    }
    if (!ok) {
        fprintf(stderr, "cannot make %s from %s\n", argv[2], argv[1]);
    }
    return ok ? 0 : 1;
}
