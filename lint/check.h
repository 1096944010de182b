/* What a rule is, and what it can see and say. A check reads trees and emits diagnostics. */
#ifndef PREFLIGHT_LINT_CHECK_H
#define PREFLIGHT_LINT_CHECK_H

#include "base/core/map.h"
#include "invocation/context.h"
#include "syntax/yaml/load.h"

/* Objects that are installed together: one chart, stdin, or one PATH of plain files. */
typedef struct Release {
    Objects objects; /* for a chart: crds/ first, then in Helm's order */
    Objects crds;    /* the CustomResourceDefinitions among them */
    /* CRDs that the chart ships only under other values; empty when that is not known. */
    Objects optional_crds;
    Str name;       /* of a Helm release; empty for plain files */
    Str namespace;  /* for objects that name none; empty when unknown */
    int kube_minor; /* the target; a branch may try another than the context's */
    bool is_upgrade;
    bool is_chart;
    bool loose_files; /* a folder's files may be alternative installs: names clash only in a file */
    bool has_patches; /* some object is a Kustomize patch */
    bool incomplete;  /* part of it did not render or parse, so absence proves nothing */
    /* Set in a trial of the whole chart: the release before the trial gave it other names,
     * namespaces or ports. */
    const struct Release *unmoved;
    const struct ChartRun *chart; /* what rendered it; NULL for plain files */
} Release;

/* What kind of fault a rule finds. The search goes by it to tell a chart's faults from those of
 * values that it made up: each group below is a row of src/search/branches/judge/table.h. */
typedef enum {
    /* In what a value says, so other values may be fine. */
    FINDS_BAD_VALUE,     /* `replicas: -1` */
    FINDS_MISSING_FIELD, /* a container without `image` */

    /* In the text itself, whatever the values say. */
    FINDS_CRASH,         /* the template fails */
    FINDS_BAD_SYNTAX,    /* its output is no YAML */
    FINDS_BAD_LAYOUT,    /* it is YAML, but a line's column gives it another meaning */
    FINDS_GLUED_LINES,   /* `a: 1b: 2`, where a `-}}` ate the line break */
    FINDS_MISPLACED_KEY, /* a key that belongs one level up or down */
    FINDS_UNKNOWN_KEY,   /* a key that the API does not have */
    FINDS_WRONG_TYPE,    /* a list where a map is due */
    FINDS_LOST_SETTING,  /* a value that is set and never arrives */

    /* Between parts that are each right. */
    FINDS_MISSING_VOLUME,   /* a mount without its volume */
    FINDS_BROKEN_REFERENCE, /* a name, selector, port or key that leads nowhere */
    FINDS_REPEATED_NAME,    /* two containers, or two objects, of one name */

    /* One key that is written twice. */
    FINDS_REPEATED_KEY,
} Finds;

/* Which edits `--fix` tries. It keeps one only if a new render proves it. */
typedef enum {
    FIX_NONE,
    FIX_LAYOUT,  /* move the lines as diag_shift says, or give back a line break */
    FIX_UNGLUING /* for an error only: part a `-` or `---` from the line above */
} FixKind;

/* What other values of the chart might add to cure a finding. */
typedef enum {
    REMEDY_NONE,
    REMEDY_CRD,        /* the CRD of a custom resource */
    REMEDY_NODE_LABELS /* something that labels nodes, so that pods get a place */
} RemedyKind;

typedef struct Check Check;
struct ChartRun;
struct Dockerfile;
struct Evidence;
struct FieldReads;
struct HelmError;
struct HelmRelease;
struct Image;
struct GitopsFault;
struct KustomizeFault;
struct Template;
struct TemplateError;

typedef struct Lint {
    Arena *arena; /* lives as long as the diagnostics */
    const Context *context;
    const Release *release;
    const struct ChartRun *chart; /* set during on_chart, on_values, on_template and on_reads */
    Diags *diags;
    Report *report; /* set only during on_environment and on_given_object; may be NULL */
    const Check *check;
    const Object *object; /* the one being visited, or the one last given to lint_focus */
    Map *shared;          /* see lint_shared */
    Arena *shared_arena;
    bool is_frugal; /* `arena` is rewound after each hook that reports nothing */
} Lint;

