// What an effect sets to no purpose.
#include "param/words.h"
#include "sim/particles/particle_warnings.h"
#include "sim/world.h"

static void warn_of_hair(const warning_sink *to, const section *source) {
    const hair_params *own = source->values;
    const idle_rule rules[] = {
        {!own->file[0], "scale|up", "without a file"},
        {own->file[0] != '\0', "style|length|parting|volume|locks|wave|wavelength",
         "for hair from a file"},
        {own->style == STYLE_BOB, "parting", "in a bob"},
        {own->wave == 0, "wavelength", "without a wave"},
    };
    warn_of_idle_keys(to, source, rules, COUNT_OF(rules));
}

// The first layer that is not at the default sets such a key for all.
static void warn_of_shared_key(const warning_sink *to, const document *doc, const param_row *row) {
    const section *deciding = NULL;
    char used[SOOT_VALUE_MAX], own[SOOT_VALUE_MAX];
    for (int pass = 0; pass < 2; pass++) {
        for (const section *each = doc->sections; each < doc->sections + doc->count; each++) {
            if (each->table != &gas_table) {
                continue;
            }
            value_format(row, param_value((param_ref){each, row}), own);
            const bool is_default = strcmp(own, row->default_value) == 0;
            const bool is_written = !is_default || each->lines[row - gas_table.rows] > 0;
            if (pass == 0 && !deciding && !is_default) {
                deciding = each;
                memcpy(used, own, sizeof used);
            } else if (pass == 1 && deciding && is_written && strcmp(own, used) != 0) {
                warn(to, each, row->key,
                     "%s.%s does nothing: all gas layers share the %.40s of '%s'", each->name,
                     row->key, used, deciding->name);
            }
        }
    }
}

static void warn_of_document(const warning_sink *to, const document *doc) {
    bool has_particles = false;
    for (const section *each = doc->sections; each < doc->sections + doc->count; each++) {
        if (each->table == &particle_table) {
            particles_warn(to, doc, each);
            has_particles = true;
        } else if (each->table == &hair_table) {
            warn_of_hair(to, each);
        } else if (each->table == &force_table) {
            force_warn(to, each, &((const force_params *)each->values)->force);
        }
    }
    for (const section *each = doc->sections; each < doc->sections + doc->count; each++) {
        if (each->table == &input_table && !((const input_params *)each->values)->drives[0]) {
            warn(to, each, NULL, "'%s' drives nothing", each->name);
        }
    }
    const section *air = document_find_section(doc, "air");
    if (air && air->table == &air_table && !has_particles) {
        warn(to, air, NULL, "[air] does nothing without particles to carry");
    }
    for (const param_row *row = gas_table.rows; row < gas_table.rows + gas_table.row_count; row++) {
        if (words_find(GAS_SHARED_KEYS, row->key) >= 0) {
            warn_of_shared_key(to, doc, row);
        }
    }
}

static soot_result warn_of_effect(const soot_world *world, soot_id effect_id, warning_sink to) {
    if (!world || !to.visit) {
        return SOOT_BAD_ARGUMENT;
    }
    const asset *from = world_asset_of(world, effect_id);
    if (!from) {
        return SOOT_STALE_ID;
    }
    warn_of_document(&to, &from->doc);
    return SOOT_OK;
}

soot_result soot_each_warning(const soot_world *world, soot_id effect_id,
                              void (*visit)(void *host, const soot_warning *warning), void *host) {
    return warn_of_effect(world, effect_id, (warning_sink){visit, host, false});
}

static void pass_on_keys(void *context, const soot_warning *warning) {
    const warning_sink *to = context;
    if (warning->key) {
        to->visit(to->host, warning);
    }
}

soot_result soot_each_idle_key(const soot_world *world, soot_id effect_id,
                               void (*visit)(void *host, const soot_warning *warning), void *host) {
    warning_sink own = {visit, host, true};
    return warn_of_effect(world, effect_id,
                          (warning_sink){visit ? pass_on_keys : NULL, &own, true});
}
