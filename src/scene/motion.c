#include "scene/motion.h"

#include "param/words.h"
#include "scene/animate.h"
#include "scene/places.h"
#include "scene/triggers.h"

#include <stdlib.h>

enum {
    MAX_RIDING_DEPTH = 16
};

// Nodes lie in the order of their sections.
static int compare_with_source(const void *wanted, const void *candidate) {
    const section *source = ((const node *)candidate)->source;
    return ((const section *)wanted > source) - ((const section *)wanted < source);
}

node *scene_find_node(const scene *from, const char *name) {
    const section *named = document_find_section(&from->doc, name);
    return named ? bsearch(named, from->nodes, (size_t)from->node_count, sizeof(node),
                           compare_with_source)
                 : NULL;
}

// Finds the node that the section's `key` names.
static bool find_named(scene *target, const section *rider, const char *key, const char *name,
                       node **carrier, error *problem) {
    node *const end = target->nodes + target->node_count;
    *carrier = NULL;
    if (!name[0]) {
        return true;
    }
    *carrier = scene_find_node(target, name);
    if (*carrier) {
        return true;
    }

    suggestion search = suggestion_for(name);
    for (const node *each = target->nodes; each < end; each++) {
        suggestion_consider(&search, each->source->name);
    }
    return suggestion_fail(&search, "object", problem) ||
           fail_at(problem, target->path, section_line_of(rider, key));
}

bool scene_link_nodes(scene *target, error *problem) {
    node *const end = target->nodes + target->node_count;
    for (node *each = target->nodes; each < end; each++) {
        const char *aimed_at =
            node_is(each, &place_table) ? ((const place_params *)each->source->values)->target : "";
        if (!find_named(target, each->source, "on", each->at->on, &each->carrier, problem) ||
            !find_named(target, each->source, "target", aimed_at, &each->target, problem)) {
            return false;
        }
    }
    for (const node *each = target->nodes; each < end; each++) {
        int depth = 0;
        for (const node *above = each->carrier; above; above = above->carrier) {
            if (++depth > MAX_RIDING_DEPTH) {
                fail(problem, SOOT_BAD_TEXT,
                     "'%s' rides on itself, or on more than the limit of %d others",
                     each->source->name, MAX_RIDING_DEPTH);
                return fail_at(problem, target->path, section_line_of(each->source, "on"));
            }
        }
    }
    node *followed;
    const bool ok = find_named(target, document_find_section(&target->doc, "camera"), "on",
                               target->camera->on, &followed, problem);
    target->camera_carrier = followed;
    return ok;
}

static float last_key_time(const curve *keys) {
    return keys->time[keys->count - 1];
}

// With `lap_time` in an earlier lap of a loop than `time`, the path is followed on past its end.
static v3 keyed_offset_in_lap(const curve *keys, double time, double lap_time, bool loop) {
    const double period = last_key_time(keys);
    if (!loop || period <= 0) {
        return keyframes_at(keys, (float)time, false);
    }
    const v3 lap = v3_sub(keyframes_at(keys, (float)period, true), keyframes_at(keys, 0, true));
    return v3_add_scaled(keyframes_at(keys, (float)fmod(time, period), true), lap,
                         (float)(floor(time / period) - floor(lap_time / period)));
}

static v3 keyed_offset(const curve *keys, double time, bool loop) {
    return keyed_offset_in_lap(keys, time, time, loop);
}

camera_params scene_camera_now(const scene *from, const camera_params *camera) {
    // Asking the world takes a pass over its effects.
    const bool moves =
        from->camera_carrier || camera->position_keys.count > 1 || camera->target_keys.count > 1;
    const soot_world_info info = moves ? scene_info(from) : (soot_world_info){0};

    // It follows its carrier's position, and stays level.
    const v3 carried =
        from->camera_carrier ? node_transform(from->camera_carrier, info.moment).origin : v3_all(0);
    camera_params now = *camera;
    now.position = v3_add(v3_add(camera->position, carried),
                          keyed_offset(&camera->position_keys, info.time, camera->loop));
    now.target = v3_add(v3_add(camera->target, carried),
                        keyed_offset(&camera->target_keys, info.time, camera->loop));
    return now;
}

