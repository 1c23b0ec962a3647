// The files that were opened lately, each with a small picture. Each has a note of its own in the
// data folder, so that two windows never write over each other's.
#ifndef APP_WINDOW_DIALOGS_RECENTS_H
#define APP_WINDOW_DIALOGS_RECENTS_H

#include "app/ui/chooser.h"
#include "stage/renderer.h"

// The picture is the middle of `part` of the renderer's latest output. Failures are let pass.
void recents_note(const char *path, const renderer *drawer, const shot *part);

// The latest first, and only those that still exist.
void recents_offer(chooser *choices);

#endif
