// Pipes pictures to ffmpeg, which is started with a list of arguments and no shell. The file
// appears whole or not at all.
#ifndef APP_VIDEO_H
#define APP_VIDEO_H

#include "image/image.h"

#define VIDEO_EXTENSIONS ".mp4, .webm, .gif or .webp"

typedef struct video video;

// Whether the name ends in one of those.
bool video_knows_extension(const char *path);

// Null on failure; if there is no ffmpeg, the message says how to install it. An odd width or
// height is kept, but makes an MP4 or a WebM that fewer players can show.
video *video_open(const char *path, int width, int height, double fps, error *problem);

// Adds one frame. A picture of another size is cropped or padded about its middle. After a failure,
// call video_abandon().
bool video_write(video *to, const image *picture, error *problem);

// Both free it. Abandoning null does nothing.
bool video_finish(video *done, error *problem);
void video_abandon(video *old);

#endif
