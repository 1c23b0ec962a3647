#include "render/store.h"

#include "base/random.h"
#include "render/builtin.h"

#include <stdlib.h>

static void *copy_of(const void *items, size_t count, size_t item_size) {
    void *copy = calloc(count + 1, item_size);
    return copy ? memcpy(copy, items, count * item_size) : NULL;
}

static bool copy_image(const char *name, const soot_image *given, int max_side, image *copy,
                       error *problem) {
    image whole = {.pixels = (uint8_t *)given->pixels,
                   .width = given->width,
                   .height = given->height,
                   .baked = {given->baked_white, given->baked_blend}};
    if (given->file) {
        if (given->file_size > INT32_MAX) {
            return fail(problem, SOOT_OVER_LIMIT, "'%s' is past the limit of 2 GiB", name);
        }
        if (!image_decode(name, given->file, given->file_size, &whole, problem)) {
            return false;
        }
    } else if (!whole.pixels || whole.width < 1 || whole.height < 1 ||
               whole.width > IMAGE_MAX_SIDE || whole.height > IMAGE_MAX_SIDE) {
        return fail(problem, SOOT_BAD_ARGUMENT, "'%s' needs a file, or from 1 to %d pixels a side",
                    name, IMAGE_MAX_SIDE);
    }
    image_check_alpha(&whole);
    const bool ok =
        image_copy_within(&whole, max_side, copy) || fail_plainly(problem, SOOT_NO_MEMORY);
    if (given->file) {
        image_free(&whole);
    }
    return ok;
}

static bool is_sound(const triangle_mesh *mesh) {
    bool sound = mesh->index_count > 0 && mesh->index_count <= INT32_MAX;
    for (size_t i = 0; sound && i < mesh->index_count; i++) {
        sound = mesh->indices[i] < mesh->vertex_count;
    }
    for (size_t i = 0; sound && i < mesh->part_count; i++) {
        sound =
            (uint64_t)mesh->parts[i].first_index + mesh->parts[i].index_count <= mesh->index_count;
    }
    return sound;
}

static bool copy_mesh(const char *name, const soot_mesh *given, triangle_mesh *copy,
                      error *problem) {
    if (!given->vertices || !given->indices || (given->part_count > 0 && !given->parts)) {
        return fail(problem, SOOT_BAD_ARGUMENT, "'%s' has no triangles", name);
    }
    const soot_mesh_part whole = {.index_count = (uint32_t)given->index_count};
    const soot_mesh_part *parts = given->part_count > 0 ? given->parts : &whole;
    const size_t part_count = given->part_count > 0 ? given->part_count : 1;
    *copy = (triangle_mesh){
        .vertices = copy_of(given->vertices, given->vertex_count, sizeof(soot_vertex)),
        .indices = copy_of(given->indices, given->index_count, sizeof(uint32_t)),
        .parts = calloc(part_count, sizeof(model_part)),
        .vertex_count = given->vertex_count,
        .index_count = given->index_count};
    if (!copy->vertices || !copy->indices || !copy->parts) {
        return fail_plainly(problem, SOOT_NO_MEMORY);
    }
    for (const soot_mesh_part *each = parts; each < parts + part_count; each++) {
        model_part *part = &copy->parts[copy->part_count++];
        *part = (model_part){.first_index = each->first_index, .index_count = each->index_count};
        if ((each->texture.file || each->texture.pixels) &&
            !copy_image(name, &each->texture, MAX_SPRITE_SIDE, &part->texture, problem)) {
            return false;
        }
    }
    return is_sound(copy) || fail(problem, SOOT_BAD_ARGUMENT,
                                  "'%s' has no triangles, or names some that are not there", name);
}

static soot_mesh builtin_mesh(const embedded_file *file) {
    model_header header;
    memcpy(&header, file->bytes, sizeof header);
    const char *vertices = file->bytes + sizeof header;
    return (soot_mesh){.vertices = (const void *)vertices,
                       .indices =
                           (const void *)(vertices + sizeof(soot_vertex) * header.vertex_count),
                       .vertex_count = header.vertex_count,
                       .index_count = header.index_count};
}

