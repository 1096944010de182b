/* Actions that print `<nil>` for an item of a list that lacks a key which it may lack. */
#ifndef PREFLIGHT_SEARCH_BRANCHES_ORDINARY_ABSENT_KEY_H
#define PREFLIGHT_SEARCH_BRANCHES_ORDINARY_ABSENT_KEY_H

#include "search/branches/judge/probe.h"

/* The choice that takes such a key out of its item; false if the action reads none. */
bool absent_key_find(Worker *worker, const Trace *trace, const Printed *print, Choice *out);

#endif
