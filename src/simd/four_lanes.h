// What SSE2, NEON and WebAssembly share, since none has an instruction for it. It follows their
// types.
#ifndef SIMD_FOUR_LANES_H
#define SIMD_FOUR_LANES_H

WIDE wint wi_gather(const void *words, wint index) {
    uint32_t found[4];
    for (int i = 0; i < 4; i++) {
        memcpy(&found[i], word_at(words, index[i]), sizeof found[i]);
    }
    return (wint){found[0], found[1], found[2], found[3]};
}

#endif
