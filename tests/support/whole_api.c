// A host that calls every function of the library. Each release keeps a copy in
// tests/fixtures. It checks only what later versions promise to repeat.
#include "sootlight.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define EXPECT(condition) expect(condition, #condition)
#define SUCCEEDS(call) EXPECT((call) == SOOT_OK)

static void expect(bool holds, const char *what) {
    if (!holds) {
        fprintf(stderr, "not so: %s\n", what);
        exit(1);
    }
}

static const char text[] = "format = 1\n"
                           "[particles ball]\n"
                           "burst = 1\n"
                           "life = 9\n"
                           "size = 0.25\n"
                           "report_contacts = on\n"
                           "[hair lock]\n"
                           "file = given\n";

static void keep_particle(void *kept, const soot_particle *particle) {
    *(soot_particle *)kept = *particle;
}

static void keep_contact(void *kept, const soot_contact *contact) {
    *(soot_contact *)kept = *contact;
}

static soot_id add_ball(soot_world *world) {
    const soot_effect_def def = {
        .size = sizeof def, .text = text, .length = strlen(text), .waits = true};
    soot_id ball;
    SUCCEEDS(soot_add_effect(world, &def, &ball));

    const soot_vec3 points[] = {{0, 0, 0}, {0.1f, 0, 0}, {0.2f, 0, 0}};
    const uint32_t counts[] = {3};
    const soot_strands_def strands = {
        .size = sizeof strands, .points = points, .point_counts = counts, .strand_count = 1};
    SUCCEEDS(soot_set_strands(world, ball, "lock", &strands));

    SUCCEEDS(soot_teleport(world, ball, (soot_pose){.position = {0, 5, 0}}));
    SUCCEEDS(soot_trigger(world, ball, "start"));
    return ball;
}

// From 5 m, under a gravity of 10 m/s2, the ball lands after 1 s at 10 m/s.
static void drop(soot_world *world, soot_id ball, soot_id ground) {
    SUCCEEDS(soot_advance(world, 0.5, 0));

    soot_particle particle = {0};
    SUCCEEDS(soot_each_particle(world, ball, 0, keep_particle, &particle));
    EXPECT(fabs(particle.position.y - 3.75) < 0.01 && fabs(particle.velocity.y + 5.0) < 0.01);

    soot_contact contact = {0};
    for (int step = 0; step < 40; step++) {
        SUCCEEDS(soot_step(world));
        SUCCEEDS(soot_each_contact(world, ball, 0, keep_contact, &contact));
    }
    EXPECT(contact.collider == ground && fabs(contact.time - 1) < 0.01);
    EXPECT(fabs(contact.speed - 10.0) < 0.1);
}

static void look_inside(const soot_world *world, soot_id ball) {
    soot_world_info info = {.size = sizeof info};
    SUCCEEDS(soot_get_info(world, &info));
    EXPECT(info.steps == 70 && info.gravity.y == -10 && soot_hash(world) != 0);

    soot_layer_info layer = {.size = sizeof layer};
    SUCCEEDS(soot_get_layer(world, ball, 0, &layer));
    EXPECT(layer.kind == SOOT_PARTICLES && layer.alive == 1 && strcmp(layer.name, "ball") == 0);

    soot_param param = {.size = sizeof param};
    int index = 0;
    do {
        SUCCEEDS(soot_get_param(world, ball, index++, &param));
    } while (strcmp(param.key, "life") != 0);
    EXPECT(param.type == SOOT_RANGE && strcmp(param.value, "9") == 0);

    soot_air air = {.size = sizeof air};
    float extinction = -1;
    SUCCEEDS(soot_get_air(world, ball, (soot_vec3){0, 1, 0}, &air));
    SUCCEEDS(soot_get_smoke(world, (soot_vec3){0, 1, 0}, &extinction));
    EXPECT(air.temperature == info.temperature && extinction == 0);

    soot_gas gas = {.size = sizeof gas};
    EXPECT(soot_get_gas(world, ball, (soot_vec3){0, 1, 0}, &gas) == SOOT_NOT_FOUND);
}

static void draw(const soot_world *world, soot_id ball) {
    const soot_view view = {
        .size = sizeof view, .eye = {0, 1, 9}, .forward = {0, 0, -1}, .up = {0, 1, 0}};
    soot_frame frame = {.size = sizeof frame};

    const size_t bytes = soot_frame_bytes(world, &view);
    void *buffer = malloc(bytes);
    SUCCEEDS(soot_prepare(world, &view, buffer, bytes, &frame));

    EXPECT(frame.sprite_count == 1 && frame.batch_count == 1 && frame.hair_count == 1);
    EXPECT(frame.sprites[0].size == 0.25f && frame.sprites[0].color[3] == 65535);
    EXPECT(frame.materials[frame.sprites[0].material].effect == ball);
    EXPECT(soot_glow(1500).x > soot_glow(1500).z);
    free(buffer);
}

static void count_warning(void *count, const soot_warning *warning) {
    *(int *)count += warning->line > 0;
}

