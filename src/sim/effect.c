#include "sim/effect.h"

#include "param/words.h"
#include "sim/particles/emit.h"
#include "sim/particles/shelter.h"

static const param_table *const effect_tables[] = {&particle_table, &gas_table,   &hair_table,
                                                   &air_table,      &panel_table, NULL};

static bool gather_sections(effect *target, const char *file, error *problem) {
    const document *doc = &target->doc;
    for (int i = 0, layers = 0; i < doc->count; i++) {
        if (doc->sections[i].table->named && ++layers > MAX_LAYERS) {
            fail(problem, SOOT_OVER_LIMIT, "more than the limit of %d layers", MAX_LAYERS);
            return fail_at(problem, file, doc->sections[i].line);
        }
    }
    target->layers = memory_allocate(&doc->memory, sizeof(layer) * (size_t)doc->count);
    target->hairs = memory_allocate(&doc->memory, sizeof(hair) * (size_t)doc->count);
    target->gas.layers = memory_allocate(&doc->memory, sizeof(gas_layer) * (size_t)doc->count);
    if (!target->layers || !target->hairs || !target->gas.layers) {
        return fail_plainly(problem, SOOT_NO_MEMORY);
    }
    for (const section *source = doc->sections; source < doc->sections + doc->count; source++) {
        if (source->table == &air_table) {
            target->air_source = source;
        } else if (source->table == &hair_table) {
            target->hairs[target->hair_count++] =
                (hair){.source = source, .params = source->values, .motion = &target->motion};
        } else if (source->table == &gas_table) {
            target->gas.layers[target->gas.layer_count++] =
                (gas_layer){.source = source, .params = source->values};
        } else if (source->table == &particle_table) {
            target->gas.keeps_field = true;
            target->layers[target->layer_count++] =
                (layer){.source = source, .params = source->values, .owner = target};
        }
    }
    return true;
}

// An effect can be played in any world, so it has no say in one.
static bool take_entry(void *doc, const text_entry *entry, error *problem) {
    if (words_find("world|camera|stage|object|place|lamp|trigger|animate|probe", entry->kind) >=
        0) {
        return fail(problem, SOOT_BAD_TEXT,
                    "[%s] belongs in a .scene file, whose [place] names this effect", entry->kind);
    }
    return document_take_entry(doc, entry, problem);
}

effect *effect_create(const allocator *memory, const soot_effect_def *def, error *problem) {
    effect *created = memory_allocate(memory, sizeof *created);
    if (!created) {
        fail_plainly(problem, SOOT_NO_MEMORY);
        return NULL;
    }
    created->doc = (document){.memory = *memory, .tables = effect_tables};
    created->waits = def->waits;
    body_place(&created->motion, def->pose);
    if (!text_read(memory, def->name, def->text, def->length, take_entry, &created->doc, problem) ||
        !gather_sections(created, def->name, problem)) {
        effect_destroy(created);
        return NULL;
    }
    return created;
}

void effect_destroy(effect *target) {
    const allocator memory = target->doc.memory;
    for (int i = 0; i < target->layer_count; i++) {
        pool_destroy(&target->layers[i].particles, &memory);
    }
    for (int i = 0; i < target->hair_count; i++) {
        hair_destroy(&target->hairs[i], &memory);
    }
    gas_destroy(&target->gas, &memory);
    memory_release(&memory, target->hairs);
    memory_release(&memory, target->layers);
    memory_release(&memory, target->air);
    memory_release(&memory, target->shelter);
    document_free(&target->doc);
    memory_release(&memory, target);
}

static bool find_parent(effect *target, layer *child, error *problem) {
    const char *name = child->params->parent;
    suggestion search = suggestion_for(name);
    child->parent = NULL;
    if (name[0] && (child->params->trigger[0] || child->params->until[0])) {
        return fail(
            problem, SOOT_BAD_TEXT,
            "'%s' has a parent, so it can have no trigger or until; give them to the parent",
            child->source->name);
    }
    for (int i = 0; name[0] && i < target->layer_count; i++) {
        if (words_equal(target->layers[i].source->name, name)) {
            child->parent = &target->layers[i];
            return true;
        }
        suggestion_consider(&search, target->layers[i].source->name);
    }
    return !name[0] || suggestion_fail(&search, "parent layer", problem);
}

