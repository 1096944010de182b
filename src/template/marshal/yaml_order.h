/* The order in which go-yaml writes keys: letters last, runs of digits by their value. */
#ifndef PREFLIGHT_TEMPLATE_MARSHAL_YAML_ORDER_H
#define PREFLIGHT_TEMPLATE_MARSHAL_YAML_ORDER_H

#include "template/marshal/shape.h"

/* `members` is in byte order and is not changed. `major` is go-yaml's version, 2 or 3. */
Members yaml_order_members(Arena *a, Members members, int major);

#endif
