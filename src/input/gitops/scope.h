/* What one set of objects can see of the others, and where its faults are gathered. */
#ifndef PREFLIGHT_INPUT_GITOPS_SCOPE_H
#define PREFLIGHT_INPUT_GITOPS_SCOPE_H

#include "input/gitops/catalog.h"

typedef struct {
    Arena *arena;
    const Catalog *catalog; /* NULL for what is piped in */
    const Cluster *cluster; /* NULL if nothing is known to deploy these objects */
    Register own;
    VEC(GitopsFault) faults;
    Report *report; /* takes what is not checked */
} Scope;

/* An object that another one names. An empty namespace is one that we do not know. */
typedef struct {
    Str kind, namespace, name;
    const Node *node; /* the map that says so */
} Reference;

/* `kind` is for a `node` that has none. The namespace defaults to the owner's. */
Reference reference_in(const Object *owner, const Node *node, const char *kind);

/* From the scope's own objects, else its cluster's, else those of the other clusters if they
 * agree. NULL if there is none. */
const Object *scope_find(const Scope *s, const Reference *reference);
/* Whether any folder of the tree has it. */
bool scope_has_anywhere(const Scope *s, const Reference *reference);

/* Whether Flux's other objects hang together in a tree, and these are outside it: they are its top,
 * or have been put aside. */
bool scope_may_be_unused(const Scope *s, const Object *owner);

/* For a run on changed files: the result rests on this node's files, or on the whole catalog. */
void scope_rests_on(const Node *node);
void scope_rests_on_all(const Scope *s);

GitopsFault *scope_fault(Scope *s, GitopsFaultKind kind, const Object *object, Span at,
                         const char *format, ...) __attribute__((format(printf, 5, 6)));

/* A path in a source, which `written` gave. */
typedef struct {
    const Object *owner;
    const Node *written;
    Upstream upstream;
    Str path; /* from the top of the source */
    bool is_optional;
} SourcePath;

typedef enum { PATH_FOUND, PATH_MISSING, PATH_UNKNOWN } PathState;

/* Gives the path as reached from the working directory. One that is missing is a fault. */
PathState scope_locate(Scope *s, const SourcePath *asked, Str *found);

/* The source that one of Flux's objects names. */
Upstream scope_upstream(const Scope *s, const Object *owner, const Node *reference);

/* Whether the text holds a variable that was not filled in. */
bool text_is_open(Str text);

#endif
