#include "sim/inputs.h"

#include "param/number.h"
#include "param/words.h"

#include <stdio.h>

#define MAX_POWER 8

#define ROW_STRUCT input_params
static const param_row rows[] = {
    ROW(value, SOOT_NUMBER, "1", LIMITS(0, MAX_INPUT), SLIDER(0.25, 3), "",
        "At 1, what it drives is as written."),
    ROW_PLAIN(drives, SOOT_TEXT, "none",
              "What the value multiplies, as in flame.rate^2, *.speed, scale. A ^ gives its power, "
              "and * is every layer of particles. "
              "Scale and time_scale are the whole effect's."),
    ROW(range, SOOT_RANGE, "0.25..3", LIMITS(0, MAX_INPUT), SLIDER(0, 10), "",
        "The values that are useful, for a slider."),
    ROW_PLAIN(about, SOOT_TEXT, "none", "A few words on what it does, for an editor."),
};

const param_table input_table = {"input", true, sizeof(input_params), rows, COUNT_OF(rows), NULL};

// What one input does to one parameter, or to one of the effect's scales.
struct drive {
    int input, section; // Indices of sections; or, with no row, 0 for scale and 1 for time.
    const param_row *row;
    float power;
};

static bool add_drive(asset *target, drive added, error *problem) {
    drive *drives = memory_reserve(&target->doc.memory, target->drives, sizeof *drives,
                                   &target->drive_capacity, target->drive_count + 1);
    if (!drives) {
        return fail_plainly(problem, SOOT_NO_MEMORY);
    }
    target->drives = drives;
    drives[target->drive_count++] = added;
    return true;
}

static bool link_path(asset *target, const char *path, drive added, error *problem) {
    param_ref found;
    if (!document_find(&target->doc, path, &found, problem)) {
        return false;
    }
    if (found.row->type > SOOT_VECTOR || found.owner->table == &input_table) {
        return fail(
            problem, SOOT_BAD_TEXT,
            "an input cannot drive '%s', only a layer's or a force's number, range or vector",
            path);
    }
    added.section = (int)(found.owner - target->doc.sections);
    added.row = found.row;
    return add_drive(target, added, problem);
}

static bool link_target(asset *target, const char *path, drive added, error *problem) {
    added.section = words_find("scale|time_scale", path);
    if (added.section >= 0) {
        return add_drive(target, added, problem);
    }
    if (strncmp(path, "*.", 2) != 0) {
        return link_path(target, path, added, problem);
    }
    bool ok = true;
    for (int i = 0; ok && i < target->layer_count; i++) {
        char own[3 * NAME_MAX_BYTES];
        snprintf(own, sizeof own, "%s%.*s", target->layers[i].source->name, NAME_MAX_BYTES,
                 path + 1);
        ok = link_path(target, own, added, problem);
    }
    return ok;
}

static bool link_input(asset *target, int input, error *problem) {
    const char *rest = ((const input_params *)target->doc.sections[input].values)->drives;
    for (rest += strspn(rest, ", "); *rest; rest += strspn(rest, ", ")) {
        char path[3 * NAME_MAX_BYTES];
        const int length = (int)strcspn(rest, ", ^");
        snprintf(path, sizeof path, "%.*s", length, rest);
        rest += length + strspn(rest + length, " ");

        double exponent = 1;
        if (*rest == '^') {
            rest += 1 + strspn(rest + 1, " ");
            if (!number_read(&rest, &exponent) || fabs(exponent) > MAX_POWER) {
                return fail(problem, SOOT_BAD_TEXT, "the ^ after '%s' needs a power from -%d to %d",
                            path, MAX_POWER, MAX_POWER);
            }
        }
        if (!link_target(target, path, (drive){.input = input, .power = (float)exponent},
                         problem)) {
            return false;
        }
    }
    return true;
}

static bool link_inputs(asset *target, int *line, error *problem) {
    const document *doc = &target->doc;
    target->drive_count = 0;
    for (int i = 0; i < doc->count; i++) {
        if (doc->sections[i].table == &input_table && !link_input(target, i, problem)) {
            *line = section_line_of(&doc->sections[i], "drives");
            return false;
        }
    }
    return true;
}

static void multiply(const param_row *row, void *value, float factor) {
    const float low = (float)row->limits[0], high = (float)row->limits[1];
    if (row->type == SOOT_INTEGER) {
        int *whole = value;
        *whole = *whole == UNSET && row->words[0]
                     ? UNSET
                     : (int)clampf(floorf((float)*whole * factor + 0.5f), low, high);
        return;
    }
    float *numbers = value;
    for (size_t i = 0; i < value_size(row) / sizeof(float); i++) {
        numbers[i] =
            numbers[i] == UNSET && row->words[0] ? UNSET : clampf(numbers[i] * factor, low, high);
    }
}

static void copy_value(document *to, const document *from, int section_index,
                       const param_row *row) {
    memcpy(param_value((param_ref){&to->sections[section_index], row}),
           param_value((param_ref){&from->sections[section_index], row}), value_size(row));
}

