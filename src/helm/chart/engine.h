/* Rendering a chart as Helm does, once or thousands of times.
 *
 *     HelmEngine   the chart, compiled            shared by threads after helm_engine_compile
 *     HelmSession  private copies and caches      one for each thread
 *     HelmRelease  one set of values and flags    tens of microseconds to prepare
 *
 * Templates change maps in place, and a release shares its session's default values. To use a
 * session again, render with RenderOptions.journal and call journal_undo in between. */
#ifndef PREFLIGHT_HELM_CHART_ENGINE_H
#define PREFLIGHT_HELM_CHART_ENGINE_H

#include "base/core/map.h"
#include "base/core/pool.h"
#include "helm/chart/chart.h"
#include "helm/schema/jsonschema.h"
#include "template/engine/template.h"

enum {
    HELM_UNIT_LIMIT = 2000,     /* chart instances: aliases multiply them at every level */
    HELM_STEP_LIMIT = 15000000, /* of all the files of one release */
    HELM_BYTES_PER_STEP = 4,    /* their output counts too, since it will be parsed */
};

typedef struct HelmUnit HelmUnit;

/* One use of a chart: the root, or a subchart under its name or alias. */
struct HelmUnit {
    size_t index;
    const Chart *chart;
    const HelmUnit *parent;
    VEC(HelmUnit *) children;
    const ChartDependency *dependency; /* its condition and tags; NULL when none applies */
    Str name;
    Str full_path;        /* "app/charts/db" */
    StrVec prefix;        /* the keys from the root values to its own; a condition is relative to
                             its parent's prefix, and tags are below the root's `tags` */
    const Lineage *place; /* that path, or NULL without `provenance` */
    Value defaults;       /* its values.yaml: never to be changed or rendered with */
    bool resolved;        /* Helm applies the aliases, conditions and tags of its dependencies */
    bool repeat;          /* an earlier sibling is another alias of the same chart */
    const JsonSchema *schema; /* once compiled; NULL without a usable values.schema.json */
    Str schema_error;         /* why Helm cannot use it */
    bool schema_read;
};

typedef enum {
    HELM_MANIFEST,
    HELM_PARTIAL, /* a name that starts with `_`: never rendered by itself */
    HELM_NOTES,   /* rendered, and not part of the output */
} HelmRole;

typedef struct {
    size_t index;
    const HelmUnit *unit;
    const ChartFile *file;
    Str name; /* "app/charts/db/templates/service.yaml" */
    HelmRole role;
    /* Once compiled. Aliases of one chart share these. */
    const Source *source;
    const TemplateFile *parsed; /* NULL after `error` */
    const TemplateError *error;
} HelmTemplate;

typedef struct {
    Arena *arena;
    int helm_version;
    VEC(HelmUnit *) units;       /* the root first, parents before children */
    VEC(HelmTemplate) templates; /* in the order in which Helm parses and runs them */
    ParseOptions parse;
    long branch_count;     /* see template_number_branches */
    Map compiled;          /* compile.c's, by the path of the file */
    struct YamlMemo *memo; /* of the YAML that its renders read and write; NULL for one render */
} HelmEngine;

/* With `provenance`, values carry their lineage. NULL on failure. */
HelmEngine *helm_engine_new(Arena *a, const Chart *chart, int helm_version, bool provenance,
                            HelmError *error);

/* Parses every template and schema, also of subcharts that are switched off. Without this they
 * are parsed on first use, and the engine belongs to one thread. `pool` may be NULL. */
bool helm_engine_compile(HelmEngine *engine, Pool *pool, HelmError *error);

/* Sprig and Helm's own functions. */
FunctionSet *helm_functions(Arena *a, int helm_version);

/* Where and how the chart is installed. Empty strings mean Helm's defaults. */
typedef struct {
    Str release, namespace, kube_version;
    StrVec served;       /* the cluster's APIs; when empty, those built into `helm template` */
    StrVec api_versions; /* --api-versions: added to them */
    bool is_upgrade;
    int64_t revision; /* 0 for the first */
    Str kube_minor;   /* as the server spells it, such as `34+`; empty to go by the version */
    const struct LookupSource *cluster; /* what `lookup` reads; with NULL it finds nothing */
    const Map *only_files; /* by path: the chart is taken to have no others. NULL for all */
} HelmTarget;

/* What .Capabilities.KubeVersion prints as, and a chart's kubeVersion is held against. */
Str helm_kube_version(Arena *a, const HelmTarget *target, int helm_version);

typedef struct HelmSession HelmSession;

/* It allocates from `a` for as long as it is used. */
HelmSession *helm_session_new(Arena *a, HelmEngine *engine);

typedef struct HelmRelease {
    HelmEngine *engine;
    HelmSession *session;
    HelmTarget target;
    Value values;        /* the root chart's .Values */
    const bool *enabled; /* by unit */
    const TemplateSet *set;
    Value *roots; /* by unit: `$`, with lineage roots Values, Release, Capabilities, Chart... */
    const struct HelmVariant *variant;
    uint64_t *steps;         /* that its files have taken, unless their caller set max_steps */
    struct Lookups *lookups; /* what its files have asked of the cluster */
} HelmRelease;

/* Applies conditions, tags and import-values, and coalesces `given` (a map, which is copied)
 * with the charts' defaults. For one more -f, pass values_merge(a, given, overlay). */
bool helm_prepare(HelmSession *session, Arena *a, Value given, const HelmTarget *target,
                  HelmRelease *out, HelmError *error);

/* A unit's own .Values. */
Value helm_unit_values(const HelmRelease *release, const HelmUnit *unit);

/* Whether the root chart's kubeVersion allows this version. */
bool helm_supports_kube_version(Arena *a, const HelmEngine *engine, Str kube_version);

typedef struct {
    const HelmUnit *unit; /* fault.path starts at its prefix */
    JsonFault fault;
} HelmSchemaFault;

typedef VEC(HelmSchemaFault) HelmSchemaFaults;

/* Holds the values against the schema of each enabled chart. Call it before rendering. */
HelmSchemaFaults helm_validate(const HelmRelease *release, Arena *a);

/* Whether Helm runs this file in this release. */
bool helm_renders(const HelmRelease *release, const HelmTemplate *template);

/* Runs one file of an enabled unit; a file that did not parse fails with that error. Of
 * `options`, Helm's own fields are filled in here: texts, helm_version, strip_no_value. */
bool helm_render_file(const HelmRelease *release, Arena *a, const HelmTemplate *template,
                      const RenderOptions *options, Output *out, TemplateError *error);

#endif