static bool measure_depth(layer *child, error *problem) {
    child->depth = 0;
    for (const layer *above = child->parent; above; above = above->parent) {
        if (above == child) {
            return fail(problem, SOOT_BAD_TEXT, "'%s' is its own ancestor, and would never end",
                        child->source->name);
        }
        if (++child->depth > MAX_NESTING) {
            return fail(problem, SOOT_OVER_LIMIT,
                        "the parents of '%s' form a cycle, or nest deeper than the limit of %d",
                        child->source->name, MAX_NESTING);
        }
    }
    return true;
}

bool effect_link_layers(effect *target, int *line, error *problem) {
    for (int pass = 0; pass < 2; pass++) {
        for (layer *child = target->layers; child < target->layers + target->layer_count; child++) {
            if (!(pass == 0 ? find_parent(target, child, problem)
                            : measure_depth(child, problem))) {
                *line = section_line_of(child->source, "parent");
                return false;
            }
        }
    }
    return true;
}

static bool check_population(const effect *target, int *line, error *problem) {
    double total = 0;
    for (const layer *from = target->layers; from < target->layers + target->layer_count; from++) {
        total += layer_population(from);
        if (total > MAX_PARTICLES) {
            *line = section_line_of(from->source, from->params->rate.high > 0 ? "rate" : "burst");
            return fail(problem, SOOT_OVER_LIMIT,
                        "'%s' brings the effect to %.0f live particles, past the limit of %d; "
                        "lower its rate, burst or life, or set max",
                        from->source->name, total, MAX_PARTICLES);
        }
    }
    return true;
}

// Only ever adds room and attributes, so a failure later on leaves nothing to undo.
static bool fit_pool(layer *target, const allocator *memory, float ambient) {
    pool *old = &target->particles;
    const uint32_t attributes = layer_attributes(target) | old->attributes;

    // Particles born under the old values keep their places on top of what the new ones need.
    const double population = layer_population(target);
    const int kept =
        target->params->max == UNSET && population != target->population ? old->count : 0;
    const int needed = mini((int)population + kept, MAX_PARTICLES);
    if (old->memory && needed <= old->capacity && attributes == old->attributes) {
        target->population = population;
        return true;
    }

    pool grown;
    if (!pool_create(&grown, memory, maxi(needed, old->capacity), attributes)) {
        return false;
    }
    const float initial[ATTRIBUTE_COUNT] = {[TEMPERATURE] = ambient,
                                            [PREVIOUS_TEMPERATURE] = ambient,
                                            [BURN_WARMTH] = 1,
                                            [EXPOSURE] = 1};
    pool_copy(&grown, old, initial);
    pool_destroy(old, memory);
    *old = grown;
    target->population = population;
    return true;
}

// An empty pool that is far too large is swapped for one that fits, if there is memory for that.
static void trim_pool(layer *target, const allocator *memory) {
    pool *old = &target->particles, trimmed;
    if (old->count == 0 && 2 * target->population < old->capacity &&
        pool_create(&trimmed, memory, (int)target->population, old->attributes)) {
        pool_destroy(old, memory);
        *old = trimmed;
    }
}

// After `life` is shortened, no particle may outlive the new value.
static void shorten_lives(layer *target) {
    const float longest = params_longest_life(target->params);
    float *life = target->particles.column[LIFE];
    for (int i = 0; i < target->particles.count; i++) {
        life[i] = minf(life[i], longest);
    }
}

// What the gas carries belongs to the old blast, so the whole effect starts over with the new one.
static bool fit_gas(effect *target, const step_context *latest, int *line, error *problem) {
    bool outdated;
    if (!gas_fit(&target->gas, &target->doc.memory, &outdated, line, problem)) {
        return false;
    }
    if (outdated && target->gas.running) {
        effect_restart(target, latest);
        if (target->waits) {
            effect_trigger(target, latest, "start");
        }
    }
    return true;
}

