/* One pointer for each thread. */
#include "base/core/watch.h"

static _Thread_local Watch *current;

Watch *watch_swap(Watch *watch)
{
    Watch *before = current;
    current = watch;
    return before;
}

Watch *watch_current(void)
{
    return current;
}

bool watch_is_untouched(void)
{
    return current && !current->touched;
}

void watch_note(Access access, Str path)
{
    if (!watch_is_untouched())
        return;
    Watch *watch = watch_swap(NULL);
    if (watch->matters(watch->data, access, path))
        watch->touched = true;
    watch_swap(watch);
}

const Source *watch_substitute(Str path)
{
    if (!current || !current->substitute)
        return NULL;
    Watch *watch = watch_swap(NULL);
    const Source *found = watch->substitute(watch->data, path);
    watch_swap(watch);
    return found;
}
