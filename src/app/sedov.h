// Sedov and Taylor's law for a strong blast in free gas: R = xi (E t^2 / rho)^(1/5).
#ifndef APP_SEDOV_H
#define APP_SEDOV_H

// The factor xi, for a ratio of specific heats from 1.001 to 5.
double sedov_factor(double gamma);

double sedov_radius(double factor, double energy, double density, double time);

#endif