static soot_pose own_pose(const node *which) {
    const placement *at = which->at;
    const v3 travelled = {(float)which->travelled[0], (float)which->travelled[1],
                          (float)which->travelled[2]};
    const soot_quat rotation = quat_from_degrees(
        v3_add(at->rotation,
               keyed_offset_in_lap(&at->rotation_keys, which->played, which->lap_time, at->loop)));
    return (soot_pose){
        v3_add(v3_add(at->position, keyed_offset_in_lap(&at->position_keys, which->played,
                                                        which->lap_time, at->loop)),
               travelled),
        quat_multiply(quat_unit(which->turned), rotation)};
}

static soot_pose pose_of(const node *which) {
    soot_pose pose = {.rotation = {0, 0, 0, 1}};
    for (const node *each = which; each; each = each->carrier) {
        const soot_pose own = own_pose(each);
        const transform frame = transform_from_pose(own);
        pose = (soot_pose){transform_point(&frame, pose.position),
                           quat_multiply(own.rotation, pose.rotation)};
    }
    return pose;
}

static void play_keyframes(node *which, double elapsed) {
    const placement *at = which->at;
    const double end =
        at->loop ? INFINITY
                 : maxf(last_key_time(&at->position_keys), last_key_time(&at->rotation_keys));
    const bool forward = which->playing || !at->trigger[0];
    which->played = fmin(fmax(which->played + (forward ? elapsed : -elapsed), 0), end);
}

// In world space, from the values of the node and of all that it rides on. The velocity is that of
// `point`.
typedef struct rates {
    v3 velocity, spin;
} rates;

static rates rates_of(const node *which, v3 point) {
    rates sum = {0};
    for (const node *each = which; each; each = each->carrier) {
        const transform frame =
            transform_from_pose(each->carrier ? each->carrier->pose : (soot_pose){.rotation.w = 1});
        const v3 spin = transform_direction(&frame, v3_scale(each->at->spin, PI / 180));
        sum.velocity =
            v3_add(sum.velocity, v3_add(transform_direction(&frame, each->at->velocity),
                                        v3_cross(spin, v3_sub(point, each->pose.position))));
        sum.spin = v3_add(sum.spin, spin);
    }
    return sum;
}

// Of the node and all that it rides on, the one that turns fastest is what it swings around.
static const node *hub_of(const node *which) {
    const node *hub = which;
    for (const node *each = which->carrier; each; each = each->carrier) {
        hub = each->own_turn > hub->own_turn ? each : hub;
    }
    return hub;
}

// An object has one collider or none, and a placement as many effects as it has copies.
static int body_count(const node *which) {
    return which->copies ? which->copy_count : which->id != 0;
}

static soot_id body_id(const node *which, int index) {
    return which->copies ? which->copies[index] : which->id;
}

static soot_pose body_pose(const node *which, int index) {
    return index > 0 ? place_copy_pose(which, index) : which->pose;
}

// The rates give a burst at time 0 a velocity to inherit, and tell a turn of over 180 degrees.
static void give_rates(const scene *target, node *which) {
    const v3 hub = hub_of(which)->pose.position;
    const transform frame = transform_from_pose(which->pose);
    const rates own = rates_of(which, hub);
    const bool is_still =
        v3_is_zero(own.velocity) && v3_is_zero(own.spin) && hub_of(which)->own_turn == 0;
    which->pivot = transform_to_local(&frame, hub);
    for (int i = 0; (!is_still || which->has_rates) && i < body_count(which); i++) {
        soot_set_pivot(target->world, body_id(which, i),
                       i > 0 ? v3_sub(which->pivot, place_copy_offset(which, i)) : which->pivot);
        soot_set_velocity(target->world, body_id(which, i), own.velocity, own.spin);
    }
    which->has_rates = !is_still;
}

static void teleport_node(const scene *target, node *which) {
    for (int i = 0; i < body_count(which); i++) {
        soot_teleport(target->world, body_id(which, i), body_pose(which, i));
    }
}

