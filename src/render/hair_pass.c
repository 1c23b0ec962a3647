#include "render/passes.h"

void hair_upload(renderer *drawer, const shot *picture) {
    (void)drawer;
    (void)picture;
}
void hair_draw_shadows(renderer *drawer, const shot *picture) {
    (void)drawer;
    (void)picture;
}
void hair_draw(renderer *drawer, const shot *picture) {
    (void)drawer;
    (void)picture;
}
void hair_free(renderer *drawer) {
    (void)drawer;
}
