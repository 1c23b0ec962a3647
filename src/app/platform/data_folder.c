#include "app/platform/data_folder.h"

#include "system/files.h"

#include <SDL.h>
#include <stdio.h>

bool data_folder(char path[DATA_FOLDER_MAX], error *problem) {
    char *folder = SDL_GetPrefPath("", "sootlight");
    const bool ok =
        folder || fail(problem, SOOT_NOT_FOUND, "there is no data folder: %s", SDL_GetError());
    snprintf(path, DATA_FOLDER_MAX, "%s", folder ? folder : "");
    system_tidy_path(path);
    SDL_free(folder);
    return ok;
}
