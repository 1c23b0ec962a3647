#include "render/gl/material_text.h"

#include "base/memory.h"
#include "render/materials.h"

#include <stdarg.h>
#include <stdio.h>

typedef struct field {
    const char *name;
    int offset, bytes;
} field;

#define DESCRIBE(type, name) {#name, offsetof(material_texels, name), sizeof(type)},
#define DESCRIBE_NUMBER(name) DESCRIBE(float, name)

static const field fields[] = {SOOT_MATERIAL_NUMBERS(DESCRIBE_NUMBER) MATERIAL_FIELDS(DESCRIBE)};

static const char *const type_of_floats[] = {
    [1] = "float", [3] = "vec3", [4] = "vec4", [8] = "mat2x4", [12] = "mat3x4"};

__attribute__((format(printf, 2, 3))) static void append(char *text, const char *format, ...) {
    const size_t used = strlen(text);
    va_list values;
    va_start(values, format);
    vsnprintf(text + used, MATERIAL_TEXT_BYTES - used, format, values);
    va_end(values);
}

// It fetches every texel, and the compiler drops those that a shader does not use.
embedded_file material_text_write(char text[MATERIAL_TEXT_BYTES]) {
    const field *const end = fields + COUNT_OF(fields);
    text[0] = '\0';
    append(text, "struct Material {\n");
    for (const field *each = fields; each < end; each++) {
        append(text, "%s %s;\n", type_of_floats[each->bytes / 4], each->name);
    }

    append(text, "};\nMaterial material_at(uint index) {\nMaterial made;\n");
    for (int i = 0; i < MATERIAL_TEXELS; i++) {
        append(text, "vec4 t%d = material_texel(int(index) * %d + %d);\n", i, MATERIAL_TEXELS, i);
    }
    for (const field *each = fields; each < end; each++) {
        append(text, "made.%s = %s", each->name, type_of_floats[each->bytes / 4]);
        const int first = each->offset / 4;
        for (int i = first; i < first + each->bytes / 4; i++) {
            append(text, "%ct%d.%c", i == first ? '(' : ',', i / 4, "xyzw"[i % 4]);
        }
        append(text, ");\n");
    }
    append(text, "return made;\n}\n");
    return (embedded_file){"render/material_fields.glsl", text, strlen(text)};
}
