/* Kustomize's field specs: the places, by kind and path, that a transformer changes. */
#ifndef PREFLIGHT_KUBE_KUSTOMIZE_FIELDS_H
#define PREFLIGHT_KUBE_KUSTOMIZE_FIELDS_H

#include "base/core/map.h"
#include "kube/kustomize/resource.h"

typedef struct {
    ResourceId of; /* a selector */
    /* Keys joined by slashes; `\/` is a slash in a key. A list stands for each of its items, and
     * `key[]` is a list that is never created. */
    Str path;
    bool creates;
    ResourceId target; /* of a name reference: a selector for what it refers to */
} FieldSpec;

typedef VEC(FieldSpec) FieldSpecs;

typedef enum {
    SPECS_PREFIX,
    SPECS_SUFFIX,
    SPECS_NAMESPACE,
    SPECS_COMMON_LABELS,
    SPECS_LABELS,
    SPECS_TEMPLATE_LABELS,
    SPECS_ANNOTATIONS,
    SPECS_VARIABLES,
    SPECS_IMAGES,
    SPECS_REPLICAS,
    SPECS_REFERENCES,
    SPEC_LIST_COUNT
} SpecList;

FieldSpecs fields_built_in(Arena *a, SpecList list);

typedef struct FieldVisit {
    /* False stops the walk. A field that was created for it is null, or an empty map. */
    bool (*visit)(struct FieldVisit *self, Node *field);
    void *data;
    enum { CREATE_NOTHING, CREATE_SCALAR, CREATE_MAP } creates;
    Span at; /* of the setting, for what is created */
    const FieldSpec *spec;
    const Node *obstacle; /* set to a scalar that stood where the path went on */
} FieldVisit;

/* Follows `visit->spec` from `root`. */
bool fields_visit(Arena *a, Node *root, FieldVisit *visit);

/* Takes the next key off a path; a backslash keeps the separator after it in the key. */
Str fields_next_key(Arena *a, Str *path, char separator);

#endif