// Forces act from where they are half-way through the step.
static void give_forces_and_aims(const scene *target) {
    soot_force forces[SOOT_MAX_FORCES];
    int count = 0;
    for (const node *each = target->nodes; each < target->nodes + target->node_count; each++) {
        if (node_is(each, &scene_force_table)) {
            const force_values *values = &((const scene_force_params *)each->source->values)->force;
            const transform frame = node_transform(each, 0.5f);
            forces[count++] = force_from_values(values, frame.origin,
                                                transform_direction(&frame, values->direction));
        }
        for (int i = 0; each->target && i < each->copy_count; i++) {
            soot_aim(target->world, each->copies[i], each->target->pose.position);
        }
    }
    soot_set_forces(target->world, forces, count);
}

void scene_place_nodes(scene *target) {
    node *const end = target->nodes + target->node_count;
    for (node *each = target->nodes; each < end; each++) {
        each->own = own_pose(each);
        each->own_turn = v3_length(each->at->spin);
        each->previous = each->pose = pose_of(each);
    }
    for (node *each = target->nodes; each < end; each++) {
        teleport_node(target, each);
        give_rates(target, each);
    }
    give_forces_and_aims(target);
}

// A looping path is followed on to the end of the step in which it ends. It returns between steps,
// so that nothing is laid or pushed on the way.
static void begin_laps(scene *target) {
    node *const end = target->nodes + target->node_count;
    bool any = false;
    for (node *each = target->nodes; each < end; each++) {
        each->lap_time = each->played;
        any = any || each->at->loop;
    }
    for (node *each = target->nodes; any && each < end; each++) {
        const soot_pose pose = pose_of(each);
        const float gap = v3_length(v3_sub(pose.position, each->pose.position));
        if (gap > 1e-6f * (1 + v3_length(pose.position)) ||
            v3_length(quat_turn_between(pose.rotation, each->pose.rotation)) > 1e-4f) {
            each->pose = pose;
            each->own = own_pose(each);
            teleport_node(target, each);
        }
    }
}

static void move_on(node *which, double elapsed) {
    for (int axis = 0; axis < 3; axis++) {
        which->travelled[axis] +=
            v3_axis(which->at->velocity, axis) * elapsed + v3_axis(which->dragged, axis);
    }
    which->dragged = v3_all(0);
    play_keyframes(which, elapsed);
    const v3 turn = v3_scale(which->at->spin, (float)elapsed * PI / 180);
    which->turned = quat_unit(quat_multiply(quat_from_turn(turn), quat_unit(which->turned)));

    const soot_pose own = own_pose(which);
    which->own_turn =
        maxf(v3_length(turn), v3_length(quat_turn_between(which->own.rotation, own.rotation)));
    which->own = own;
}

void scene_move_nodes(void *context, double end_time) {
    scene *target = context;
    const double elapsed = end_time - target->moved_until;
    node *const end = target->nodes + target->node_count;
    begin_laps(target);
    scene_fire_timeline(target, target->moved_until);
    target->moved_until = end_time;

    for (node *each = target->nodes; each < end; each++) {
        move_on(each, elapsed);
    }
    for (node *each = target->nodes; each < end; each++) {
        each->previous = each->pose;
        each->pose = pose_of(each);
    }

    // One that stands still needs no move, which matters for a thousand copies.
    for (node *each = target->nodes; each < end; each++) {
        give_rates(target, each);
        for (int i = 0;
             (each->has_rates || !pose_is_same(each->previous, each->pose)) && i < body_count(each);
             i++) {
            soot_move(target->world, body_id(each, i), body_pose(each, i));
        }
    }
    give_forces_and_aims(target);
}

void scene_restart(scene *target) {
    for (node *each = target->nodes; each < target->nodes + target->node_count; each++) {
        each->travelled[0] = each->travelled[1] = each->travelled[2] = 0;
        each->turned = (soot_quat){0, 0, 0, 1};
        each->played = each->lap_time = 0;
        each->dragged = v3_all(0);
        each->playing = false;
        each->running = false;
    }
    target->moved_until = 0;
    target->fired_until = -1;
    scene_place_nodes(target);
    scene_animate(target, 0);
    soot_restart(target->world);
    scene_run_places(target, 0);
}
