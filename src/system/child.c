#include "system/child_calls.h"

#include <errno.h>
#include <unistd.h>

// Windows counts in 32 bits.
static unsigned at_once(size_t bytes) {
    return bytes < 1U << 30 ? (unsigned)bytes : 1U << 30;
}

static void close_once(int *descriptor) {
    if (*descriptor >= 0) {
        close(*descriptor);
    }
    *descriptor = -1;
}

int child_start(child *started, const char *const *arguments) {
    int input[2] = {-1, -1}, complaints[2] = {-1, -1};
    *started = (child){0};
    const int failure = child_open_pipes(input, complaints)
                            ? child_spawn(&started->process, arguments, input[0], complaints[1])
                            : errno;
    started->input = input[1];
    started->complaints = complaints[0];
    close_once(&input[0]);
    close_once(&complaints[1]);
    return failure;
}

bool child_write(const child *to, const void *bytes, size_t size) {
    for (size_t sent = 0; sent < size;) {
        const ssize_t count = write(to->input, (const char *)bytes + sent, at_once(size - sent));
        if (count < 0 && errno != EINTR) {
            return false;
        }
        sent += count > 0 ? (size_t)count : 0;
    }
    return true;
}

void child_kill(const child *running) {
    if (running->process) {
        child_end_now(running->process);
    }
}

bool child_finish(child *running, char *complaint, size_t capacity) {
    close_once(&running->input);
    const bool ok = !running->process || child_ends_well(running->process);
    running->process = 0;

    const ssize_t length =
        running->complaints >= 0 ? read(running->complaints, complaint, at_once(capacity - 1)) : 0;
    complaint[length > 0 ? length : 0] = '\0';
    close_once(&running->complaints);
    return ok;
}
