// This instruction set's table of the frame's kernels.
#include "frame/kernels.h"

extern const frame_kernels KERNEL(frame_table);
const frame_kernels KERNEL(frame_table) = {FRAME_KERNELS(KERNEL_ENTRY)};
