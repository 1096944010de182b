/* Inputs whose readers are not written yet. The linker takes a real definition first. */
#include "run/input.h"

#define PENDING(name)                                                                   \
    __attribute__((weak)) void name(Arena *a, const Context *c, const Input *input,     \
                                    Report *report)                                     \
    {                                                                                   \
        (void)a, (void)c;                                                               \
        report_failure(report, input->path, "this kind of input is not supported yet"); \
    }

PENDING(chart_check)
PENDING(operator_check)
PENDING(dockerfile_check)
PENDING(image_check)

__attribute__((weak)) bool operator_template_recognise(Str text)
{
    return (void)text, false;
}

__attribute__((weak)) bool dockerfile_name_matches(Str path)
{
    return (void)path, false;
}

__attribute__((weak)) bool image_recognise(Arena *a, Str path)
{
    return (void)a, (void)path, false;
}
