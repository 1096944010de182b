/* What the templates ask of a value. Every function takes NULL, a value that nothing reads. */
#ifndef PREFLIGHT_SEARCH_BRANCHES_VALUES_DEMAND_H
#define PREFLIGHT_SEARCH_BRANCHES_VALUES_DEMAND_H

#include "template/analysis/usage.h"

static inline bool value_is_collection(ValueKind kind)
{
    return kind == VALUE_LIST || kind == VALUE_MAP;
}

/* They test its type, so it may have several. */
bool demand_varies(const Slot *slot);
/* They read fields from it. */
bool demand_map(const Slot *slot);
bool demand_collection(const Slot *slot);
bool demand_scalar(const Slot *slot);
/* A scalar, and no use is hidden from us. */
bool demand_text_only(const Slot *slot);
/* If it is a string, they paste it in as lines of YAML or of a file. */
bool demand_lines(const Slot *slot);

bool demand_met(const Slot *slot, Value value);

#endif
