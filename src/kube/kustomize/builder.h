/* The state of a build, and the steps that make it up. For this folder only.
 * A step that returns false has recorded why, and what it was to change is then unknown. */
#ifndef PREFLIGHT_KUBE_KUSTOMIZE_BUILDER_H
#define PREFLIGHT_KUBE_KUSTOMIZE_BUILDER_H

#include "kube/kustomize/fields.h"
#include "kube/kustomize/kustomize.h"
#include "kube/kustomize/resource.h"
#include "kube/kustomize/tree.h"
#include "syntax/regex/regex.h"

typedef struct {
    Arena *arena;
    const KustomizeOptions *options;
    KustomizeBuild *result;
    Map files; /* by path: those that were parsed */
    size_t nodes, visits;
    FieldSpecs built_in[SPEC_LIST_COUNT]; /* each is made when it is first needed */
    const Node *definitions; /* of the `openapi` file, which replaces the built-in schemas */
    Resources strays;        /* patches for objects that we cannot see */
} Builder;

typedef struct {
    const Node *entry; /* of `vars` */
    Resource *source;  /* NULL if it names none */
} Variable;

/* What a kustomization has gathered so far. A component adds to the pile of its parent. */
typedef struct {
    Resources resources;
    Map by_id; /* by their present identity */
    bool is_index_stale;
    FieldSpecs configured[SPEC_LIST_COUNT];
    Map variables;      /* by name */
    bool is_incomplete; /* so the absence of an object proves nothing */
} Pile;

/* One kustomization, while it is built. */
typedef struct Layer {
    Builder *builder;
    Arena *arena;
    const struct Layer *parent;
    Str dir, real_dir;
    Node *settings;
    Pile *pile;
    bool is_component;
} Layer;

typedef VEC(Node) Trees;

/* load.c */
KustomizeFault *fault_add(Layer *l, KustomizeFaultKind kind, Span at, const char *format, ...)
    __attribute__((format(printf, 4, 5)));
bool refuse(Layer *l, Span at, const char *format, ...) __attribute__((format(printf, 3, 4)));
/* A copy that counts towards KUSTOMIZE_NODE_LIMIT. */
Node layer_copy(Layer *l, const Node *node);
/* Adds the scalars below `node`, which may be NULL, to the result's `secrets`. */
void note_secrets(Layer *l, const Node *node);
/* Follows `name`, a path in the kustomization that is written at `at`. */
bool load_locate(Layer *l, Str name, Span at, Str *path, Str *real);
bool load_bytes(Layer *l, Str name, Span at, Str *bytes);
/* These append a copy of each document that is not empty. */
bool load_path(Layer *l, Str path, Span at, bool are_resources, Trees *out);
bool load_file(Layer *l, const Node *name, bool are_resources, Trees *out);
/* Whether an entry that may be a path or a YAML text is the text. */
bool load_is_inline(const Node *entry);
bool load_inline(Layer *l, const Node *text, Trees *out);
bool load_rendered(Layer *l, Span text, Trees *out);
/* Retypes the documents as Kustomize types objects, takes lists apart, and refuses any that has no
 * kind or name. */
bool load_objects(Layer *l, Trees *documents, Resources *out);

/* format.c: each respells the keys as documented, since Kustomize ignores their case. */
bool format_kustomization(Layer *l, Node *root);
/* These pass over unknown keys, as Kustomize does. */
void format_plugin(Layer *l, Node *root);
void format_replacement(Layer *l, Node *root);
void format_configuration(Layer *l, Node *root);

/* files.c */
StrVec files_of_kustomizations(Arena *a, Str dir);
/* Appends the manifests and kustomizations below a folder of the layer, as Flux finds them. */
void files_scan(Layer *l, Str below, Node *list, size_t depth);

/* pile.c */
bool pile_add(Layer *l, Resource *resource, Span at);
/* After a step that may rename or delete objects. Two may share an identity for a while. */
void pile_settle(Layer *l);
/* Refuses and drops each second object of one identity: at `at`, or with NULL at its name. */
bool pile_refuse_twins(Layer *l, const Span *at);
/* Those that have, or once had, this identity. */
Resources pile_find(Layer *l, const ResourceId *id);
void pile_open(Pile *pile);

/* select.c */
bool select_matches(const Regex *regex, Str text);
bool select_targets(Layer *l, const Node *target, Resources *out);
/* `labelSelector` and `annotationSelector` of a target. */
bool select_by_metadata(Layer *l, const Node *selector, const Resource *resource, bool *matches);
void select_note_unmatched(Layer *l, const Node *selector, const char *what);

/* configure.c */
bool configure_from_file(Layer *l, const Node *name);
bool configure_add(Layer *l, FieldSpecs *specs, const FieldSpec *spec, Span at);
FieldSpecs configure_read(Layer *l, const Node *list);
/* The built-in fields of that list, and those of `configurations`. */
FieldSpecs configure_fields(Layer *l, SpecList list);
/* Visits the fields in each object, and refuses a path that runs into a scalar. */
bool configure_visit(Layer *l, Resource *resource, const FieldSpecs *specs, FieldVisit *visit);

/* generate.c */
bool generate_data(Layer *l, const Node *entry, const Node *shared_options, bool is_secret);

/* charts.c */
bool chart_inflate(Layer *l, const Node *entry, Str home);
Node chart_from_old_fields(Layer *l, const Node *entry);

/* merge.c: the patch is used up. */
bool merge_strategic(Layer *l, Resource *target, Node *patch);
/* json_patch.c */
bool json_patch_apply(Layer *l, Resource *resource, const Node *operations);

/* patches.c: an entry of `patches`, `patchesStrategicMerge` and `patchesJson6902`. */
bool patch_any(Layer *l, const Node *entry);
bool patch_strategic(Layer *l, const Node *entry);
bool patch_json(Layer *l, const Node *entry, const char *inline_key);

/* transform.c. `plugin` is a NamespaceTransformer, or NULL. */
bool transform_namespace(Layer *l, const Node *name, const FieldSpecs *specs, const Node *plugin);
bool transform_affix(Layer *l, const Node *affix, const FieldSpecs *specs, bool is_prefix);
bool transform_pairs(Layer *l, const Node *pairs, const FieldSpecs *specs);
bool transform_labels(Layer *l, const Node *entry);
bool transform_replicas(Layer *l, const Node *entry, const FieldSpecs *specs);
/* images.c */
bool transform_image(Layer *l, const Node *entry, const FieldSpecs *specs);

/* replace.c */
bool replace_fields(Layer *l, const Node *entry);
/* vars.c */
bool vars_declare(Layer *l, const Node *entry);
bool vars_add(Layer *l, Variable *variable);
bool vars_expand(Layer *l);
/* rename.c */
bool rename_references(Layer *l);
/* plugins.c */
bool plugin_run(Layer *l, Resource *plugin, Span at);
/* finish.c: the steps that only the outermost kustomization takes. Fills the result. */
void finish_build(Layer *l);

#endif
