/* A chart with its values, as a HelmRelease or one source of an Application asks for it. */
#ifndef PREFLIGHT_INPUT_GITOPS_INSTALL_H
#define PREFLIGHT_INPUT_GITOPS_INSTALL_H

#include "helm/chart/chart.h"
#include "helm/chart/set.h"
#include "helm/chart/values.h"
#include "input/gitops/scope.h"

#define WHY_ELSEWHERE "it may be in another repository, or at another revision; check it there"

/* What a value is set to when we know its key and no more. */
#define UNKNOWN_VALUE S("${unknown}")

typedef struct {
    Scope *scope;
    const Object *owner;
    const Node *source; /* the map that names the chart */
    Span at;            /* the chart's name or path */
    Upstream upstream;  /* for a chart that is named by its path */

    /* Which chart. If neither of the first two is set, it cannot be had. */
    Str path;
    ChartRequest request;
    Str why_not; /* empty if a fault already says */

    Options options; /* Helm's flags */
    const Node *post_renderers;

    Chart *chart; /* set by the caller; may stay NULL */
    GivenValues given;
    StrVec secrets;     /* the values that come from Secrets */
    Str unknown_values; /* where more values come from, which we cannot read */
    VEC(HelmError) errors;
} Install;

/* Each kind has two steps. The first reads which chart is meant and how it is installed. The second
 * gathers the values, also with no chart, since a file that is missing is a fault either way. */
void flux_read_release(Install *install);
void flux_gather_values(Install *install);
/* False if the source is no chart. */
bool argo_read_source(Install *install);
void argo_gather_values(Install *install);

/* For the second step. Each is as one more -f. */
void install_add_values(Install *install, const Node *values);
/* YAML in a string. NULL if it does not parse. */
const Node *install_add_text(Install *install, const Node *string);
void install_add_file(Install *install, const SourcePath *file);
/* A file in a published chart. */
void install_add_chart_file(Install *install, const Node *name, bool is_optional);

/* One --set, whose key and value were written at these nodes. */
void install_set(Install *install, SetKind kind, const Node *key, Str value, Span value_at);

#endif
