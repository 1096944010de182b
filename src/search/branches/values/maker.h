/* The making of one path's shapes. Private to shape*.c. */
#ifndef PREFLIGHT_SEARCH_BRANCHES_VALUES_MAKER_H
#define PREFLIGHT_SEARCH_BRANCHES_VALUES_MAKER_H

#include "search/branches/values/demand.h"
#include "search/branches/values/shape.h"

typedef struct {
    Shaper *shaper;
    Arena *a;
    KeyPath path;
    Str name;
    Str tag; /* goes into the names that are made up */
    const Slot *slot;
    Value schema;       /* from values.schema.json */
    ValueKind declared; /* of the default */
    int depth;          /* inside the value that was asked for */
    bool is_documented; /* some shape comes from its name or from an example */
    Shapes shapes;
} Maker;

/* Adds the value, with the fields that the templates need, if they and the schema can take it and
 * no earlier shape is of its class. Nil is passed over. */
void maker_offer(Maker *m, Value value, Basis basis);
/* Of a value inside another one, only the likeliest shape is used. */
bool maker_has_enough(const Maker *m);

/* That likeliest shape. */
Value maker_part(Shaper *shaper, KeyPath path, int depth);
/* These leave alone what `map`, or the default below it, already has. */
void maker_add_field(Shaper *shaper, ValueMap *map, KeyPath path, Str key, int depth);
void maker_add_needed_fields(Shaper *shaper, ValueMap *map, KeyPath path, int depth);

void maker_offer_documented(Maker *m);
void maker_offer_generic(Maker *m);

/* Lines that are indented too far are meant for the field, a little further out, that they are
 * named after. Gives a copy of the slot that lands there, or the slot itself. */
const Slot *maker_intended_landing(Shaper *shaper, const Slot *slot, Str name);

#endif
