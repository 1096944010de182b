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

bool watch_substitute(Str path, Str *bytes)
{
    if (!current || !current->substitute)
        return false;
    Watch *watch = watch_swap(NULL);
    bool found = watch->substitute(watch->data, path, bytes);
    watch_swap(watch);
    return found;
}
