// Counts a mesh file's triangles without building them, so that one past the limit is refused
// before it has taken seconds and gigabytes.
#ifndef SCENE_MESH_CENSUS_H
#define SCENE_MESH_CENSUS_H

#include "scene/files.h"

// What the file says that it holds; the format goes by the path's extension. A face of a PLY file
// counts as one, and a glTF mesh once however often it is placed, so this may be too few.
double mesh_count_triangles(const char *path, const file_data *data);

#endif
