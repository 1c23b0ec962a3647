#include "param/idle.h"

#include "param/words.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void warn(const warning_sink *to, const section *about, const char *key, const char *format, ...) {
    char text[512];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    to->visit(to->host, &(soot_warning){.section = about->name,
                                        .line = key ? section_line_of(about, key) : about->line,
                                        .text = text,
                                        .key = key});
}

static bool is_default(param_ref param) {
    char value[SOOT_VALUE_MAX];
    value_format(param.row, param_value(param), value);
    return strcmp(value, param.row->default_value) == 0;
}

void warn_of_idle_keys(const warning_sink *to, const section *about, const idle_rule *rules,
                       int count) {
    const param_table *table = about->table;
    for (const param_row *row = table->rows; row < table->rows + table->row_count; row++) {
        const idle_rule *rule = rules;
        while (rule < rules + count && !(rule->holds && words_find(rule->keys, row->key) >= 0)) {
            rule++;
        }
        if (rule < rules + count && (to->wants_defaults || !is_default((param_ref){about, row}))) {
            warn(to, about, row->key, "%s.%s does nothing %s", about->name, row->key, rule->reason);
        }
    }
}
