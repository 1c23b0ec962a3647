// Real time, as against a scene's.
#ifndef APP_PLATFORM_CLOCK_H
#define APP_PLATFORM_CLOCK_H

// Seconds on a clock that only goes forward.
double clock_now(void);

#endif
