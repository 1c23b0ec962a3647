// Memory for a buffer that may be many megabytes long, and is not read in order.
#ifndef APP_PLATFORM_LARGE_BUFFER_H
#define APP_PLATFORM_LARGE_BUFFER_H

#include <stddef.h>

// Like malloc(), but in huge pages where the system has them. Release it with free().
void *large_buffer_allocate(size_t bytes);

#endif
