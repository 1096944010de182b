/* The functions that Helm gives templates, apart from those that need the chart: include, tpl,
 * required, fail and lookup. None reads the environment or the network. */
#ifndef PREFLIGHT_TEMPLATE_SPRIG_FUNCS_H
#define PREFLIGHT_TEMPLATE_SPRIG_FUNCS_H

#include "template/engine/function.h"

/* Past these, a function unwinds through guard_fail. */
enum {
    FUNCS_MAX_ITEMS = 4000000,   /* in a list from until, untilStep, seq or a split */
    FUNCS_MAX_BYTES = 128 << 20, /* in a string from repeat, indent, replace, rand... */
};

/* Adds all of Sprig, and Helm's YAML, JSON and TOML functions for that major version (3 or 4). */
void funcs_register(FunctionSet *set, int helm_version);

#endif
