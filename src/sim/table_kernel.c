// This instruction set's table of kernels.
#include "sim/kernels.h"

#define KERNEL_ENTRY(name, result, arguments) .name = KERNEL(name),

extern const kernel_table KERNEL(kernels);
const kernel_table KERNEL(kernels) = {KERNELS(KERNEL_ENTRY)};
