#include "frame/blob.h"

#define GAUSSIAN_VOLUME 15.7496f // (2 pi)^1.5

// The axes are the rows of the inverse of the covariance's Cholesky factor.
soot_blob blob_fit(const blob_sums *sums, v3 origin, float blur) {
    if (!(sums->weight > 1e-30f)) {
        return (soot_blob){0};
    }
    const float per_weight = 1 / sums->weight, spread = blur * sums->radius * per_weight,
                least = spread * spread + 1e-20f;
    const v3 mean = v3_scale(sums->offset, per_weight);
    const v3 square =
        v3_add(v3_sub(v3_scale(sums->square, per_weight), v3_mul(mean, mean)), v3_all(least));
    const v3 product = v3_sub(v3_scale(sums->product, per_weight),
                              (v3){mean.x * mean.y, mean.x * mean.z, mean.y * mean.z});

    const float xx = sqrtf(maxf(square.x, least)), yx = product.x / xx, zx = product.y / xx;
    const float yy = sqrtf(maxf(square.y - yx * yx, least)), zy = (product.z - zx * yx) / yy;
    const float zz = sqrtf(maxf(square.z - zx * zx - zy * zy, least));
    return (soot_blob){
        .centre = v3_add(origin, mean),
        .axes = {{1 / xx, 0, 0},
                 {-yx / (xx * yy), 1 / yy, 0},
                 {(yx * zy - zx * yy) / (xx * yy * zz), -zy / (yy * zz), 1 / zz}},
        .peak = sums->weight / (GAUSSIAN_VOLUME * xx * yy * zz),
    };
}