bool effect_fit(effect *target, const step_context *latest, int *line, error *problem) {
    const allocator *memory = &target->doc.memory;
    if (!effect_link_layers(target, line, problem) || !check_population(target, line, problem)) {
        return false;
    }
    for (layer *each = target->layers; each < target->layers + target->layer_count; each++) {
        if (each->params->shelter > 0 && !target->shelter) {
            target->shelter = memory_allocate(memory, shelter_scratch_bytes());
        }
        if ((each->params->shelter > 0 && !target->shelter) ||
            !fit_pool(each, memory, latest->temperature)) {
            *line = each->source->line;
            return fail_plainly(problem, SOOT_NO_MEMORY);
        }
    }
    for (hair *each = target->hairs; each < target->hairs + target->hair_count; each++) {
        if (!hair_fit(each, memory, problem)) {
            *line = each->source->line;
            return false;
        }
    }
    if (target->air_source && !air_fit(&target->air, memory, target->air_source->values, problem)) {
        *line = section_line_of(target->air_source, "cell");
        return false;
    }
    if (!fit_gas(target, latest, line, problem)) {
        return false;
    }
    for (int i = 0; i < target->layer_count; i++) {
        shorten_lives(&target->layers[i]);
        trim_pool(&target->layers[i], memory);
    }
    return true;
}

void effect_seed(effect *target, uint32_t world_seed) {
    target->key = random_bits(random_bits(0, world_seed), target->number);
    for (int i = 0; i < target->layer_count; i++) {
        layer_seed(&target->layers[i], target->key);
    }
    for (int i = 0; i < target->hair_count; i++) {
        target->hairs[i].key = target->key;
    }
}

void effect_restart(effect *target, const step_context *latest) {
    effect_seed(target, latest->seed);
    for (layer *each = target->layers; each < target->layers + target->layer_count; each++) {
        layer_restart(each);
        if (!each->parent && !each->params->trigger[0] && !target->waits) {
            emit_activate(each, latest);
        }
    }
    for (int i = 0; i < target->hair_count; i++) {
        hair_restart(&target->hairs[i]);
    }
    if (target->air) {
        air_restart(target->air);
    }
    gas_clear(&target->gas);
    if (!target->waits) {
        gas_start(&target->gas, latest, target->motion.pose.position);
    }
}

void effect_teleport(effect *target, soot_pose pose) {
    const transform before = target->motion.to;
    body_place(&target->motion, pose);
    gas_carry(&target->gas, v3_sub(pose.position, before.origin));
    for (int i = 0; i < target->hair_count; i++) {
        hair_carry(&target->hairs[i], &before, &target->motion.to);
    }
}

bool effect_trigger(effect *target, const step_context *latest, const char *name) {
    const bool stops_all = words_equal(name, "stop");
    bool found = stops_all || words_equal(name, "start");
    if (words_equal(name, "start")) {
        gas_start(&target->gas, latest, target->motion.pose.position);
    }
    target->gas.stopped = target->gas.stopped || stops_all;

    for (layer *each = target->layers; name[0] && each < target->layers + target->layer_count;
         each++) {
        const particle_params *params = each->params;
        if (each->parent) {
            continue;
        }
        if (stops_all || words_equal(params->until, name)) {
            each->activation_count = 0;
            found = true;
        }
        if (words_equal(params->trigger[0] ? params->trigger : "start", name)) {
            // A layer with no trigger has room for one schedule, so it starts over.
            each->activation_count = params->trigger[0] ? each->activation_count : 0;
            emit_activate(each, latest);
            found = true;
        }
    }
    return found;
}

uint64_t effect_hash(const effect *from, uint64_t hash) {
    hash = hash_memory(hash, &from->motion.pose, sizeof from->motion.pose);
    for (int i = 0; i < from->layer_count; i++) {
        hash = layer_hash(&from->layers[i], hash);
    }
    for (int i = 0; i < from->hair_count; i++) {
        hash = hair_hash(&from->hairs[i], hash);
    }
    hash = gas_hash(&from->gas, hash);
    return from->air ? air_hash(from->air, hash) : hash;
}
