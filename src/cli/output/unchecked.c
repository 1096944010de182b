/* What is particular to the input comes first: it is what a reader can have overlooked. */
#include "cli/output/unchecked.h"

#include "base/core/map.h"
#include "diag/unknowns.h"

enum { NAMES_SHOWN = 3, REASONS_SHOWN = 10 };

static const struct {
    const char *why, *lacking;
} unknowns[] = {
    {WHY_NO_CLUSTER, "the cluster"},
    {WHY_NO_NAMESPACE, "the namespace"},
    {WHY_NO_HOSTS, "the hosts"},
    {WHY_NO_IMAGES, "the images"},
    {WHY_NO_BASE_IMAGE, "the base images"},
};

static bool is_usual(Str why)
{
    for (size_t i = 0; i < COUNT(unknowns); i++)
        if (str_is(why, unknowns[i].why))
            return true;
    return false;
}

static void add_folded(Arena *a, const Map *by_reason, StrVec *lines)
{
    StrVec lacking = {0};
    for (size_t i = 0; i < COUNT(unknowns); i++)
        if (map_has(by_reason, str_from(unknowns[i].why)))
            VEC_PUSH(a, &lacking, str_from(unknowns[i].lacking));
    if (lacking.len == 0)
        return;
    Str list = strvec_list(a, &lacking);
    VEC_PUSH(a, lines, str_format(a, "what depends on %.*s; -v says more", STR_ARG(list)));
}

StrVec unchecked_lines(Arena *a, const ReportView *view)
{
    Map by_reason = {0};
    VEC_EACH (entry, &view->report->unchecked) {
        StrVec *names = MAP_ENSURE(a, &by_reason, entry->why, StrVec);
        VEC_PUSH(a, names, entry->what);
    }

    StrVec lines = {0};
    MAP_EACH (reason, &by_reason) {
        const StrVec *names = reason->value;
        Str what = strvec_list_some(a, names, view->verbose ? names->len : NAMES_SHOWN);
        if (view->verbose || !is_usual(reason->key))
            VEC_PUSH(a, &lines, str_format(a, "%.*s: %.*s", STR_ARG(what), STR_ARG(reason->key)));
    }
    if (view->verbose)
        return lines;

    if (lines.len > REASONS_SHOWN) {
        size_t more = lines.len - REASONS_SHOWN;
        lines.len = REASONS_SHOWN;
        VEC_PUSH(a, &lines, str_format(a, "%zu more; -v lists them", more));
    }
    add_folded(a, &by_reason, &lines);
    return lines;
}
