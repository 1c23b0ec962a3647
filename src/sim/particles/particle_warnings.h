// What a layer of particles sets to no purpose.
#ifndef SIM_PARTICLES_PARTICLE_WARNINGS_H
#define SIM_PARTICLES_PARTICLE_WARNINGS_H

#include "param/idle.h"

// `doc` is the document that holds the layer.
void particles_warn(const warning_sink *to, const document *doc, const section *source);

#endif
