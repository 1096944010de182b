/* The published charts of one run: those in our cache and, with --fetch-charts, those that an OCI
 * registry or a Helm repository serves. It serves any thread, and asks for each chart once. */
#ifndef PREFLIGHT_INPUT_FETCH_STORE_H
#define PREFLIGHT_INPUT_FETCH_STORE_H

#include "helm/chart/source.h"
#include "invocation/options.h"

typedef struct ChartStore ChartStore;

ChartStore *chart_store_new(Arena *a, const Options *options);

/* CHART_PUBLISHED, CHART_NOT_FETCHED, or CHART_NOWHERE. The result lives as long as the store. */
ChartPlace chart_store_find(ChartStore *store, const ChartRequest *request);

#endif
