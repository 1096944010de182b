/* Why Helm would refuse a chart or its values, apart from a failing template. */
#ifndef PREFLIGHT_HELM_CHART_ERROR_H
#define PREFLIGHT_HELM_CHART_ERROR_H

#include "syntax/yaml/load.h"

typedef enum {
    HELM_ERROR_UNREADABLE, /* a file, an archive or a flag: nothing can be said about the chart */
    HELM_ERROR_SYNTAX,     /* `yaml` says where */
    HELM_ERROR_INVALID,    /* the chart or its values break one of Helm's rules */
} HelmErrorKind;

typedef struct HelmError {
    HelmErrorKind kind;
    Str path;    /* the file or flag at fault */
    Span at;     /* may be nowhere */
    Str message; /* in lower case, without the place */
    YamlError yaml;
} HelmError;

/* These fill `*error` and return false. */
bool helm_unreadable(Arena *a, HelmError *error, Str path, const char *format, ...)
    __attribute__((format(printf, 4, 5)));
bool helm_invalid(Arena *a, HelmError *error, Span at, const char *format, ...)
    __attribute__((format(printf, 4, 5)));
bool helm_syntax_error(HelmError *error, const YamlError *yaml);

#endif
