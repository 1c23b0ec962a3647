#ifndef IMAGE_MODEL_HEADER_H
#define IMAGE_MODEL_HEADER_H

#include <stdint.h>

// A built-in model is this header, its vertices and its indices, just as they lie in memory. The
// build writes them and compiles them in, so they never meet another machine.
typedef struct model_header {
    uint32_t vertex_count, index_count, closed;
} model_header;

#endif
