// Linked into the program for sanitizer runs. The leak check comes after the graphics driver has
// been unloaded, when its leaks could no longer be told from ours by the library's name.
#include <dlfcn.h>

// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name)
__attribute__((visibility("default"))) int dlclose(void *library) {
    (void)library;
    return 0;
}
