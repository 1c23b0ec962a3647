#include "app/commands/commands.h"
#include "app/output.h"
#include "app/player.h"

#include "app/job.h"
#include "app/overwrite.h"
#include <cJSON.h>
#include <inttypes.h>

typedef struct sim_options {
    double time;
    bool json;
    const char *dump;
} sim_options;

#define AT(field) offsetof(sim_options, field)

static const flag flags[] = {
    {"--time", "T", REAL, AT(time), 0, 1e6, "the moment, in simulated seconds"},
    {"--json", NULL, SWITCH, AT(json), 0, 0, "print the result as JSON"},
    {"--dump", "FILE.csv", TEXT, AT(dump), 0, 0, "write a row for each live particle"},
};

static const sim_options defaults = {.time = UNSET};

typedef struct layer_cursor {
    const scene *scene;
    int node, index;
    soot_layer_info info; // Of the asset, and so summed over the copies.
    char name[PARAM_PATH_MAX];
} layer_cursor;

static layer_cursor before_first_layer(const scene *current) {
    return (layer_cursor){.scene = current, .index = -1, .info.size = sizeof(soot_layer_info)};
}

static bool next_layer(layer_cursor *at) {
    for (at->index++; at->node < at->scene->node_count; at->node++, at->index = 0) {
        const node *place = &at->scene->nodes[at->node];
        if (place->effect_path &&
            soot_get_layer(at->scene->world, place->id, at->index, &at->info) == SOOT_OK) {
            const bool prefixed = scene_layer_is_ambiguous(at->scene, place, at->info.name);
            snprintf(at->name, sizeof at->name, "%s%s%s", prefixed ? place->source->name : "",
                     prefixed ? "." : "", at->info.name);
            return true;
        }
    }
    return false;
}

typedef struct dump {
    FILE *stream;
    layer_cursor layer;
    uint32_t first_strand, strands; // Strands are counted across layers.
    error interruption;
} dump;

static void dump_particle(void *context, const soot_particle *particle) {
    dump *to = context;
    if (!job_carries_on(&to->interruption)) {
        return;
    }
    const v3 at = particle->position, velocity = particle->velocity;
    output_csv_text(to->stream, to->layer.name);
    fprintf(to->stream, ",%" PRIu32 ",%.9g,%.9g,%.9g,%.9g,%.9g,%.9g,", particle->id, at.x, at.y,
            at.z, velocity.x, velocity.y, velocity.z);
    if (to->layer.info.kind == SOOT_HAIR) {
        to->strands = to->first_strand + particle->strand + 1;
        fprintf(to->stream, ",,,,%" PRIu32 ",%" PRIu32 ",,,\n", to->strands - 1, particle->point);
    } else if (to->layer.info.kind == SOOT_GAS) {
        fprintf(to->stream, "%.9g,,%.9g,%.9g,,,%.9g,%.9g,%.9g\n", particle->age, particle->size,
                particle->temperature, particle->mass, particle->density, particle->pressure);
    } else {
        fprintf(to->stream, "%.9g,%.9g,%.9g,%.9g,,,,,\n", particle->age, particle->life,
                particle->size, particle->temperature);
    }
}

static bool write_dump(const scene *current, const char *path, error *problem) {
    output file;
    if (!output_open(&file, path, problem)) {
        return false;
    }
    dump to = {.stream = file.stream, .layer = before_first_layer(current)};
    fputs("layer,id,x,y,z,vx,vy,vz,age,life,size,temperature,strand,point,mass,density,pressure\n",
          file.stream);
    while (next_layer(&to.layer)) {
        const node *place = &current->nodes[to.layer.node];
        for (int i = 0; i < place->copy_count; i++) {
            to.first_strand = to.strands;
            soot_each_particle(current->world, place->copies[i], to.layer.index, dump_particle,
                               &to);
        }
    }
    const bool ok = job_carries_on(problem) && output_finish(&file, problem);
    output_abandon(&file);
    return ok;
}

