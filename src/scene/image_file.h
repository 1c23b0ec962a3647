#ifndef SCENE_IMAGE_FILE_H
#define SCENE_IMAGE_FILE_H

#include "image/image.h"

bool image_load(const char *path, image *loaded, error *problem);

#endif
