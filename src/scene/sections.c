#include "scene/sections.h"

#include "base/memory.h"

#define PLACE_LIMITS LIMITS(-1e6, 1e6)
#define TURN_LIMITS LIMITS(-3600, 3600)

#define ROW_STRUCT camera_params
static const param_row camera_rows[] = {
    ROW(position, SOOT_VECTOR, "0 2 10", PLACE_LIMITS, SLIDER(-50, 50), "m",
        "Where the eye starts. A scene with no [camera] is framed to fit its effects."),
    ROW(target, SOOT_VECTOR, "0 2 0", PLACE_LIMITS, SLIDER(-50, 50), "m",
        "The point that it looks at and orbits."),
    ROW(fov, SOOT_NUMBER, "45", LIMITS(0.1, 170), SLIDER(10, 100), "deg",
        "The angle from the bottom of the picture to its top."),
    ROW_PLAIN(on, SOOT_NAME, "none", "An object or a placed effect that the camera follows."),
    ROW(position_keys, SOOT_KEYFRAMES, "0 0 0", PLACE_LIMITS, SLIDER(-20, 20), "m",
        "A smooth path over time in seconds, added to the position."),
    ROW(target_keys, SOOT_KEYFRAMES, "0 0 0", PLACE_LIMITS, SLIDER(-20, 20), "m",
        "The same, added to the target."),
    ROW_PLAIN(loop, SOOT_SWITCH, "off", "Starts the keyframes again after the last."),
    ROW_PLAIN(walk, SOOT_SWITCH, "off", "Dragging turns the head, and walking stays level."),
};
#undef ROW_STRUCT

#define ROW_STRUCT stage_params
static const param_row stage_rows[] = {
    ROW_PLAIN(sky, SOOT_COLOR, "#2c4777ff", "The colour overhead."),
    ROW_PLAIN(horizon, SOOT_COLOR, "#7d8898ff", "The colour of the horizon and the haze."),
    ROW_PLAIN(panorama, SOOT_PATH, "none",
              "An equirectangular image to wrap around the stage as its sky."),
    ROW(sun, SOOT_VECTOR, "-0.7 0.6 0.35", LIMITS(-1e4, 1e4), SLIDER(-1, 1), "",
        "The direction toward the sun."),
    ROW_PLAIN(sun_color, SOOT_COLOR, "#fff0d8ff", "The colour of sunlight."),
    ROW(sunlight, SOOT_NUMBER, "1.3", LIMITS(0, 1000), SLIDER(0, 4), "",
        "The brightness of a white surface that faces the sun."),
    ROW(skylight, SOOT_NUMBER, "1.3", LIMITS(0, 1000), SLIDER(0, 4), "",
        "Multiplies the light that comes from the sky's colours."),
    ROW(visibility, SOOT_NUMBER, "900", LIMITS(0.1, 1e7), SLIDER(20, 5000), "m",
        "The distance at which haze hides most of an object."),
    ROW(hills, SOOT_NUMBER, "1.5", LIMITS(0, 30), SLIDER(0, 6), "deg",
        "The height of the distant hills."),
    ROW(clouds, SOOT_NUMBER, "0.25", LIMITS(0, 1), SLIDER(0, 1), "",
        "How much high cloud there is."),
    ROW(stars, SOOT_NUMBER, "0", LIMITS(0, 100), SLIDER(0, 2), "", "The brightness of the stars."),
    ROW(exposure, SOOT_NUMBER, "1", LIMITS(0, 1000), SLIDER(0.1, 4), "", "Multiplies all light."),
    ROW(bloom, SOOT_NUMBER, "0.05", LIMITS(0, 1), SLIDER(0, 0.3), "",
        "The share of light that spreads into a glare."),
    ROW_CHOICE(tone_map, "filmic", "filmic|clip|none",
               "Filmic rolls off highlights. None blends the sRGB numbers as they are, and clips."),
    ROW_CHOICE(view, "visible", "visible|white_hot|black_hot",
               "What the camera sees: light, or heat in levels of grey."),
    ROW_CHOICE(cutaway, "off", "off|density|pressure|temperature",
               "Cuts any gas open through its centre, and colours it by this."),
    ROW(prewarm, SOOT_NUMBER, "0", LIMITS(0, 60), SLIDER(0, 10), "s",
        "How far into the scene the window opens. A restart goes back to 0."),
};
#undef ROW_STRUCT