struct Check {
    const char *id;
    Severity severity;   /* the highest that it gives */
    const char *summary; /* one line, in lower case */
    const char *why;     /* what goes wrong, when it is an error, and what to do */
    const char *bad, *good;
    const char *help; /* for a report that gives none of its own; every error needs one */
    bool opt_in;
    bool reads_embedded_text; /* so `--fix` may not take it as a reason to choose an edit */
    Finds finds;
    FixKind fix;
    RemedyKind remedy;

    /* A reader gave up. */
    void (*on_yaml_error)(Lint *lint, const YamlError *error);
    void (*on_chart_error)(Lint *lint, const struct HelmError *error);
    void (*on_template_error)(Lint *lint, const struct TemplateError *error);
    /* What the build of a kustomization met on its way. */
    void (*on_kustomize_fault)(Lint *lint, const struct KustomizeFault *fault);
    /* Something that keeps Flux or Argo CD from deploying one of their objects. */
    void (*on_gitops_fault)(Lint *lint, const struct GitopsFault *fault);

    /* A chart, once, before anything is rendered. */
    void (*on_chart)(Lint *lint, const struct ChartRun *chart);
    /* Each set of values that the whole chart is rendered with, merged as Helm merges them. */
    void (*on_values)(Lint *lint, const struct HelmRelease *release);
    /* Each file or `define` of the root chart that writes YAML, unrendered. */
    void (*on_template)(Lint *lint, const struct Template *template);
    /* All the field chains in the root chart's templates, such as `.Values.image.tag`. */
    void (*on_reads)(Lint *lint, const struct FieldReads *reads);

    /* A manifest's document that parses, before it is taken apart into objects. */
    void (*on_document)(Lint *lint, const YamlDocument *document);
    /* An object that Helm renders but never installs. No other hook sees it. */
    void (*on_dropped_object)(Lint *lint, const Object *object);

    /* These four run on every branch, and their result is cached by the document's text: they
     * may depend only on the object, release->crds, release->kube_minor and the context. */
    void (*on_object)(Lint *lint, const Object *object);
    /* For the rules that one walk beside the schema finds together: it runs once for them all. */
    void (*on_schema)(Lint *lint, const Object *object);
    void (*on_pod)(Lint *lint, const Pod *pod);
    void (*on_container)(Lint *lint, const Container *container);
    /* Whether objects fit together. Runs on every branch. */
    void (*on_release)(Lint *lint, const Release *release);
    /* Clusters, hosts and images. Runs on the given values only. */
    void (*on_environment)(Lint *lint, const Release *release);
    /* The same, for a check that needs only one object at a time: these share one pass. */
    void (*on_given_object)(Lint *lint, const Object *object);
    /* Inputs that are no release; lint->release is NULL. */
    void (*on_dockerfile)(Lint *lint, const struct Dockerfile *dockerfile);
    void (*on_image)(Lint *lint, const struct Image *image);
    /* What a cluster says of its workloads, and pasted text; lint->release may be NULL. */
    void (*on_evidence)(Lint *lint, const struct Evidence *evidence);
    /* At the end of the run: the rule's name in a suppression that silenced nothing, as written. */
    void (*on_unused_suppression)(Lint *lint, Span rule);
};

/* The check behind a diagnostic or a finding: `check_of(d->rule)->finds`. */
const Check *check_of(const char *rule);
/* Whether its findings keep the other rules from seeing a document. */
bool check_blocks(const Check *check);

/* Reports under the running check's id and severity. Lower `severity` on the result if the fault
 * is not proven. */
Diag *lint_report(Lint *lint, Span at, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
/* For a walk that finds the faults of several rules. */
Diag *lint_report_as(Lint *lint, const Check *check, Span at, const char *format, ...)
    __attribute__((format(printf, 4, 5)));
void lint_unchecked(Lint *lint, Str what, const char *why_format, ...)
    __attribute__((format(printf, 3, 4)));

/* In on_release and on_environment: says which object the next reports are about. */
void lint_focus(Lint *lint, const Object *object);

/* A value for a message: "`text`", shortened; "the value" if it is a secret; else "a list"... */
Str lint_quote(Lint *lint, const Node *node);
/* The object's namespace, else the release's. */
Str lint_namespace(const Lint *lint, const Object *object);

/* Something derived from the release that several checks need (a placement, an index): `build`
 * runs once for each key, and allocates from the arena that it is given. */
void *lint_shared(Lint *lint, const char *key, void *(*build)(Lint *lint, Arena *a));

#endif
