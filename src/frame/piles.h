// The last stage of the sort by depth: puts collected items in their exact order, and delivers
// them.
#ifndef FRAME_PILES_H
#define FRAME_PILES_H

#include "frame/sort.h"
#include "sim/kernels.h"

// Items that wait in one side of the spare arrays, at the places where they will be delivered.
typedef struct spare_run {
    int side;
    size_t first, count;
} spare_run;

// The pile's items belong at `first` onward.
void pile_finish(const depth_sort *sort, const kernel_table *kernels, pile *target, size_t first);

// For more items than a pile holds.
void piles_finish_run(const depth_sort *sort, const kernel_table *kernels, pile *scratch,
                      spare_run run);

#endif
