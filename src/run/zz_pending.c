/* Inputs whose readers are not written yet. The linker takes a real definition first. */
#include "facts/facts.h"
#include "pack/pack.h"
#include "run/chart.h"

#define PENDING(name)                                                                   \
    __attribute__((weak)) void name(Arena *a, const Context *c, const Input *input,     \
                                    Report *report)                                     \
    {                                                                                   \
        (void)a, (void)c;                                                               \
        report_failure(report, input->path, "this kind of input is not supported yet"); \
    }

PENDING(chart_check)
PENDING(operator_check)

__attribute__((weak)) bool operator_template_recognise(Str text)
{
    return (void)text, false;
}

__attribute__((weak)) bool chart_render(Arena *a, const Options *options, Str path, Str *out,
                                        Report *report)
{
    (void)a, (void)options, (void)out;
    report_failure(report, path, "charts are not supported yet");
    return false;
}

__attribute__((weak)) const Packs *packs_load(Arena *a, const StrVec *dirs, Report *report)
{
    return (void)dirs, (void)report, arena_alloc(a, 1, 512);
}

__attribute__((weak)) Facts *facts_new(Arena *a)
{
    return NEW(a, Facts);
}

__attribute__((weak)) bool facts_add_file(Facts *facts, Str path, Report *report)
{
    report_failure(report, path, "facts are not supported yet");
    return (void)facts, false;
}

__attribute__((weak)) void facts_finish(Facts *facts)
{
    (void)facts;
}