static void play_an_asset(soot_world *world) {
    static const char jet[] = "format = 1\n[particles jet]\nrate = 60\nlife = 0.5\nheat = 1\n";
    const soot_asset_def def = {.size = sizeof def, .text = jet, .length = strlen(jet)};
    soot_id asset, effect;
    int warnings = 0, rate;
    SUCCEEDS(soot_load(world, &def, &asset));
    SUCCEEDS(soot_each_warning(world, asset, count_warning, &warnings));
    SUCCEEDS(soot_each_idle_key(world, asset, count_warning, &(int){0}));
    SUCCEEDS(soot_find_param(world, asset, "jet.rate", &rate));
    SUCCEEDS(soot_set_numbers(world, asset, rate, &(float){120}, 1));
    SUCCEEDS(soot_reserve(world, asset, 1));
    SUCCEEDS(soot_set_budget(world, 0, NULL));

    const soot_play_def how = {.size = sizeof how, .pose.position = {0, 9, 0}, .prewarm = 1};
    soot_vec3 low, high;
    SUCCEEDS(soot_play(world, asset, &how, &effect));
    SUCCEEDS(soot_get_bounds(world, effect, &low, &high));
    EXPECT(warnings == 1 && low.y < 8 && high.y > 8.9f);

    SUCCEEDS(soot_set_scale(world, effect, 2));
    SUCCEEDS(soot_set_time_scale(world, effect, 2));
    SUCCEEDS(soot_set_tint(world, effect, (float[]){0, 0, 1, 1}));
    SUCCEEDS(soot_set_pivot(world, effect, low));
    SUCCEEDS(soot_pause(world, effect, false));
    SUCCEEDS(soot_hide(world, effect, true));
    SUCCEEDS(soot_stop(world, effect));
    SUCCEEDS(soot_advance(world, 0.4, 0));
    EXPECT(!soot_is_playing(world, effect));
    EXPECT(soot_recolor((soot_vec3){1, 0.5f, 0}, (soot_vec3){0, 0, 1}).z == 1);

    const soot_view view = {.size = sizeof view, .forward = {0, 0, -1}, .up = {0, 1, 0}};
    soot_frame frame = {.size = sizeof frame};
    void *buffer = malloc(soot_sort_bytes(0));
    SUCCEEDS(soot_sort(world, &view, &(uint32_t){0}, buffer, soot_sort_bytes(0), &frame));
    free(buffer);
}

static void feed_an_effect(soot_world *world) {
    static const char text[] = "format = 1\n[input power]\ndrives = arcs.speed\n[particles "
                               "arcs]\nwhen = host\nshape = mesh\nspeed = 1\nform = beam\n";
    const soot_vec3 corners[] = {{0, 0, 0}, {0, 0, 1}, {1, 0, 0}};
    const soot_surface_def floor = {sizeof floor, corners, .vertex_count = 3,
                                    .indices = (const uint32_t[]){0, 1, 2}, .triangle_count = 1};
    soot_layer_info layer = {.size = sizeof layer};
    soot_id effect;
    SUCCEEDS(soot_add_effect(
        world, &(soot_effect_def){sizeof(soot_effect_def), text, .length = sizeof text - 1},
        &effect));
    SUCCEEDS(soot_set_forces(world, &(soot_force){.kind = SOOT_FORCE_VORTEX, .strength = 1}, 1));
    SUCCEEDS(soot_set_surface(world, effect, "arcs", &floor));
    SUCCEEDS(soot_set_input(world, effect, "power", 2));
    SUCCEEDS(soot_aim(world, effect, corners[1]));
    SUCCEEDS(soot_emit(world, effect, 0, &(soot_birth){.position = {0, 3, 0}}, 1));
    SUCCEEDS(soot_get_layer(world, effect, 0, &layer));
    EXPECT(layer.alive == 1);
}

int main(void) {
    soot_world *world;
    SUCCEEDS(soot_create(&(soot_world_def){.size = sizeof(soot_world_def)}, &world));
    SUCCEEDS(soot_set(world, SOOT_WORLD, "world.gravity", "0 -10 0"));

    const soot_collider_def plane = {.size = sizeof plane, .shape = SOOT_PLANE};
    soot_id ground;
    SUCCEEDS(soot_add_collider(world, &plane, &ground));

    const soot_id ball = add_ball(world);
    drop(world, ball, ground);
    look_inside(world, ball);
    draw(world, ball);
    play_an_asset(world);
    feed_an_effect(world);

    SUCCEEDS(soot_move(world, ground, (soot_pose){.position = {0, -1, 0}}));
    SUCCEEDS(soot_set_velocity(world, ground, (soot_vec3){0, 1, 0}, (soot_vec3){0, 0, 0}));
    SUCCEEDS(soot_restart(world));
    SUCCEEDS(soot_remove(world, ground));
    EXPECT(soot_remove(world, ground) == SOOT_STALE_ID && soot_result_text(SOOT_STALE_ID)[0]);
    EXPECT(soot_set(world, ball, "ball.lfie", "1") != SOOT_OK);
    EXPECT(strstr(soot_last_error(world), "lfie") != NULL);

    soot_destroy(world);
    puts(soot_version());
    return 0;
}