static bool fetch(const soot_renderer_def *host, stored_file *into, const char *asset_name,
                  const char *name, error *problem) {
    const embedded_file *builtin = builtin_find(name);
    if (builtin && into->is_mesh != (strstr(name, ".model") != NULL)) {
        return fail(problem, SOOT_BAD_TEXT, "'%s' is not %s", name,
                    into->is_mesh ? "a mesh" : "an image");
    }
    if (builtin && !builtin->bytes) {
        return fail(problem, SOOT_NOT_FOUND, "'%s' has not been fetched", name);
    }
    if (into->is_mesh) {
        soot_mesh given = builtin ? builtin_mesh(builtin) : (soot_mesh){0};
        return builtin || (host->find_mesh && host->find_mesh(host->host, asset_name, name, &given))
                   ? copy_mesh(name, &given, &into->mesh, problem)
                   : fail(problem, SOOT_NOT_FOUND, "find_mesh did not supply '%s'", name);
    }
    soot_image given = {.file = builtin ? builtin->bytes : NULL,
                        .file_size = builtin ? builtin->size : 0};
    return builtin || (host->find_image && host->find_image(host->host, asset_name, name, &given))
               ? copy_image(name, &given, MAX_SPRITE_SIDE, &into->picture, problem)
               : fail(problem, SOOT_NOT_FOUND, "find_image did not supply '%s'", name);
}

static stored_file *add_file(store *to, const char *asset_name, const char *name, bool is_mesh,
                             uint32_t key) {
    const size_t first = strlen(asset_name) + 1, second = strlen(name) + 1;
    stored_file *added = calloc(1, sizeof *added + first + second);
    error *failure = calloc(1, sizeof *failure);
    if (!added || !failure) {
        free(added);
        free(failure);
        return NULL;
    }
    *added = (stored_file){.next = to->files, .key = key, .is_mesh = is_mesh};
    memcpy(added->names, asset_name, first);
    memcpy(added->names + first, name, second);
    to->files = added;
    if (fetch(&to->host, added, asset_name, name, failure)) {
        free(failure);
        return added;
    }
    if (asset_name[0]) {
        fail_at(failure, asset_name, 0);
    }
    added->failure = failure;
    return added;
}

static const stored_file *find(store *from, const char *asset_name, const char *name, bool is_mesh,
                               error *problem) {
    asset_name = !asset_name || builtin_find(name) ? "" : asset_name;
    const uint32_t key = random_key_from_name(random_key_from_name(is_mesh, asset_name), name);
    const stored_file *found = from->files;
    while (found && (found->key != key || found->is_mesh != is_mesh ||
                     strcmp(found->names, asset_name) != 0 ||
                     strcmp(found->names + strlen(asset_name) + 1, name) != 0)) {
        found = found->next;
    }
    found = found ? found : add_file(from, asset_name, name, is_mesh, key);
    if (!found) {
        fail_plainly(problem, SOOT_NO_MEMORY);
    } else if (found->failure) {
        *problem = *found->failure;
    }
    return found && !found->failure ? found : NULL;
}

const image *store_find_image(store *from, const char *asset_name, const char *name,
                              error *problem) {
    const stored_file *found = find(from, asset_name, name, false, problem);
    return found ? &found->picture : NULL;
}

const triangle_mesh *store_find_mesh(store *from, const char *asset_name, const char *name,
                                     error *problem) {
    const stored_file *found = find(from, asset_name, name, true, problem);
    return found ? &found->mesh : NULL;
}

void store_clear(store *old) {
    while (old->files) {
        stored_file *file = old->files;
        old->files = file->next;
        for (size_t i = 0; i < file->mesh.part_count; i++) {
            image_free(&file->mesh.parts[i].texture);
        }
        free(file->mesh.vertices);
        free(file->mesh.indices);
        free(file->mesh.parts);
        image_free(&file->picture);
        free(file->failure);
        free(file);
    }
}
