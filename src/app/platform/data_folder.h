// Where the user's drafts and recent files are noted.
#ifndef APP_PLATFORM_DATA_FOLDER_H
#define APP_PLATFORM_DATA_FOLDER_H

#include "scene/files.h"

enum {
    DATA_FOLDER_MAX = FILE_PATH_MAX - 256 // Leaves room for a file's name.
};

// It is made if need be, and ends with a separator.
bool data_folder(char path[DATA_FOLDER_MAX], error *problem);

#endif
