#include "app/platform/large_buffer.h"

#include <stdlib.h>

#ifdef __linux__
#include <sys/mman.h>
#endif

enum {
    HUGE_PAGE = 2 << 20
};

void *large_buffer_allocate(size_t bytes) {
#ifdef MADV_HUGEPAGE
    void *memory;
    if (bytes >= HUGE_PAGE && posix_memalign(&memory, HUGE_PAGE, bytes) == 0) {
        (void)madvise(memory, bytes, MADV_HUGEPAGE); // Only a hint: small pages work as well.
        return memory;
    }
#endif
    return malloc(bytes);
}
