// Items are put in the tiles' bins by a counting sort, of which each task takes a share.
#include "raster/tiles.h"

#include <string.h>

enum {
    MOST_SHARES = 16,
    FEWEST_IN_SHARE = 4096,

    // With more than this in all its bins, a picture is drawn some rows of tiles at a time.
    MOST_ENTRIES = 1 << 24
};

typedef struct binning {
    const tiled_work *work;
    int across, down, shares;
    size_t *counts; // For each share in turn, of each tile. Later, where its next entry goes.
    size_t *starts; // Of each tile's bin.
    uint32_t *items;
    int first_row, end_row; // That are being drawn.
} binning;

void tile_to_rows(const void *grouped, void *rows) {
    for (int y = 0; y < TILE_SIDE; y++) {
        for (int x = 0; x < TILE_SIDE; x += GROUP_WIDTH) {
            memcpy((float *)rows + y * TILE_SIDE + x, (const float *)grouped + tile_offset(x, y),
                   sizeof(float[GROUP_WIDTH]));
        }
    }
}

void tile_from_rows(void *grouped, const void *rows) {
    for (int y = 0; y < TILE_SIDE; y++) {
        for (int x = 0; x < TILE_SIDE; x += GROUP_WIDTH) {
            memcpy((float *)grouped + tile_offset(x, y), (const float *)rows + y * TILE_SIDE + x,
                   sizeof(float[GROUP_WIDTH]));
        }
    }
}

// Counts a share's entries or, once there is room for them, writes them.
static void bin_share(void *job, int share) {
    const binning *self = job;
    const pixel_box *boxes = self->work->boxes;
    const int across = self->across, first_row = self->first_row, end_row = self->end_row;
    size_t *counts = self->counts + (size_t)share * (size_t)(across * self->down);
    uint32_t *items = self->items;
    const size_t each = self->work->count / (size_t)self->shares;
    const size_t end = share + 1 < self->shares ? each * (size_t)(share + 1) : self->work->count;

    for (size_t i = each * (size_t)share; i < end; i++) {
        const pixel_box box = boxes[i];
        if (box_is_empty(box)) {
            continue;
        }
        const int left = box.left / TILE_SIDE, right = tiles_along(box.right);
        const int top = mini(tiles_along(box.top), end_row);
        for (int y = maxi(box.bottom / TILE_SIDE, first_row); y < top; y++) {
            for (int x = left; x < right; x++) {
                const size_t place = counts[y * across + x]++;
                if (items) {
                    items[place] = (uint32_t)i;
                }
            }
        }
    }
}

// Takes as many rows as fit. Returns how many entries they have.
static size_t lay_out_rows(binning *self) {
    const int tiles = self->across * self->down;
    size_t total = 0;
    self->first_row = self->end_row;
    for (; self->end_row < self->down && total < MOST_ENTRIES; self->end_row++) {
        for (int i = self->end_row * self->across; i < (self->end_row + 1) * self->across; i++) {
            self->starts[i] = total;
            for (int share = 0; share < self->shares; share++) {
                const size_t count = self->counts[share * tiles + i];
                self->counts[share * tiles + i] = total;
                total += count;
            }
            self->starts[i + 1] = total;
        }
    }
    return total;
}

static void draw_tile(void *job, int number) {
    const binning *self = job;
    const tiled_work *work = self->work;
    const int index = self->first_row * self->across + number;
    tile where = {.index = index,
                  .left = index % self->across * TILE_SIDE,
                  .bottom = index / self->across * TILE_SIDE};
    where.width = mini(work->width - where.left, TILE_SIDE);
    where.height = mini(work->height - where.bottom, TILE_SIDE);
    if (self->items) {
        where.items = self->items + self->starts[index];
        where.item_count = self->starts[index + 1] - self->starts[index];
    }
    work->draw(work->job, &where);
}

bool tiles_draw(tile_bins *bins, const scheduler *tasks, const tiled_work *work) {
    const size_t shares = work->count / FEWEST_IN_SHARE + 1;
    binning self = {.work = work,
                    .across = tiles_along(work->width),
                    .down = tiles_along(work->height),
                    .shares = shares < MOST_SHARES ? (int)shares : MOST_SHARES};
    const size_t tiles = (size_t)self.across * (size_t)self.down;
    self.counts = SCRATCH_ARRAY(&bins->counts, size_t, tiles * (size_t)(self.shares + 1) + 1);
    if (!self.counts) {
        return false;
    }
    self.starts = self.counts + tiles * (size_t)self.shares;
    memset(self.counts, 0, sizeof(size_t) * tiles * (size_t)self.shares);
    self.end_row = self.down;
    tasks_run(tasks, bin_share, &self, self.shares);

    for (self.end_row = 0; self.end_row < self.down;) {
        self.items = SCRATCH_ARRAY(&bins->items, uint32_t, lay_out_rows(&self));
        if (!self.items) {
            return false;
        }
        tasks_run(tasks, bin_share, &self, self.shares);
        tasks_run(tasks, draw_tile, &self, (self.end_row - self.first_row) * self.across);
    }
    return true;
}

void tiles_visit(const scheduler *tasks, int width, int height, tile_task *visit, void *job) {
    const tiled_work work = {.width = width, .height = height, .draw = visit, .job = job};
    binning self = {.work = &work, .across = tiles_along(width)};
    tasks_run(tasks, draw_tile, &self, self.across * tiles_along(height));
}

void tile_bins_free(tile_bins *old) {
    scratch_free(&old->counts);
    scratch_free(&old->items);
}
