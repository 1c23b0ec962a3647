// The two sheets that smoke is drawn from. Within a cell, x runs right and y runs with the rows.
//   rolling.png: the frames of one billow, which loop. Light from +x less light from -x; the same
//     for y; openness; 1 - exp(-thickness / 4).
//   wisps.png: the thickness of the last filaments; swirling noise; the thickness of worn smoke.
#ifndef IMAGE_BILLOWS_H
#define IMAGE_BILLOWS_H

#define BILLOW_SIDE 128
#define BILLOW_FRAMES 64
#define BILLOW_TURNS 5 // In all the frames. In one turn, a lump grows to over twice its size.
#define WISP_COUNT 16
#define WISP_REACH 0.88f // Of half a cell.

#endif
