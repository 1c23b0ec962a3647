// This instruction set's table of kernels.
#include "sim/kernels.h"

extern const struct frame_kernels KERNEL(frame_table);
extern const kernel_table KERNEL(kernels);
const kernel_table KERNEL(kernels) = {.frame = &KERNEL(frame_table),
                                      KERNELS(KERNEL_ENTRY) GAS_KERNELS(NARROW_ENTRY)};
