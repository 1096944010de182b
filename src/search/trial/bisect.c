/* Bisects for the last setting that is needed, keeps it, and goes on with those before it. */
#include "search/trial/bisect.h"

typedef struct {
    const Bisection *settings;
    bool *needed, *keep;
} Progress;

static const bool *with_first(const Progress *p, size_t count)
{
    for (size_t i = 0; i < p->settings->count; i++)
        p->keep[i] = i < count || p->needed[i];
    return p->keep;
}

static bool shows_with_first(const Progress *p, size_t count)
{
    return p->settings->shows(p->settings->context, with_first(p, count));
}

static bool can_go_on(const Bisection *settings)
{
    return !settings->can_go_on || settings->can_go_on(settings->context);
}

const bool *bisect(Arena *a, const Bisection *settings)
{
    Progress p = {settings, NEW_ARRAY(a, bool, settings->count),
                  NEW_ARRAY(a, bool, settings->count)};
    size_t enough = settings->count;
    while (enough > 0) {
        if (!can_go_on(settings))
            return with_first(&p, enough);
        if (shows_with_first(&p, 0))
            break;
        for (size_t too_few = 0; enough - too_few > 1 && can_go_on(settings);) {
            size_t middle = too_few + (enough - too_few) / 2;
            if (shows_with_first(&p, middle))
                enough = middle;
            else
                too_few = middle;
        }
        enough--;
        for (size_t i = 0; i <= enough; i++)
            p.needed[i] |= settings->holds(settings->context, i, enough);
    }
    /* A setting may have been kept only to satisfy an earlier one that has since gone. */
    for (size_t i = settings->count; i-- > enough + 1 && can_go_on(settings);) {
        if (!p.needed[i])
            continue;
        p.needed[i] = false;
        p.needed[i] = !shows_with_first(&p, 0);
    }
    return with_first(&p, 0);
}
