// The colour of hot things. soot_glow() is built from these.
#ifndef BASE_BLACKBODY_H
#define BASE_BLACKBODY_H

typedef struct chromaticity {
    float x, y; // CIE 1931
} chromaticity;

// Valid from 1000 to 15000 K, and held at those ends beyond.
chromaticity blackbody_chromaticity(float kelvin);

// 1 at 1500 K, and 0 below about 800 K, where a glow first shows.
float blackbody_brightness(float kelvin);

#endif
