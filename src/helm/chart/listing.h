/* The files of a chart's folder or archive, before they are sorted into subcharts. */
#ifndef PREFLIGHT_HELM_CHART_LISTING_H
#define PREFLIGHT_HELM_CHART_LISTING_H

#include "helm/chart/chart.h"

/* One load, with the budgets that its folders and archives have in common. */
typedef struct {
    Arena *arena;
    const ChartOptions *options;
    HelmError *error;
    Str tree; /* for the links of the folder in hand */
    size_t file_count;
    uint64_t unpacked_bytes;
    StrVec outside;
    StrVec open_names; /* of the charts whose dependencies are being loaded */
} Loader;

/* In Helm's order, without what .helmignore leaves out. */
bool listing_from_folder(Loader *loader, Str path, ChartFiles *out);

/* In the archive's order, without its top folder. */
bool listing_from_archive(Loader *loader, Str path, Str bytes, ChartFiles *out);

#endif
