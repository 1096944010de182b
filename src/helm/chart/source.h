/* How the loader asks for a chart that is not in charts/. */
#ifndef PREFLIGHT_HELM_CHART_SOURCE_H
#define PREFLIGHT_HELM_CHART_SOURCE_H

#include "base/core/str.h"

typedef struct {
    Str name, version, repository; /* as Chart.yaml writes them; `version` is a range */
    Str from;                      /* the folder that a file:// path starts at */
    Str locked;                    /* the version in the lock file, if there is one */
    Str tag;                       /* in a registry: a tag or digest in place of a version */
    bool takes_no_stand_in;
} ChartRequest;

typedef enum {
    CHART_NOWHERE,
    CHART_AT_ITS_PATH,  /* where its file:// address says */
    CHART_BY_NAME,      /* a chart of the tree stands in for the published one */
    CHART_OUTSIDE_TREE, /* its file:// address leads where we do not read */
    CHART_PATH_IS_DEAD, /* no chart is at its file:// address */
    CHART_PUBLISHED,    /* downloaded, in this run or an earlier one */
    CHART_NOT_FETCHED,  /* --fetch-charts tried, and failed */
} ChartWhere;

typedef struct {
    ChartWhere where;
    Str path;    /* a folder or a .tgz, as reached from the working directory */
    Str archive; /* CHART_PUBLISHED: its bytes, and `path` is only a file's name */
    Str why;     /* CHART_NOT_FETCHED */
} ChartPlace;

typedef struct ChartSource {
    ChartPlace (*find)(const struct ChartSource *self, Arena *a, const ChartRequest *request);
} ChartSource;

#endif
