#include "sim/asset.h"

#include "param/words.h"
#include "sim/inputs.h"
#include "sim/particles/forms.h"

static const param_table *const effect_tables[] = {&particle_table, &gas_table,   &hair_table,
                                                   &air_table,      &force_table, &input_table,
                                                   &panel_table,    NULL};

static bool count_sections(asset *target, int *layers, const char *file, error *problem) {
    const document *doc = &target->doc;
    media_plan *plan = &target->media;
    plan->air = -1;
    for (int i = 0; i < doc->count; i++) {
        const param_table *kind = doc->sections[i].table;
        *layers += kind == &particle_table;
        plan->hair_count += kind == &hair_table;
        plan->gas_count += kind == &gas_table;
        plan->air = kind == &air_table ? i : plan->air;
        target->has_inputs = target->has_inputs || kind == &input_table;
        if (*layers + plan->hair_count + plan->gas_count > MAX_LAYERS) {
            fail(problem, SOOT_OVER_LIMIT, "more than the limit of %d layers", MAX_LAYERS);
            return fail_at(problem, file, doc->sections[i].line);
        }
        if (kind == &force_table && target->force_count == SOOT_MAX_FORCES) {
            fail(problem, SOOT_OVER_LIMIT, "more than the limit of %d forces", SOOT_MAX_FORCES);
            return fail_at(problem, file, doc->sections[i].line);
        }
        if (kind == &force_table) {
            target->forces[target->force_count++] = i;
        }
    }
    return true;
}

// The layers, their pools and their surfaces are one block.
static layer *lay_out_layers(int count, arena *from) {
    layer *layers = ARENA_ARRAY(from, layer, count);
    pool *pools = ARENA_ARRAY(from, pool, count);
    birth_surface *skins = ARENA_ARRAY(from, birth_surface, count);
    for (int i = 0; layers && i < count; i++) {
        layers[i] = (layer){.index = i, .particles = &pools[i], .skin = &skins[i]};
    }
    return layers;
}