// `own` has an instance's value for each section, or UNSET; null for the asset itself.
static void apply_drives(const asset *source, document *used, const float *own, float scales[2]) {
    const drive *const end = source->drives + source->drive_count;
    scales[0] = scales[1] = 1;
    for (const drive *each = source->drives; each < end; each++) {
        if (each->row) {
            copy_value(used, &source->doc, each->section, each->row);
        }
    }
    for (const drive *each = source->drives; each < end; each++) {
        const input_params *input = source->doc.sections[each->input].values;
        const float value = own && own[each->input] != UNSET ? own[each->input] : input->value;
        if (value == 1) {
            continue;
        }
        const float factor = each->power == 1 || (value == 0 && each->power > 0)
                                 ? value
                                 : minf(power(maxf(value, 1e-4f), each->power), 1e12f);
        if (each->row) {
            multiply(each->row, param_value((param_ref){&used->sections[each->section], each->row}),
                     factor);
        } else {
            scales[each->section] = minf(scales[each->section] * factor, 1e12f);
        }
    }
}

static bool changes_links(const param_ref *changed) {
    return !changed || (changed->owner->table == &input_table &&
                        changed->row->offset == offsetof(input_params, drives));
}

static void follow_change(document *used, const asset *source, const param_ref *changed) {
    if (changes_links(changed)) {
        document_copy_values(used, &source->doc);
    } else {
        copy_value(used, &source->doc, (int)(changed->owner - source->doc.sections), changed->row);
    }
}

bool inputs_refresh_asset(asset *target, const param_ref *changed, int *line, error *problem) {
    if (!target->has_inputs) {
        return true;
    }
    if (changes_links(changed) && !link_inputs(target, line, problem)) {
        return false;
    }
    follow_change(&target->driven, target, changed);
    apply_drives(target, &target->driven, NULL, target->scales);
    return true;
}

static bool derive_own_layers(instance *target, error *problem) {
    const asset *source = target->source;
    controls *own = target->controls;
    apply_drives(source, &own->values, own->inputs, own->scales);
    for (const layer *each = source->layers; each < source->layers + source->layer_count; each++) {
        layer *copy = &own->layers[each->index];
        *copy = *each;
        copy->params = own->values.sections[each->source - source->doc.sections].values;
        copy->parent = each->parent ? &own->layers[each->parent->index] : NULL;
    }
    return asset_derive_layers(source, own->layers, &(int){0}, problem);
}

bool inputs_refresh_instance(instance *target, const param_ref *changed, error *problem) {
    if (!target->is_tuned) {
        return true;
    }
    follow_change(&target->controls->values, target->source, changed);
    return derive_own_layers(target, problem);
}

int inputs_find(const asset *source, const char *name, error *problem) {
    const section *found = document_find_section(&source->doc, name);
    if (found && found->table == &input_table) {
        return (int)(found - source->doc.sections);
    }
    suggestion search = suggestion_for(name);
    for (int i = 0; i < source->doc.count; i++) {
        if (source->doc.sections[i].table == &input_table) {
            suggestion_consider(&search, source->doc.sections[i].name);
        }
    }
    suggestion_fail(&search, "input", problem);
    return -1;
}

// Its memory stays with the record, for the next play.
static bool begin_tuning(instance *target) {
    const asset *source = target->source;
    const allocator *memory = &source->doc.memory;
    controls *own = target->controls;
    own->layers = own->layers
                      ? own->layers
                      : memory_allocate(memory, sizeof(layer) * (size_t)source->layer_count);
    own->inputs = own->inputs ? own->inputs
                              : memory_allocate(memory, sizeof(float) * (size_t)source->doc.count);
    if (!own->layers || !own->inputs ||
        (own->values.count == 0 && !document_copy(&own->values, &source->doc))) {
        return false;
    }
    document_copy_values(&own->values, &source->doc);
    for (int i = 0; i < source->doc.count; i++) {
        own->inputs[i] = UNSET;
    }
    target->is_tuned = true;
    return true;
}

bool inputs_set(instance *target, int section_index, float value, error *problem) {
    if (!inputs_give_controls(target) || (!target->is_tuned && !begin_tuning(target))) {
        return fail_plainly(problem, SOOT_NO_MEMORY);
    }
    float *own = &target->controls->inputs[section_index];
    const float before = *own;
    *own = value;
    if (derive_own_layers(target, problem)) {
        return true;
    }
    *own = before;
    derive_own_layers(target, &(error){0});
    return false;
}

bool inputs_give_controls(instance *target) {
    if (!target->controls) {
        target->controls = memory_allocate(&target->source->doc.memory, sizeof(controls));
        if (target->controls) {
            target->controls->scale = target->scale;
            target->controls->time_scale = target->time_scale;
        }
    }
    return target->controls != NULL;
}

void inputs_free_controls(controls *old, const allocator *memory) {
    if (old) {
        document_free(&old->values);
        memory_release(memory, old->layers);
        memory_release(memory, old->inputs);
        memory_release(memory, old);
    }
}
