// The measures that the parts of the airliner's cabin share. The aisle runs along z, the floor is
// at y = 0, and the front is toward -z.
#ifndef TOOLS_MODELS_CABIN_H
#define TOOLS_MODELS_CABIN_H

#include "tools/models/builder.h"

#define CABIN_END 7.5f // Either way from the middle.
#define FIRST_ROW (-4.3f)
#define ROW_PITCH 0.8f

enum {
    CABIN_ROWS = 14
};

// The walls, floor and bins alone, and the seats alone, before any shading is baked.
void cabin_add_shell(builder *into, bool coarse);
void cabin_add_seats(builder *into);

#endif
