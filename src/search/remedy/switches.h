/* The on/off settings of a chart: what a remedy is made of. */
#ifndef PREFLIGHT_SEARCH_REMEDY_SWITCHES_H
#define PREFLIGHT_SEARCH_REMEDY_SWITCHES_H

#include "helm/chart/engine.h"
#include "template/analysis/usage.h"

typedef struct {
    StrVec path;
    bool value;      /* the opposite of what it is now */
    bool names_crds; /* its path speaks of CRDs */
    int promise;     /* from its name: the higher, the sooner it is tried */
} Switch;

typedef VEC(Switch) ValueSwitches;

/* The booleans that decide a branch, and the conditions and tags of subcharts that are off. The
 * most promising come first. */
ValueSwitches switches_find(Arena *a, const HelmRelease *release, const Usage *usage);

/* A values map that flips it. */
Value switch_overlay(Arena *a, const Switch *s);

/* Whether `other` lies in the map that holds `s`, at any depth. */
bool switch_is_near(const Switch *s, const Switch *other);

#endif
