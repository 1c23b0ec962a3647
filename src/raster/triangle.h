// A triangle as four planes over the picture: one for each corner's weight, and one for the depth.
// They are found without dividing by w (Olano and Greer), so that nothing need be clipped.
#ifndef RASTER_TRIANGLE_H
#define RASTER_TRIANGLE_H

#include "raster/tiles.h"

// Divided by w, it is in pixels, and its z is a depth that grows away from the eye.
typedef struct projected {
    float x, y, z, w;
} projected;

typedef struct viewport {
    float matrix[16]; // To a `projected`.
    int width, height;
    float nearest; // The least depth that is drawn. The greatest is 1 more.
    float margin;  // How far from a pixel's middle its samples may be.
} viewport;

// For a matrix to OpenGL's clip space. Depths that are reversed become negative.
viewport viewport_of(const float to_clip[16], int width, int height, bool is_reversed);

typedef struct screen_plane {
    float across, upward;
    double start;
} screen_plane;

enum {
    DEPTH_PLANE = 3
};

// Inside it, no weight is negative. Divided by their sum, they are right in perspective.
typedef struct triangle {
    screen_plane planes[4];
} triangle;

// False if it has no area or, with `fronts_only`, runs clockwise.
bool triangle_find_planes(triangle *made, const projected corners[3], bool fronts_only);

// The same, but returns the pixels that it may cover.
pixel_box triangle_set_up(triangle *made, const projected corners[3], const viewport *view,
                          bool fronts_only);

// The same planes, measured from a pixel's corner nearby.
typedef struct local_triangle {
    float across[4], upward[4], start[4];
    float least[3]; // A weight must be above this. Of two that share an edge, one has its pixels.
} local_triangle;

// False if it misses the square of `side` pixels from there.
static inline bool triangle_near(local_triangle *made, const triangle *from, int left, int bottom,
                                 float side) {
    bool touches = true;
    for (int i = 0; i < 4; i++) {
        const screen_plane *plane = &from->planes[i];
        made->across[i] = plane->across;
        made->upward[i] = plane->upward;
        made->start[i] =
            (float)((double)plane->across * left + (double)plane->upward * bottom + plane->start);
    }
    for (int i = 0; i < 3; i++) {
        const float across = made->across[i], upward = made->upward[i];
        made->least[i] = (across != 0 ? across : upward) > 0 ? -1e-37f : 0;
        touches &= made->start[i] + side * (maxf(across, 0) + maxf(upward, 0)) >= 0;
    }
    return touches;
}

#endif
