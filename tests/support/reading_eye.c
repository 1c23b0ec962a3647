// Linked into a copy of the program, this writes down the text of each frame and where it is, so
// that a test can find a control as a user does: by reading. The linker routes the calls through
// it.
#include "app/platform/display.h"

#include <stdio.h>
#include <stdlib.h>

// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the linker's own names.
void __real_overlay_text(overlay *sheet, float x, float y, int letters, uint32_t rgba,
                         const char *text);
void __real_display_present(const display *target);
text_metrics __real_overlay_use_size(overlay *sheet, text_size size);

static FILE *seen;
static text_metrics font;

text_metrics __wrap_overlay_use_size(overlay *sheet, text_size size) {
    font = __real_overlay_use_size(sheet, size);
    return font;
}

// A line is the text's middle, and then the text.
void __wrap_overlay_text(overlay *sheet, float x, float y, int letters, uint32_t rgba,
                         const char *text) {
    seen = seen ? seen : fopen("screen.next", "w");
    if (seen && letters > 0) {
        fprintf(seen, "%.0f %.0f %s\n", x + (float)letters * font.advance / 2, y + font.line / 2,
                text);
    }
    __real_overlay_text(sheet, x, y, letters, rgba, text);
}

void __wrap_display_present(const display *target) {
    __real_display_present(target);
    seen = seen ? seen : fopen("screen.next", "w");
    if (!seen || fclose(seen) != 0 || rename("screen.next", "screen") != 0) {
        abort();
    }
    seen = NULL;
}
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
