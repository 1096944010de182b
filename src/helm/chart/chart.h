/* A chart as it lies in a folder or an archive, with its subcharts. Read-only once loaded. */
#ifndef PREFLIGHT_HELM_CHART_CHART_H
#define PREFLIGHT_HELM_CHART_CHART_H

#include "helm/chart/error.h"
#include "helm/chart/source.h"

enum {
    CHART_FILE_LIMIT = 5 << 20,      /* bytes in one file; Helm's own limit */
    CHART_ARCHIVE_LIMIT = 100 << 20, /* unpacked bytes, nested archives included; Helm's too */
    CHART_FILE_COUNT_LIMIT = 100000,
    CHART_FOLDER_DEPTH_LIMIT = 64,
    CHART_NESTING_LIMIT = 32, /* subcharts inside each other */
};

typedef struct {
    Str name;      /* inside its chart: "templates/service.yaml" */
    Str path;      /* as reached from the working directory; an archive counts as a folder */
    Str bytes;     /* only when `unpacked`: use chart_file_read */
    uint64_t size; /* may be 0 for a template */
    bool unpacked;
} ChartFile;

typedef VEC(ChartFile) ChartFiles;

typedef struct Chart Chart;

typedef struct {
    Str name, version, repository, condition, alias;
    Str locked; /* its version in the lock file; may be empty */
    StrVec tags;
    const Node *import_values; /* a list, or NULL */
    bool enabled;              /* as written; Helm overwrites it */
    bool missing;              /* needs `helm dependency build` */
    ChartPlace place;          /* where it was looked for, if it is not in charts/ */
    Span at;
} ChartDependency;

typedef struct {
    Str name, email, url;
} ChartMaintainer;

/* Chart.yaml, with requirements.yaml folded in. */
typedef struct {
    Str api_version, name, version, app_version, kube_version, type;
    Str description, home, icon, condition, tags;
    StrVec sources, keywords;
    VEC(ChartMaintainer) maintainers;
    VEC(ChartDependency) dependencies;
    bool lists_dependencies; /* even an empty list changes how Helm treats subcharts */
    bool deprecated;
    const Node *annotations; /* a map of scalars, or NULL */
    const Node *root;        /* of Chart.yaml */
} ChartMetadata;

struct Chart {
    Str path;
    bool unpacked; /* from an archive */
    ChartMetadata metadata;
    ChartFiles templates;
    ChartFiles files;            /* what .Files holds, crds/ included */
    const Source *values_source; /* NULL without a values.yaml */
    YamlDocuments values;        /* those of its documents that Helm reads */
    const ChartFile *schema;     /* NULL without a values.schema.json */
    VEC(Chart *) subcharts;
    StrVec outside; /* links and file:// dependencies, at any depth, that leave the tree: unread */
};

typedef struct {
    int helm_version;
    Str tree;                  /* a real path: no link is followed out of this folder */
    const ChartSource *source; /* NULL: what is not in charts/ stays missing */
    Str archive;               /* if set, the chart itself: `path` then only names it */
} ChartOptions;

/* Loads a folder or a .tgz. Only Chart.yaml and values.yaml are read at once. NULL on failure. */
Chart *chart_load(Arena *a, Str path, const ChartOptions *options, HelmError *error);

/* The bytes as Helm sees them: without a UTF-8 byte order mark. */
bool chart_file_read(Arena *a, const ChartFile *file, Str *bytes, HelmError *error);

/* A YAML file of the chart as text. */
bool chart_file_load(Arena *a, const ChartFile *file, const Source **out, HelmError *error);

/* For a missing dependency: whether its file:// path holds no chart, or one of another name. */
bool chart_dependency_has_wrong_path(const ChartDependency *dependency);
/* What gets a missing dependency of `chart` into charts/: "run `helm dependency build web`". */
Str chart_dependency_cure(Arena *a, const Chart *chart, const ChartDependency *dependency);

bool chart_is_library(const Chart *chart);
/* Whether Helm installs this member of `files` as CRDs. */
bool chart_file_is_crd(const ChartFile *file);

#endif
