// The parameters of [force NAME] in an effect.
#include "base/memory.h"
#include "sim/params.h"

#define ROW_STRUCT force_params
static const param_row rows[] = {
    FORCE_ROWS,
    ROW(position, SOOT_VECTOR, "0 0 0", LIMITS(-1e5, 1e5), SLIDER(-10, 10), "m",
        "Its centre, from the effect's origin."),
};

const param_table force_table = {"force", true, sizeof(force_params), rows, COUNT_OF(rows), NULL};
