/* A helper can return only text, so charts pass maps between helpers as `toYaml` and `fromYaml`.
 * This carries lineage across such a trip. */
#ifndef TEMPLATE_ROUND_TRIP_H
#define TEMPLATE_ROUND_TRIP_H

#include "template/engine/lineage.h"

/* The one value that an include or tpl printed, if it wrote nothing else but white space. */
bool output_sole_value(const Output *output, Value *out);

/* If `text` is the dump of some value, gives each part of `parsed`, which was just read from it,
 * the lineage that it had before. */
Value round_trip_restore(Value text, Value parsed);

#endif
