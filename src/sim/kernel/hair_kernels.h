// The vector loops of hair.
#ifndef SIM_KERNEL_HAIR_KERNELS_H
#define SIM_KERNEL_HAIR_KERNELS_H

#include "sim/hair.h"

#define HAIR_KERNELS(X) \
    X(move_hair, void, (const hair *target, const step_context *step, int begin, int end))

#endif
