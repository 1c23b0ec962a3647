// A .tfx file.
#include "fuzz/strand_files.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    decode_strands("input.tfx", bytes, size);
    return 0;
}