#define PLACEMENT_ROW(field, ...) \
    { #field, offsetof(placement, field), __VA_ARGS__, "" }

// For any struct that starts with a placement.
// clang-format off
#define POSE_ROWS \
    PLACEMENT_ROW(position, SOOT_VECTOR, "0 0 0", PLACE_LIMITS, SLIDER(-20, 20), "m", \
                  "Where it is at time 0."), \
    PLACEMENT_ROW(rotation, SOOT_VECTOR, "0 0 0", TURN_LIMITS, SLIDER(-180, 180), "deg", \
                  "Its turn about x, y and z; z is applied first, then x, then y."), \
    PLACEMENT_ROW(on, SOOT_NAME, "none", LIMITS(0, 1), SLIDER(0, 1), "", \
                  "An object or a placed effect that it rides on, in whose space it then is.")

#define MOTION_ROWS \
    PLACEMENT_ROW(velocity, SOOT_VECTOR, "0 0 0", LIMITS(-1e4, 1e4), SLIDER(-20, 20), "m/s", \
                  "How it moves."), \
    PLACEMENT_ROW(spin, SOOT_VECTOR, "0 0 0", LIMITS(-1e4, 1e4), SLIDER(-180, 180), "deg/s", \
                  "The axis that it turns about, with the rate as its length."), \
    PLACEMENT_ROW(position_keys, SOOT_KEYFRAMES, "0 0 0", PLACE_LIMITS, SLIDER(-20, 20), "m", \
                  "A smooth path over time in seconds, added to the position."), \
    PLACEMENT_ROW(rotation_keys, SOOT_KEYFRAMES, "0 0 0", TURN_LIMITS, SLIDER(-180, 180), "deg", \
                  "The same, added to the rotation."), \
    PLACEMENT_ROW(loop, SOOT_SWITCH, "off", LIMITS(0, 1), SLIDER(0, 1), "", \
                  "Starts the keyframes again after the last."), \
    PLACEMENT_ROW(trigger, SOOT_NAME, "none", LIMITS(0, 1), SLIDER(0, 1), "", \
                  "If named, the keyframes wait. Each firing plays them forward, then back.")
// clang-format on

#define ROW_STRUCT object_params
static const param_row object_rows[] = {
    ROW_CHOICE(
        shape, "plane", "plane|box|sphere|capsule|mesh",
        "A plane faces up and is solid below. A mesh is solid from either side of a triangle."),
    ROW_PLAIN(file, SOOT_PATH, "none",
              "A mesh's OBJ, STL, PLY, glTF or GLB file. It keeps its own coordinates."),
    POSE_ROWS,
    ROW(scale, SOOT_NUMBER, "1", LIMITS(1e-6, 1e6), SLIDER(0.1, 5), "",
        "Multiplies its size: 0.001 for a mesh in millimetres."),
    ROW_CHOICE(up, "y", "y|z|x", "The axis that points up in the mesh's file."),
    ROW(extent, SOOT_VECTOR, "1 1 1", LIMITS(0, 1e6), SLIDER(0, 20), "m",
        "A box's full size. Its y is the distance between a capsule's two centres."),
    ROW(radius, SOOT_NUMBER, "1", LIMITS(0, 1e6), SLIDER(0, 5), "m", "Of a sphere or a capsule."),
    ROW_PLAIN(collide, SOOT_SWITCH, "on", "Whether it stops particles, hair and air."),
    ROW_PLAIN(visible, SOOT_SWITCH, "on", "Whether it is drawn."),
    ROW_PLAIN(shadow, SOOT_SWITCH, "on", "Whether it casts shadows from the sun, lamps and fires."),
    ROW_PLAIN(draggable, SOOT_SWITCH, "off",
              "Whether dragging it in the window moves it, with all that rides on it."),
    ROW_PLAIN(color, SOOT_COLOR, "#ffffffff", "Multiplies its colours."),
    ROW_CHOICE(surface, "auto", "auto|plain|earth|grass|snow|stone|blocks|wet_blocks|wood|water",
               "A pattern that is fixed in the world. Snow lies on what faces up. Auto is earth "
               "for a plane and plain for the rest."),
    ROW_OR_WORD(temperature, SOOT_NUMBER, "air", LIMITS(1, 20000), SLIDER(250, 700), "K",
                "As a thermal view sees it. Built-in models add their own warm parts."),
    ROW(emissivity, SOOT_NUMBER, "0.9", LIMITS(0, 1), SLIDER(0, 1), "",
        "In a thermal view: the share that is its own heat. The rest mirrors the air's."),
    MOTION_ROWS,
};
#undef ROW_STRUCT

#define ROW_STRUCT place_params
static const param_row place_rows[] = {
    ROW_PLAIN(effect, SOOT_PATH, "none", "The .soot file."),
    POSE_ROWS,
    ROW(start, SOOT_NUMBER, "0", LIMITS(0, 1e6), SLIDER(0, 60), "s",
        "When the effect starts: at the first step's start from this time on."),
    ROW_OR_WORD(duration, SOOT_NUMBER, "forever", LIMITS(0, 1e6), SLIDER(0, 60), "s",
                "How long it runs. Its live particles then run their course."),
    ROW(count, SOOT_INTEGER, "1", LIMITS(1, MAX_COPIES), SLIDER(1, 1000), "",
        "Copies of the effect, spread evenly around the position. Distant ones become impostors."),
    ROW(spacing, SOOT_NUMBER, "5", LIMITS(0, 1e4), SLIDER(0, 30), "m",
        "The distance between copies."),
    ROW(scale, SOOT_NUMBER, "1", LIMITS(1e-4, 1e4), SLIDER(0.1, 5), "",
        "Multiplies every length, speed and acceleration in the effect: the same look, but "
        "larger."),
    ROW(time_scale, SOOT_NUMBER, "1", LIMITS(1e-3, 1e3), SLIDER(0.1, 4), "",
        "The effect's own seconds in one of the scene's."),
    ROW_PLAIN(tint, SOOT_COLOR, "#ffffffff",
              "A grey multiplies its colours. A strong colour takes the place of their hue, and "
              "the glow's."),
    ROW(stagger, SOOT_NUMBER, "0", LIMITS(0, 1e6), SLIDER(0, 10), "s",
        "The copies start at moments that are spread evenly over this time."),
    ROW_OR_WORD(repeat, SOOT_NUMBER, "never", LIMITS(0.001, 1e6), SLIDER(0.2, 20), "s",
                "The interval at which each copy starts again, beside what is left of it."),
    ROW_PLAIN(inputs, SOOT_TEXT, "none",
              "Values for the effect's inputs in place of its own, as in size 0.5, smoke 2."),
    ROW_PLAIN(target, SOOT_NAME, "none",
              "An object, a lamp or a placed effect at which its beams end."),
    MOTION_ROWS,
};
#undef ROW_STRUCT

#define ROW_STRUCT scene_force_params
static const param_row force_rows[] = {
    FORCE_ROWS,
    POSE_ROWS,
    MOTION_ROWS,
};
#undef ROW_STRUCT

#define ROW_STRUCT lamp_params
static const param_row lamp_rows[] = {
    POSE_ROWS,
    ROW_PLAIN(color, SOOT_COLOR, "#ffffffff", "The colour of its light."),
    ROW(intensity, SOOT_NUMBER, "1", LIMITS(0, 1e9), SLIDER(0, 20), "",
        "The brightness of a white surface that faces it from 1 m."),
    ROW(radius, SOOT_NUMBER, "0.2", LIMITS(0.001, 1e4), SLIDER(0.01, 2), "m",
        "Its size, within which the light gets no brighter."),
    ROW(length, SOOT_NUMBER, "0", LIMITS(0, 1e4), SLIDER(0, 30), "m",
        "Makes it a strip along its own z."),
    MOTION_ROWS,
};
#undef ROW_STRUCT

#define ROW_STRUCT trigger_params
static const param_row trigger_rows[] = {
    ROW_PLAIN(key, SOOT_NAME, "none",
              "A letter that fires it in the window: one of F, I, M, O, P, U, X, Y and Z."),
    ROW_OR_WORD(time, SOOT_NUMBER, "never", LIMITS(0, 1e6), SLIDER(0, 60), "s",
                "When it fires by itself: at the first step's start from this time on."),
    ROW_OR_WORD(repeat, SOOT_NUMBER, "never", LIMITS(0.001, 1e6), SLIDER(0.2, 20), "s",
                "The interval at which it fires again."),
};
#undef ROW_STRUCT

#define ROW_STRUCT animation_params
static const param_row animation_rows[] = {
    ROW_PLAIN(parameter, SOOT_TEXT, "none",
              "The path of a number in an effect or in [world], which this sets at each step."),
    ROW(values, SOOT_CURVE, "0", LIMITS(-1e9, 1e9), SLIDER(0, 1), "",
        "Its values, from the start at 0 to the end of the duration at 1. They are held to its "
        "limits."),
    ROW(start, SOOT_NUMBER, "0", LIMITS(0, 1e6), SLIDER(0, 60), "s",
        "Until then, it has the first value."),
    ROW(duration, SOOT_NUMBER, "1", LIMITS(0.001, 1e6), SLIDER(0.1, 60), "s",
        "After this long, it keeps the last."),
    ROW_OR_WORD(repeat, SOOT_NUMBER, "never", LIMITS(0.001, 1e6), SLIDER(0.2, 60), "s",
                "The interval at which it starts again."),
};
#undef ROW_STRUCT

#define ROW_STRUCT probe_params
static const param_row probe_rows[] = {
    ROW(position, SOOT_VECTOR, "0 1.6 0", PLACE_LIMITS, SLIDER(-20, 20), "m",
        "Where the visibility through the smoke is read, for the panel and for sim."),
    ROW(heights, SOOT_RANGE, "0..2.4", PLACE_LIMITS, SLIDER(0, 10), "m",
        "The floor and the ceiling there, between which the smoke layer's height is found."),
};
#undef ROW_STRUCT

static const param_group stage_groups[] = {
    {"sky", "Sky"}, {"sun", "Light"}, {"visibility", "Distance"}, {"exposure", "Picture"}, {0}};
static const param_group object_groups[] = {{"shape", "Shape"},
                                            {"collide", "Behaviour"},
                                            {"color", "Surface"},
                                            {"velocity", "Motion"},
                                            {0}};
static const param_group place_groups[] = {{"effect", "Effect"}, {"velocity", "Motion"}, {0}};
static const param_group force_groups[] = {{"kind", "Force"}, {"velocity", "Motion"}, {0}};
static const param_group lamp_groups[] = {{"position", "Lamp"}, {"velocity", "Motion"}, {0}};

const param_table animation_table = {
    "animate", true, sizeof(animation_params), animation_rows, COUNT_OF(animation_rows), NULL};
const param_table probe_table = {
    "probe", true, sizeof(probe_params), probe_rows, COUNT_OF(probe_rows), NULL};
const param_table trigger_table = {
    "trigger", true, sizeof(trigger_params), trigger_rows, COUNT_OF(trigger_rows), NULL};
const param_table camera_table = {
    "camera", false, sizeof(camera_params), camera_rows, COUNT_OF(camera_rows), NULL};
const param_table stage_table = {
    "stage", false, sizeof(stage_params), stage_rows, COUNT_OF(stage_rows), stage_groups};
const param_table object_table = {
    "object", true, sizeof(object_params), object_rows, COUNT_OF(object_rows), object_groups};
const param_table place_table = {
    "place", true, sizeof(place_params), place_rows, COUNT_OF(place_rows), place_groups};
const param_table scene_force_table = {
    "force", true, sizeof(scene_force_params), force_rows, COUNT_OF(force_rows), force_groups};
const param_table lamp_table = {
    "lamp", true, sizeof(lamp_params), lamp_rows, COUNT_OF(lamp_rows), lamp_groups};

const param_table *const scene_tables[] = {
    &camera_table, &stage_table,   &object_table,    &place_table, &scene_force_table,
    &lamp_table,   &trigger_table, &animation_table, &probe_table, NULL};
