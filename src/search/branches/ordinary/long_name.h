/* The longest release name with which the given values still install. */
#ifndef PREFLIGHT_SEARCH_BRANCHES_ORDINARY_LONG_NAME_H
#define PREFLIGHT_SEARCH_BRANCHES_ORDINARY_LONG_NAME_H

#include "search/branches/judge/probe.h"

/* In the worker's arena. NULL if every name that Helm takes will do, or the user has given one. */
Finding *long_name_try(Worker *worker);

#endif
