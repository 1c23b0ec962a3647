// The parameters of [hair NAME].
#include "sim/hair/groom.h"

#define ROW_STRUCT hair_params
static const param_row rows[] = {
    // The cut.
    ROW_CHOICE(
        style, "loose", "loose|bob|ponytail|swept",
        "Parted and falling; cut at the chin, with a fringe; tied at the back; or combed back."),
    ROW(length, SOOT_NUMBER, "0.36", LIMITS(0.005, 100), SLIDER(0.05, 0.7), "m",
        "Of a strand from the crown. Lower ones are shorter, so that the ends are level."),
    ROW(parting, SOOT_NUMBER, "0.25", LIMITS(-0.6, 0.6), SLIDER(-0.6, 0.6), "",
        "Where the parting runs, as a share of the scalp's radius in x. A bob's is central."),
    ROW(volume, SOOT_NUMBER, "0.017", LIMITS(0, 10), SLIDER(0, 0.04), "m",
        "How far the top layer stands off the scalp."),
    ROW(scalp, SOOT_VECTOR, "0.072 0.083 0.092", LIMITS(0.001, 100), SLIDER(0.03, 0.2), "m",
        "The radii of the unseen skull that the hair grows on. The face is toward +z."),
    ROW(position, SOOT_VECTOR, "0 0 0", LIMITS(-1e5, 1e5), SLIDER(-1, 1), "m",
        "The scalp's centre or the file's origin, from the effect's origin."),
    ROW(strands, SOOT_INTEGER, "384", LIMITS(MIN_SCALP_ROOTS, 5000), SLIDER(50, 1000), "",
        "Control hairs, which are simulated: one at each vertex of the scalp's mesh."),
    ROW(points, SOOT_INTEGER, "14", LIMITS(2, MAX_HAIR_POINTS), SLIDER(4, 20), "",
        "Points along a control hair."),
    ROW_PLAIN(
        file, SOOT_PATH, "none",
        "A .hair or .tfx file, whose strands become the control hairs in place of those above."),
    ROW(scale, SOOT_NUMBER, "1", LIMITS(1e-6, 1e6), SLIDER(0.001, 2), "",
        "Multiplies the file's size: 0.01 for one in centimetres."),
    ROW_CHOICE(up, "y", "y|z|x", "The axis that points up in the file."),

    // Motion.
    ROW(hold, SOOT_NUMBER, "0", LIMITS(0, 1), SLIDER(0, 1), "",
        "Blends toward the rest pose: 0 leaves the hair free, and 1 holds it rigid."),
    ROW(stiffness, SOOT_NUMBER, "110", LIMITS(0, 1000), SLIDER(0, 300), "1/s",
        "How fast the hair at the roots springs back to its rest pose."),
    ROW_OR_WORD(stiff_length, SOOT_NUMBER, "auto", LIMITS(1e-4, 100), SLIDER(0.01, 0.5), "m",
                "The stiffness falls by e over this distance. Auto is 0.14 of the longest strand; "
                "0.4 for a file."),
    ROW(bending, SOOT_NUMBER, "90", LIMITS(0, 10000), SLIDER(0, 300), "1/s",
        "How fast a kink between two segments springs back."),
    ROW(cohesion, SOOT_NUMBER, "10", LIMITS(0, 1000), SLIDER(0, 40), "1/s",
        "How fast locks that meet take on each other's velocity, and so do not pass through."),
    ROW(gravity, SOOT_NUMBER, "1", LIMITS(-100, 100), SLIDER(-1, 2), "",
        "The share of the world's gravity that pulls on the hair."),
    ROW(drag, SOOT_NUMBER, "4", LIMITS(0, 1000), SLIDER(0, 20), "1/s",
        "How fast a strand takes on the part of the wind that blows across it."),
    ROW(flutter, SOOT_NUMBER, "0.5", LIMITS(0, 5), SLIDER(0, 2), "",
        "Eddies around the head, as a share of the wind's speed."),
    ROW_PLAIN(collide, SOOT_SWITCH, "on", "Whether the hair stays out of colliders."),
    ROW(substep_rate, SOOT_INTEGER, "240", LIMITS(60, 2000), SLIDER(120, 960), "1/s",
        "The fewest passes of the solver a second. More are more exact, and no stiffer."),

    // Looks.
    ROW_PLAIN(visible, SOOT_SWITCH, "on",
              "Whether the layer is drawn. It is simulated either way."),
    ROW(hairs, SOOT_INTEGER, "20000", LIMITS(0, 200000), SLIDER(500, 40000), "",
        "Hairs drawn at high quality, to the nearest whole number for each wisp."),
    ROW(drawn_points, SOOT_INTEGER, "36", LIMITS(2, MAX_DRAWN_POINTS), SLIDER(8, 64), "",
        "Points along a drawn hair at high quality."),
    ROW(locks, SOOT_INTEGER, "110", LIMITS(1, 1000), SLIDER(20, 300), "",
        "The locks that grown hair gathers into."),
    ROW(width, SOOT_NUMBER, "0.00045", LIMITS(0, 1), SLIDER(0.0001, 0.003), "m",
        "Of a drawn hair, which stands for several real ones."),
    ROW(clumping, SOOT_NUMBER, "0.75", LIMITS(0, 1), SLIDER(0, 1), "",
        "How far hairs gather into wisps, and wisps into locks, toward their tips."),
    ROW(wave, SOOT_NUMBER, "0.011", LIMITS(0, 10), SLIDER(0, 0.025), "m",
        "The height of the waves in grown hair. Wind pulls them straighter."),
    ROW(wavelength, SOOT_NUMBER, "0.13", LIMITS(0.001, 100), SLIDER(0.05, 0.3), "m",
        "From one wave to the next."),
    ROW(frizz, SOOT_NUMBER, "0.0007", LIMITS(0, 10), SLIDER(0, 0.005), "m",
        "How far single hairs stray from their wisp."),
    ROW(flyaways, SOOT_NUMBER, "0.05", LIMITS(0, 1), SLIDER(0, 0.3), "",
        "The share of hairs that are fine, and stray ten times as far."),
    ROW_PLAIN(color, SOOT_COLOR, "#4e3826ff", "The hair's colour, and its opacity."),
    ROW(roughness, SOOT_NUMBER, "0.11", LIMITS(0.02, 1), SLIDER(0.04, 0.3), "",
        "Widens the highlights: the spread of the white one, as a sum of two angles' sines."),
    ROW(shine, SOOT_NUMBER, "1", LIMITS(0, 100), SLIDER(0, 3), "", "Multiplies the highlights."),
    ROW_CHOICE(technique, "ribbons", "ribbons|lines|msaa|supersampled|blurred|peeled|cards",
               "How hairs finer than a pixel are drawn. Sorted, blended ribbons look best."),
    ROW_CHOICE(shading, "marschner", "marschner|kajiya_kay",
               "The model of light on a fibre. Low quality always uses the cheaper Kajiya-Kay."),
};

static const param_group groups[] = {
    {"style", "Cut"}, {"hold", "Motion"}, {"visible", "Hairs"}, {"color", "Surface"}, {0}};

const param_table hair_table = {"hair", true, sizeof(hair_params), rows, COUNT_OF(rows), groups};