static bool print_json(const scene *current, double time, const char *hash, error *problem) {
    cJSON *root = cJSON_CreateObject();
    cJSON_AddNumberToObject(root, "time", time);
    cJSON_AddNumberToObject(root, "steps", (double)scene_info(current).steps);
    cJSON_AddStringToObject(root, "hash", hash);
    cJSON *layers = cJSON_AddArrayToObject(root, "layers");
    for (layer_cursor at = before_first_layer(current); next_layer(&at);) {
        cJSON *layer = cJSON_CreateObject();
        cJSON_AddStringToObject(layer, "name", at.name);
        cJSON_AddNumberToObject(layer, "alive", (double)at.info.alive);
        cJSON_AddNumberToObject(layer, "born", (double)at.info.born);
        cJSON_AddNumberToObject(layer, "dropped", (double)at.info.dropped);
        if (at.info.kind == SOOT_GAS) {
            cJSON_AddNumberToObject(layer, "substeps", (double)at.info.substeps);
        }
        cJSON_AddItemToArray(layers, layer);
    }
    cJSON *probes = cJSON_AddArrayToObject(root, "probes");
    probe_reading reading;
    for (int i = 0; scene_read_probe(current, i, &reading); i++) {
        cJSON *probe = cJSON_CreateObject();
        cJSON_AddStringToObject(probe, "name", reading.name);
        cJSON_AddNumberToObject(probe, "layer_height", reading.layer_height);
        cJSON_AddNumberToObject(probe, "visibility", reading.visibility);
        cJSON_AddItemToArray(probes, probe);
    }
    char *text = cJSON_PrintUnformatted(root);
    const bool ok = text ? puts(text) >= 0 : fail_plainly(problem, SOOT_NO_MEMORY);
    cJSON_free(text);
    cJSON_Delete(root);
    return ok;
}

static void print_table(const scene *current, double time, const char *hash) {
    printf("time %g s, %" PRIu64 " steps, hash %s\n", time, scene_info(current).steps, hash);
    printf("%-24s %10s %12s %10s\n", "layer", "alive", "born", "dropped");
    for (layer_cursor at = before_first_layer(current); next_layer(&at);) {
        printf("%-24s %10zu %12" PRIu64 " %10" PRIu64 "\n", at.name, at.info.alive, at.info.born,
               at.info.dropped);
    }
    probe_reading reading;
    for (int i = 0; scene_read_probe(current, i, &reading); i++) {
        printf("%s: smoke layer at %.2f m, visibility %.1f m\n", reading.name, reading.layer_height,
               reading.visibility);
    }
}

static int run(const options *given, error *problem) {
    const sim_options *own = given->own;
    if (own->time == UNSET) {
        return usage_error(problem, "sim needs --time");
    }
    player opened;
    if (!player_open(&opened, given->scenes.words[0], given, true, problem)) {
        return EXIT_FAILURE;
    }
    const scene *current = opened.scene;
    if (!overwrite_check(current, own->dump, problem)) {
        player_close(&opened);
        return EXIT_FAILURE;
    }
    player_print_warnings(&opened);
    soot_advance(current->world, own->time, 0);

    // The state is that at the end of the step that holds the time asked for.
    const soot_world_info info = scene_info(current);
    const double time = info.time + (1 - (double)info.moment) * info.step_length;
    char hash[32];
    snprintf(hash, sizeof hash, "%016" PRIx64, soot_hash(current->world));

    job_begin();
    bool ok = !own->dump || write_dump(current, own->dump, problem);
    job_end();
    if (ok && own->json) {
        ok = print_json(current, time, hash, problem);
    } else if (ok) {
        print_table(current, time, hash);
    }
    player_close(&opened);
    return exit_status(ok);
}

const command sim_command = {
    .name = "sim",
    .arguments = "SCENE --time T",
    .about = "simulate, with no OpenGL",
    .fewest_scenes = 1,
    .most_scenes = 1,
    .shared_flags = SIMULATING,
    OWN_FLAGS(flags, defaults),
    .run = run,
};
