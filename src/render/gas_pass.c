#include "render/passes.h"

void gas_draw_behind_sprites(renderer *drawer, const shot *picture) {
    (void)drawer;
    (void)picture;
}
void gas_draw_over_picture(renderer *drawer, const shot *picture) {
    (void)drawer;
    (void)picture;
}
void gas_free(renderer *drawer) {
    (void)drawer;
}
