// This instruction set's table of passes.
#include "render/cpu/easel.h"

extern const pass_table KERNEL(passes);
const pass_table KERNEL(passes) = {PASS_KERNELS(KERNEL_ENTRY)};
