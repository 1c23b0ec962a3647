// This instruction set's table of kernels.
#include "sim/kernels.h"

extern const kernel_table KERNEL(kernels);
const kernel_table KERNEL(kernels) = {KERNELS(KERNEL_ENTRY) GAS_KERNELS(NARROW_ENTRY)};
