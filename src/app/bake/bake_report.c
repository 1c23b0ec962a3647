// Says how good a sheet is.
#include "app/bake/bake.h"

#include "app/job.h"

#include <stdio.h>
#include <stdlib.h>

// Past these, there is a warning.
#define WORST_SEAM 1.5
#define WORST_CLIPPING 0.01f
#define WORST_OVEREXPOSURE 0.05f

// In levels, summed over the cell. A straight colour counts only as far as it is seen.
static double cell_difference(const bake_plan *plan, const image *sheet, const int frames[2]) {
    double sum = 0;
    for (int i = 0; i < plan->cell[0] * plan->cell[1]; i++) {
        int levels[2][4];
        for (int side = 0; side < 2; side++) {
            const int x = frames[side] % plan->asked.grid[0] * plan->cell[0] + i % plan->cell[0];
            const int y = frames[side] / plan->asked.grid[0] * plan->cell[1] + i / plan->cell[0];
            const uint8_t *pixel =
                sheet->pixels + 4 * ((size_t)y * (size_t)sheet->width + (size_t)x);
            for (int c = 0; c < 4; c++) {
                levels[side][c] =
                    pixel[c] * (c == 3 || image_is_premultiplied(sheet) ? 255 : pixel[3]);
            }
        }
        for (int c = 0; c < 4; c++) {
            sum += abs(levels[0][c] - levels[1][c]) / 255.0;
        }
    }
    return sum;
}

double bake_measure_seam(const bake_plan *plan, const image *sheet) {
    double steps = 0;
    for (int frame = 1; frame < plan->frames; frame++) {
        steps += cell_difference(plan, sheet, (int[]){frame - 1, frame}) / (plan->frames - 1);
    }
    return steps > 0 ? cell_difference(plan, sheet, (int[]){plan->frames - 1, 0}) / steps : 0;
}

void bake_print_report(const bake_plan *plan, const bake_sheets *sheets) {
    const bake_options *asked = &plan->asked;
    const v3 size = v3_sub(plan->window.high, plan->window.low);
    job_clear_progress();
    printf("%s: %d frames of %dx%d pixels and %.3g x %.3g m, at %.4g a second from %.4g s\n",
           asked->output, plan->frames, plan->cell[0], plan->cell[1], size.x, size.y,
           1 / plan->interval, plan->moments[0]);
    if (plan->fade > 0) {
        printf("  faded out    by %.3g s; --to and --fade choose otherwise\n",
               plan->moments[plan->frames - 1]);
    }
    if (asked->pack) {
        printf("  packed       into %dx%d pixels\n", sheets->images[SHEET_COLOR].width,
               sheets->images[SHEET_COLOR].height);
    }
    if (asked->loop) {
        printf("  seam         %.2f times an ordinary step\n", sheets->seam);
    }
    printf("  clipped      %.1f%% of the fullest frame\n", 100 * plan->clipped);
    printf("  overexposed  %.1f%% of the visible pixels\n", 100 * sheets->overexposed);
    fflush(stdout);

    if (plan->endless) {
        fputs("Warning: the effect goes on, so this is only its start. Try --loop, or --to.\n",
              stderr);
    }
    if (asked->loop && sheets->seam > WORST_SEAM) {
        fputs("Warning: the seam will show. Does the effect burst there? Try another --from.\n",
              stderr);
    }
    if (plan->clipped > WORST_CLIPPING) {
        fputs("Warning: the effect is clipped at the cells' borders. Try a larger --width.\n",
              stderr);
    }
    if (sheets->overexposed > WORST_OVEREXPOSURE) {
        fputs("Warning: much of the sheet is overexposed. Try a lower --set stage.exposure.\n",
              stderr);
    }
}
