// Smooth normals for a mesh that came with none. assimp's own search for them grows faster than
// the mesh does.
#ifndef SCENE_MESH_NORMALS_H
#define SCENE_MESH_NORMALS_H

#include "base/maths.h"

// Each of `normals` starts as that of its vertex's own faces. It becomes the mean of those at the
// same place that meet it at less than a crease. With no memory for that, it stays.
void mesh_smooth_normals(const v3 *positions, v3 *normals, uint32_t count);

#endif
