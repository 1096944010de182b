/* Filling in a HelmError. */
#include "helm/chart/error.h"

bool helm_unreadable(Arena *a, HelmError *error, Str path, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    *error = (HelmError){
        .kind = HELM_ERROR_UNREADABLE, .path = path, .message = str_vformat(a, format, args)};
    va_end(args);
    return false;
}

bool helm_invalid(Arena *a, HelmError *error, Span at, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    *error = (HelmError){.kind = HELM_ERROR_INVALID,
                         .path = at.source ? at.source->path : (Str){0},
                         .at = at,
                         .message = str_vformat(a, format, args)};
    va_end(args);
    return false;
}

bool helm_syntax_error(HelmError *error, const YamlError *yaml)
{
    *error = (HelmError){.kind = HELM_ERROR_SYNTAX,
                         .path = yaml->at.source->path,
                         .at = yaml->at,
                         .message = yaml->problem,
                         .yaml = *yaml};
    return false;
}
