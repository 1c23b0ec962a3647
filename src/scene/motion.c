// Where each node is, from step to step.
#include "param/words.h"
#include "scene/animate.h"
#include "scene/internal.h"

enum {
    MAX_RIDING_DEPTH = 16
};

static bool find_carrier(scene *target, const section *rider, const char *name, node **carrier,
                         error *problem) {
    node *const end = target->nodes + target->node_count;
    *carrier = NULL;
    if (!name[0]) {
        return true;
    }
    for (node *each = target->nodes; each < end; each++) {
        if (words_equal(each->source->name, name)) {
            *carrier = each;
            return true;
        }
    }

    suggestion search = suggestion_for(name);
    for (const node *each = target->nodes; each < end; each++) {
        suggestion_consider(&search, each->source->name);
    }
    return suggestion_fail(&search, "object", problem) ||
           fail_at(problem, target->path, section_line_of(rider, "on"));
}

bool scene_link_nodes(scene *target, error *problem) {
    node *const end = target->nodes + target->node_count;
    for (node *each = target->nodes; each < end; each++) {
        if (!find_carrier(target, each->source, each->at->on, &each->carrier, problem)) {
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
    const bool ok = find_carrier(target, document_find_section(&target->doc, "camera"),
                                 target->camera->on, &followed, problem);
    target->camera_carrier = followed;
    return ok;
}

static float last_key_time(const curve *keys) {
    return keys->time[keys->count - 1];
}

static v3 keyed_offset(const curve *keys, double time, bool loop) {
    const bool loops = loop && last_key_time(keys) > 0;
    return keyframes_at(keys, (float)(loops ? fmod(time, last_key_time(keys)) : time), loops);
}

camera_params scene_camera_now(const scene *from, const camera_params *camera) {
    // It follows its carrier's position, and stays level.
    const soot_world_info info = scene_info(from);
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
        v3_add(at->rotation, keyed_offset(&at->rotation_keys, which->played, at->loop)));
    return (soot_pose){
        v3_add(v3_add(at->position, keyed_offset(&at->position_keys, which->played, at->loop)),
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

// In world space, from the velocities of the node and of all that it rides on.
static v3 velocity_of(const node *which) {
    v3 velocity = v3_all(0);
    for (const node *each = which; each; each = each->carrier) {
        const transform frame = transform_from_pose(each->carrier ? pose_of(each->carrier)
                                                                  : (soot_pose){.rotation.w = 1});
        velocity = v3_add(velocity, transform_direction(&frame, each->at->velocity));
    }
    return velocity;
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

void scene_place_nodes(scene *target) {
    for (node *each = target->nodes; each < target->nodes + target->node_count; each++) {
        each->pose = pose_of(each);
        each->previous = each->pose;
        for (int i = 0; i < body_count(each); i++) {
            soot_teleport(target->world, body_id(each, i), body_pose(each, i));
            // So that a burst at time 0 has a velocity to inherit.
            soot_set_velocity(target->world, body_id(each, i), velocity_of(each), v3_all(0));
        }
    }
}

// Its bodies then need no move, which matters for a thousand copies.
static bool stands_still(const node *which) {
    const soot_quat a = which->previous.rotation, b = which->pose.rotation;
    return v3_is_zero(v3_sub(which->pose.position, which->previous.position)) && a.x == b.x &&
           a.y == b.y && a.z == b.z && a.w == b.w && v3_is_zero(velocity_of(which));
}

void scene_move_nodes(void *context, double end_time) {
    scene *target = context;
    const double elapsed = end_time - target->moved_until;
    node *const end = target->nodes + target->node_count;
    scene_fire_timeline(target, target->moved_until);
    target->moved_until = end_time;

    for (node *each = target->nodes; each < end; each++) {
        for (int axis = 0; axis < 3; axis++) {
            each->travelled[axis] += v3_axis(each->at->velocity, axis) * elapsed;
        }
        play_keyframes(each, elapsed);
        const soot_quat turn = quat_from_turn(v3_scale(each->at->spin, (float)elapsed * PI / 180));
        each->turned = quat_unit(quat_multiply(turn, quat_unit(each->turned)));
    }
    for (node *each = target->nodes; each < end; each++) {
        each->previous = each->pose;
        each->pose = pose_of(each);
        for (int i = 0; !stands_still(each) && i < body_count(each); i++) {
            soot_move(target->world, body_id(each, i), body_pose(each, i));
        }
    }
}

void scene_restart(scene *target) {
    for (node *each = target->nodes; each < target->nodes + target->node_count; each++) {
        each->travelled[0] = each->travelled[1] = each->travelled[2] = 0;
        each->turned = (soot_quat){0, 0, 0, 1};
        each->played = 0;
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
