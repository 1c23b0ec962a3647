// The parameters of [hair NAME].
#include "base/memory.h"
#include "sim/hair.h"

#define ROW_STRUCT hair_params
static const param_row rows[] = {
    ROW(length, SOOT_NUMBER, "0.36", LIMITS(0.005, 100), SLIDER(0.05, 0.7), "m",
        "Of a strand from the crown. Lower ones are shorter, so that the ends are level."),
    ROW(parting, SOOT_NUMBER, "0.2", LIMITS(-0.8, 0.8), SLIDER(-0.6, 0.6), "",
        "Where the parting runs, as a share of the scalp's radius in x."),
    ROW(volume, SOOT_NUMBER, "0.016", LIMITS(0, 10), SLIDER(0, 0.04), "m",
        "How far the top layer stands off the scalp."),
    ROW(scalp, SOOT_VECTOR, "0.073 0.084 0.093", LIMITS(0.001, 100), SLIDER(0.03, 0.2), "m",
        "The radii of the unseen ellipsoid that the hair grows on. The face is toward +z."),
    ROW(position, SOOT_VECTOR, "0 0 0", LIMITS(-1e5, 1e5), SLIDER(-1, 1), "m",
        "The scalp's centre, from the effect's origin."),
    ROW(strands, SOOT_INTEGER, "320", LIMITS(1, 5000), SLIDER(50, 1000), "",
        "Control hairs, which are simulated."),
    ROW(points, SOOT_INTEGER, "12", LIMITS(2, MAX_HAIR_POINTS), SLIDER(4, 20), "",
        "Points along a control hair."),
    ROW(stiffness, SOOT_NUMBER, "60", LIMITS(0, 1000), SLIDER(0, 200), "1/s",
        "How fast the hair near the roots springs back to its combed shape."),
    ROW(gravity, SOOT_NUMBER, "1", LIMITS(-100, 100), SLIDER(-1, 2), "",
        "The share of the world's gravity that pulls on the hair."),
    ROW(drag, SOOT_NUMBER, "4", LIMITS(0, 1000), SLIDER(0, 20), "1/s",
        "How fast a strand takes on the part of the wind that blows across it."),
    ROW(flutter, SOOT_NUMBER, "0.5", LIMITS(0, 5), SLIDER(0, 1), "",
        "Eddies around the head, as a share of the wind's speed."),
    ROW_PLAIN(collide, SOOT_SWITCH, "on", "Whether control hairs stay out of colliders."),
    ROW(hairs, SOOT_INTEGER, "9000", LIMITS(0, 200000), SLIDER(500, 30000), "",
        "Hairs drawn at high quality, each blended from three control hairs."),
    ROW(width, SOOT_NUMBER, "0.0008", LIMITS(0, 1), SLIDER(0.0001, 0.003), "m",
        "Of a drawn hair, which stands for many real ones."),
    ROW(clumping, SOOT_NUMBER, "0.6", LIMITS(0, 1), SLIDER(0, 1), "",
        "How far hairs gather into locks toward their tips."),
    ROW(wave, SOOT_NUMBER, "0.007", LIMITS(0, 10), SLIDER(0, 0.02), "m",
        "The height of the waves in the hair."),
    ROW(frizz, SOOT_NUMBER, "0.003", LIMITS(0, 10), SLIDER(0, 0.015), "m",
        "How far single hairs stray from their lock."),
    ROW_PLAIN(color, SOOT_COLOR, "#6b4028ff", "The hair's colour."),
};

const param_table hair_table = {"hair", true, sizeof(hair_params), rows, COUNT_OF(rows)};