static bool gather_sections(asset *target, const char *file, error *problem) {
    const document *doc = &target->doc;
    media_plan *plan = &target->media;
    int layers = 0;
    if (!count_sections(target, &layers, file, problem)) {
        return false;
    }
    arena needed = {0};
    lay_out_layers(layers, &needed);
    target->layers =
        lay_out_layers(layers, &(arena){.memory = memory_allocate(&doc->memory, needed.used)});
    plan->imports = memory_allocate(&doc->memory, sizeof(hair_import) * (size_t)plan->hair_count);
    if (!target->layers || !plan->imports ||
        (target->has_inputs && !document_copy(&target->driven, doc))) {
        return fail_plainly(problem, SOOT_NO_MEMORY);
    }
    plan->doc = asset_values(target);
    plan->has_particles = layers > 0;
    for (int i = 0; i < doc->count; i++) {
        if (doc->sections[i].table == &particle_table) {
            layer *added = &target->layers[target->layer_count++];
            added->source = &doc->sections[i];
            added->params = plan->doc->sections[i].values;
        }
    }
    int line = 0;
    return (inputs_refresh_asset(target, NULL, &line, problem) &&
            asset_derive(target, &line, problem)) ||
           fail_at(problem, file, line);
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

static bool keep_name(asset *target, const char *name, error *problem) {
    const size_t bytes = strlen(name) + 1;
    target->name = memory_allocate(&target->doc.memory, bytes);
    if (target->name) {
        memcpy(target->name, name, bytes);
    }
    return target->name || fail_plainly(problem, SOOT_NO_MEMORY);
}

asset *asset_read(const allocator *memory, const soot_asset_def *def, error *problem) {
    asset *created = memory_allocate(memory, sizeof *created);
    if (!created) {
        fail_plainly(problem, SOOT_NO_MEMORY);
        return NULL;
    }
    created->doc = (document){.memory = *memory, .tables = effect_tables};
    if (!keep_name(created, def->name ? def->name : "", problem) ||
        !text_read(memory, def->name, def->text, def->length, take_entry, &created->doc, problem) ||
        !gather_sections(created, def->name, problem)) {
        asset_destroy(created);
        return NULL;
    }
    return created;
}

static bool copy_imports(asset *to, const asset *from) {
    for (int i = 0; i < from->layer_count; i++) {
        const soot_surface_def *mesh = &from->layers[i].skin->mesh;
        if (mesh->triangle_count > 0 &&
            !surface_set(to->layers[i].skin, &to->doc.memory, mesh, &(error){0})) {
            return false;
        }
    }
    for (int i = 0; i < from->media.hair_count; i++) {
        const hair_import *original = &from->media.imports[i];
        hair_import *copy = &to->media.imports[i];
        *copy = *original;
        copy->strands =
            original->strands ? strand_file_copy(&to->doc.memory, original->strands) : NULL;
        if (original->strands && !copy->strands) {
            return false;
        }
    }
    return true;
}

asset *asset_copy(const asset *from, error *problem) {
    asset *created = memory_allocate(&from->doc.memory, sizeof *created);
    if (created && document_copy(&created->doc, &from->doc) &&
        keep_name(created, from->name, problem) && gather_sections(created, "", problem) &&
        copy_imports(created, from)) {
        created->is_reserved = from->is_reserved;
        return created;
    }
    if (created) {
        asset_destroy(created);
    }
    fail_plainly(problem, SOOT_NO_MEMORY);
    return NULL;
}

void asset_destroy(asset *old) {
    const allocator memory = old->doc.memory;
    memory_release(&memory, old->name);
    for (int slot = 0; slot < old->slot_count; slot++) {
        instance *record = old->slots[slot];
        for (int i = 0; i < old->layer_count; i++) {
            memory_release(&memory, record->emitters[i].firings);
        }
        media_destroy(record->media, &memory);
        memory_release(&memory, record->motion);
        inputs_free_controls(record->controls, &memory);
    }
    for (int i = 0; i < old->page_count; i++) {
        memory_release(&memory, old->pages[i]);
    }
    for (int i = 0; i < old->layer_count; i++) {
        pool_destroy(old->layers[i].particles, &memory);
        memory_release(&memory, old->layers[i].skin->memory);
        memory_release(&memory, old->layers[i].drifts);
    }
    for (int i = 0; old->media.imports && i < old->media.hair_count; i++) {
        memory_release(&memory, old->media.imports[i].strands);
    }
    void *const arrays[] = {old->pages,  old->slots,         old->free_slots,
                            old->layers, old->media.imports, old->drives};
    for (int i = 0; i < COUNT_OF(arrays); i++) {
        memory_release(&memory, arrays[i]);
    }
    document_free(&old->driven);
    document_free(&old->doc);
    memory_release(&memory, old);
}

static bool find_parent(asset *target, layer *child, error *problem) {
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

static bool link_layers(asset *target, int *line, error *problem) {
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

static bool check_forces(const asset *target, int *line, error *problem) {
    for (int i = 0; i < target->force_count; i++) {
        const section *force = &target->doc.sections[target->forces[i]];
        const char *rest = ((const force_params *)force->values)->force.layers;
        for (char name[2 * NAME_MAX_BYTES];
             !words_equal(rest, "all") && words_next(&rest, name, sizeof name);) {
            suggestion search = suggestion_for(name);
            for (const section *each = target->doc.sections;
                 each < target->doc.sections + target->doc.count; each++) {
                if (each->table == &particle_table || each->table == &hair_table) {
                    suggestion_consider(&search, each->name);
                }
            }
            if (search.distance != 0) {
                *line = section_line_of(force, "layers");
                return suggestion_fail(&search, "layer", problem);
            }
        }
    }
    return true;
}

static bool check_population(const layer *layers, int count, int *line, error *problem) {
    double total = 0, segments = 0;
    for (const layer *from = layers; from < layers + count; from++) {
        total += layer_population(from, false);
        if (from->params->form != FORM_QUAD) {
            segments += layer_population(from, false) * (double)params_room(from->params).sprites;
        }
        if (segments > MAX_SEGMENTS) {
            *line = section_line_of(from->source, "form");
            return fail(problem, SOOT_OVER_LIMIT,
                        "'%s' brings the effect's rings and beams to %.0f segments, past the limit "
                        "of %d; lower its rate, burst or branches, or set max",
                        from->source->name, segments, MAX_SEGMENTS);
        }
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

bool asset_derive_layers(const asset *source, layer *layers, int *line, error *problem) {
    if (!check_population(layers, source->layer_count, line, problem)) {
        return false;
    }
    for (int i = 0; i < source->layer_count; i++) {
        layer_derive(&layers[i], source->media.air >= 0);
    }
    return true;
}

bool asset_derive(asset *target, int *line, error *problem) {
    if (!link_layers(target, line, problem) || !check_forces(target, line, problem) ||
        !asset_derive_layers(target, target->layers, line, problem)) {
        return false;
    }
    const effect_forces forces = {
        .values = &target->doc, .sections = target->forces, .count = target->force_count};
    target->deepest = 0;
    for (layer *each = target->layers; each < target->layers + target->layer_count; each++) {
        each->force_kinds = forces_kinds_on(&forces, each->source->name);
        target->deepest = maxi(each->depth, target->deepest);
        target->media.has_shelter = target->media.has_shelter || layer_written(each)->shelter > 0;
    }
    return true;
}

void asset_seed(asset *target, uint32_t world_seed) {
    target->key = random_bits(random_bits(0, world_seed), 0);
    for (int i = 0; i < target->layer_count; i++) {
        layer_seed(&target->layers[i], target->key);
    }
    EACH_INSTANCE(each, target) {
        inputs_refresh_instance(each, NULL, &(error){0});
        if (each->media) {
            media_seed(each->media, target->key + each->offset);
        }
    }
}
