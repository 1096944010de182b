/* Random bytes and the time of day, from the kernel. */
#include "base/os/entropy.h"

#include <sys/random.h>
#include <time.h>

bool entropy_fill(void *into, size_t size)
{
    enum { MOST_AT_ONCE = 256 };

    for (size_t done = 0; done < size; done += MOST_AT_ONCE)
        if (getentropy((char *)into + done,
                       size - done < MOST_AT_ONCE ? size - done : MOST_AT_ONCE))
            return false;
    return true;
}

int64_t entropy_clock(void)
{
    struct timespec now;

    clock_gettime(CLOCK_REALTIME, &now);
    return (int64_t)now.tv_sec * 1000000000 + now.tv_nsec;
}
