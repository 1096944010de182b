/* Kubernetes objects, and the pods and containers inside them, as views of Node trees.
 * Nothing here is validated: any Node may be NULL or of the wrong kind. */
#ifndef PREFLIGHT_KUBE_OBJECT_H
#define PREFLIGHT_KUBE_OBJECT_H

#include "base/core/map.h"
#include "kube/apis.h"
#include "syntax/yaml/load.h"

typedef struct Object Object;
typedef struct Pod Pod;

typedef enum { CONTAINER_MAIN, CONTAINER_INIT, CONTAINER_EPHEMERAL } ContainerRole;

typedef struct {
    const Pod *pod;
    const Node *node;
    ContainerRole role;
    Str name, image;
} Container;

/* A Pod, or the pod template of a built-in workload. */
struct Pod {
    const Object *owner;
    const Node *metadata, *spec;
    VEC(Container) containers; /* init containers first */
};

struct Object {
    const Node *root; /* a map */
    Span document;
    Str api_version, group, version, kind; /* `group` is empty for the core group */
    Str name, namespace;                   /* as written; may be empty */
    const Pod *pod;                        /* NULL unless it holds one */
    Str hooks;                             /* its helm.sh/hook annotation */
    Str helm_source;       /* the `# Source:` comment above it, in piped `helm template` output */
    bool from_crds_folder; /* Helm installs it first, and never on an upgrade */
    bool partial;          /* something else completes it, so nothing is required of it */
    bool is_asset;         /* partial, as a program completes it; it still runs as it says */
    bool live;             /* read back from a cluster: it has a uid or a resourceVersion */
    uint16_t kind_hash;    /* of the kind that it defines, if it is a CRD: see crd_find */
    uint16_t api_index;    /* see object_api: most checks ask, so it is looked up once */
};

typedef VEC(Object *) Objects;

/* `root` must be a map. */
Object *object_new(Arena *a, const Node *root, Span document);
/* Appends the document's object, or the items of a List. A root that is no map adds nothing. */
void objects_from_document(Arena *a, const YamlDocument *document, Objects *out);

/* False unless its kind is built in at that apiVersion. */
bool object_api(const Object *o, KubeApi *out);

static inline bool object_is(const Object *o, const char *group, const char *kind)
{
    return str_is(o->kind, kind) && str_is(o->group, group);
}

/* Scaled to zero, suspended or finished: it wants no pod now. */
bool object_is_dormant(const Object *o);

/* Where to report what concerns the object as a whole: its kind, else its first key. */
Span object_span(const Object *o);
/* The same for a container: its name, else its first key. */
Span container_span(const Container *c);
/* "DaemonSet/agent". */
Str object_title(Arena *a, const Object *o);

/* Adds the object to the Objects that `index` holds under `key`. */
void objects_file_under(Arena *a, Map *index, Str key, Object *object);

#endif
