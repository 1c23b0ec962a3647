// This instruction set's table of passes.
#include "stage/cpu/workshop.h"

extern const stage_kernels KERNEL(stage_passes);
const stage_kernels KERNEL(stage_passes) = {STAGE_KERNELS(KERNEL_ENTRY)};
