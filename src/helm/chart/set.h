/* The language of --set and its relatives: `a.b[0]=x,list={1,2}`. */
#ifndef PREFLIGHT_HELM_CHART_SET_H
#define PREFLIGHT_HELM_CHART_SET_H

#include "helm/chart/error.h"
#include "template/engine/value.h"

enum { SET_INDEX_LIMIT = 65536, SET_DEPTH_LIMIT = 30 }; /* Helm's own */

typedef enum { SET_TYPED, SET_STRING, SET_JSON, SET_FILE, SET_LITERAL } SetKind;

/* --set-json of one whole object, which Helm 4 merges like a file. */
bool set_merge_json(Arena *a, Str argument, Value *values, HelmError *error);

/* Applies one flag's argument to `values`, a map that is changed in place. */
bool set_apply(Arena *a, SetKind kind, Str argument, Value values, HelmError *error);

#endif
