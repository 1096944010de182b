/* Builds kustomizations as Kustomize 5.7 does, on Nodes, so that each field of the result keeps the
 * span of the base, patch or setting that gave it its value. */
#ifndef PREFLIGHT_KUBE_KUSTOMIZE_KUSTOMIZE_H
#define PREFLIGHT_KUBE_KUSTOMIZE_KUSTOMIZE_H

#include "syntax/yaml/load.h"

/* Past these, a build unwinds through guard_fail. A base counts each time that it is included. */
enum {
    KUSTOMIZE_DEPTH_LIMIT = 100,    /* kustomizations inside each other */
    KUSTOMIZE_VISIT_LIMIT = 10000,  /* kustomizations in one build */
    KUSTOMIZE_NODE_LIMIT = 5000000, /* YAML nodes that one build reads or copies */
};

typedef VEC(Span) KustomizeTexts;

/* One entry of `helmCharts`. */
typedef struct {
    const Node *entry;        /* with its keys in their documented spelling */
    Str folder;               /* of the chart; empty if Kustomize would download it */
    VEC(const Node *) values; /* maps, each as one more -f */
} KustomizeChart;

/* What becomes of a file that lies outside its kustomization's folder. */
typedef enum {
    OUTSIDE_FILE_DOUBTED, /* who builds is not known: it is read, with KUSTOMIZE_RESTRICTED */
    OUTSIDE_FILE_REFUSED, /* as by kubectl */
    OUTSIDE_FILE_IN_TREE, /* it is read if it is in the tree, as by Flux */
    OUTSIDE_FILE_ALLOWED, /* by the user's flag: where there is no repository, it may be anywhere */
} OutsideFile;

typedef struct {
    Str tree; /* a real path: no file outside it is read, but see docs/kustomize.md */
    OutsideFile outside_file;
    bool awaits_parent; /* a Component is not refused for want of the objects that it changes */
    /* Appends the text of each document. On false it has reported why not. May be NULL. */
    bool (*render_chart)(void *data, const KustomizeChart *chart, KustomizeTexts *documents);
    void *data;
} KustomizeOptions;

typedef enum {
    KUSTOMIZE_REFUSED,    /* Kustomize stops here */
    KUSTOMIZE_RESTRICTED, /* it stops unless it is told to load files from any folder */
    KUSTOMIZE_UNMATCHED,  /* a selector that matches nothing */
    KUSTOMIZE_UNKNOWN,    /* a remote base or a plugin, which we do not follow */
    KUSTOMIZE_UNREADABLE, /* a file that is there, and that we could not read */
} KustomizeFaultKind;

typedef struct KustomizeFault {
    KustomizeFaultKind kind;
    Span at;
    Str message, help;
    Span other; /* a second place, if there is one, and what it is */
    Str other_message;
    Str missing_path; /* set if the fault is that nothing is there */
} KustomizeFault;

typedef struct {
    const Node *root;
    Span document;     /* where it was first written, or generated */
    Str original_name; /* before any prefix, suffix or hash */
    bool is_open;      /* a step that we could not take may have changed it */
} KustomizeObject;

typedef struct {
    YamlDocument parsed;
    const Node *refused_key;     /* one that is written twice, where Kustomize minds; or NULL */
    const YamlDuplicate *joined; /* two maps of annotations, which `parsed` has as one; or NULL */
} KustomizeDocument;

/* A build goes on past a fault, so that one run shows them all. */
typedef struct {
    VEC(KustomizeObject) objects; /* in the order that Kustomize prints them */
    VEC(KustomizeFault) faults;
    VEC(YamlError) syntax_errors;
    VEC(const Source *) sources;      /* each YAML file that was read, once */
    VEC(KustomizeDocument) documents; /* of those files, as written */
    VEC(Node) secrets;   /* scalars that go into a Secret from a line that does not show it */
    bool is_incomplete;  /* objects may be missing */
    Span build_metadata; /* set where `buildMetadata` asks for annotations that are not added */
} KustomizeBuild;

/* Builds the folder `dir`. `extra` may be NULL. Otherwise it is a map of kustomization fields that
 * is laid over the folder's file, as Flux and Argo CD edit it: lists are appended, maps merged and
 * scalars replaced. With `extra`, the folder needs no file; if `extra` then names no `resources`,
 * they are the YAML files and kustomizations below `dir`. tree.h makes such a map. */
KustomizeBuild *kustomize_build(Arena *a, const KustomizeOptions *options, Str dir,
                                const Node *extra);

/* Applies `settings`, which name no files, to a list of objects, as Flux's post-renderers do. */
KustomizeBuild *kustomize_transform(Arena *a, const Node *objects, const Node *settings);

/* What `kubectl kustomize` prints. On false, `*error` says what cannot be written. */
bool kustomize_print(Arena *a, const KustomizeBuild *build, Str *out, Str *error);

bool kustomize_is_file_name(Str name);
/* The path of the folder's kustomization; empty if it has none. */
Str kustomize_file_in(Arena *a, Str dir);

/* The YAML files and the folders that a kustomization builds from, as paths from the working
 * directory. They need not exist. `root` is its parsed file. */
StrVec kustomize_paths_named(Arena *a, Str dir, const Node *root);

#endif
