// The last pass of the sort by depth: puts collected items in their exact order, and delivers
// them.
#ifndef FRAME_PARTITIONS_H
#define FRAME_PARTITIONS_H

#include "frame/kernels.h"
#include "frame/sort.h"

// Items that wait in one side of the spare arrays, at the places where they will be delivered.
typedef struct spare_run {
    int side;
    size_t first, count;
} spare_run;

// The partition's items belong at `first` onward.
void partition_finish(const depth_sort *sort, const kernel_table *kernels, partition *target,
                      size_t first);

// For more items than a partition holds.
void partitions_finish_run(const depth_sort *sort, const kernel_table *kernels, partition *scratch,
                           spare_run run);

#endif
