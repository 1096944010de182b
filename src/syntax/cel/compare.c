/* Equality, order and three-valued logic. */
#include <math.h>

#include "syntax/cel/run.h"

enum { DEEPEST_VALUE = 1500 };

#define SIGN_OF_DIFFERENCE(a, b) (((a) > (b)) - ((a) < (b)))

CelValue cel_logic(bool decisive, CelValue so_far, CelValue next)
{
    if (next.kind != CEL_BOOL && !cel_is_fault(next))
        next = cel_no_overload();
    if (cel_is_decided(decisive, so_far))
        return so_far;
    if (cel_is_decided(decisive, next) || so_far.kind == CEL_BOOL)
        return next;
    return so_far.kind == CEL_ERROR && next.kind == CEL_UNKNOWN ? next : so_far;
}

static double as_real(CelValue number)
{
    if (number.kind == CEL_DOUBLE)
        return number.real;
    return number.kind == CEL_INT ? (double)number.integer : (double)number.natural;
}

static CelValue order_numbers(CelValue a, CelValue b)
{
    if (a.kind == CEL_DOUBLE || b.kind == CEL_DOUBLE) {
        double left = as_real(a), right = as_real(b);
        return isunordered(left, right) ? cel_null() : cel_int(SIGN_OF_DIFFERENCE(left, right));
    }
    bool left_negative = a.kind == CEL_INT && a.integer < 0;
    bool right_negative = b.kind == CEL_INT && b.integer < 0;
    if (left_negative != right_negative)
        return cel_int(left_negative ? -1 : 1);
    /* Of one sign, their bits are in the same order as they are. */
    return cel_int(SIGN_OF_DIFFERENCE(a.natural, b.natural));
}

CelValue cel_order(CelRun *run, CelValue a, CelValue b)
{
    if (cel_is_fault(a) || cel_is_fault(b))
        return cel_is_fault(a) ? a : b;
    if (cel_is_number(a) && cel_is_number(b))
        return order_numbers(a, b);
    if (a.kind != b.kind)
        return cel_no_overload();
    switch (a.kind) {
    case CEL_BOOL:
        return cel_int(a.truth - b.truth);
    case CEL_STRING:
    case CEL_BYTES: {
        cel_spend_on_text(run, MIN(a.text.len, b.text.len));
        int order = str_cmp(a.text, b.text);
        return cel_int(SIGN_OF_DIFFERENCE(order, 0));
    }
    case CEL_DURATION:
        return cel_int(SIGN_OF_DIFFERENCE(a.integer, b.integer));
    case CEL_TIMESTAMP:
        if (a.time.seconds == b.time.seconds)
            return cel_int(SIGN_OF_DIFFERENCE(a.time.nanos, b.time.nanos));
        return cel_int(SIGN_OF_DIFFERENCE(a.time.seconds, b.time.seconds));
    default:
        return cel_no_overload();
    }
}

static CelValue equal(CelRun *run, CelValue a, CelValue b, int depth);

/* Starts at `first` and wraps round, so that two lists in the same order take one pass. */
static CelValue contains(CelRun *run, const CelList *list, CelValue wanted, size_t first, int depth)
{
    CelValue found = list->why_open.len ? cel_unknown(list->why_open) : cel_bool(false);
    for (size_t i = 0; i < list->len && !cel_is_true(found); i++) {
        if (!cel_spend(run, 0))
            return cel_over_budget();
        found =
            cel_logic(true, found, equal(run, wanted, list->items[(first + i) % list->len], depth));
    }
    return found;
}

static CelValue lists_equal(CelRun *run, const CelList *a, const CelList *b, int depth)
{
    if (a->why_open.len || b->why_open.len)
        return cel_unknown(str_or(a->why_open, b->why_open));
    CelValue same = cel_bool(a->len == b->len);
    for (size_t i = 0; i < b->len && !cel_is_false(same) && cel_spend(run, 0); i++) {
        CelValue next = a->is_unordered ? contains(run, a, b->items[i], i, depth)
                                        : equal(run, a->items[i], b->items[i], depth);
        same = cel_logic(false, same, next);
    }
    return same;
}

/* What an entry that `other` lacks says about the two being equal. */
static CelValue unmatched(const CelEntry *entry, const CelMap *other)
{
    if (entry->may_be_absent)
        return entry->value;
    return other->why_open.len ? cel_unknown(other->why_open) : cel_bool(false);
}

static CelValue maps_equal(CelRun *run, const CelMap *a, const CelMap *b, int depth)
{
    Str why_open = str_or(a->why_open, b->why_open);
    CelValue same = why_open.len ? cel_unknown(why_open) : cel_bool(true);
    if (!cel_spend(run, a->entries.len + b->entries.len))
        return cel_over_budget();
    MAP_EACH (slot, &b->entries)
        if (!map_has(&a->entries, slot->key))
            same = cel_logic(false, same, unmatched(slot->value, a));
    for (size_t i = 0; i < a->entries.len && !cel_is_false(same); i++) {
        const CelEntry *left = cel_map_entry(a, i);
        const CelEntry *right = map_get(&b->entries, a->entries.items[i].key);
        same = cel_logic(false, same,
                         right ? equal(run, left->value, right->value, depth) : unmatched(left, b));
    }
    return same;
}

static CelValue equal(CelRun *run, CelValue a, CelValue b, int depth)
{
    if (!cel_spend(run, 1) || depth > DEEPEST_VALUE)
        return cel_over_budget();
    if (cel_is_fault(a) || cel_is_fault(b))
        return cel_is_fault(a) ? a : b;
    if (a.kind != b.kind && !(cel_is_number(a) && cel_is_number(b)))
        return cel_bool(false);
    switch (a.kind) {
    case CEL_NULL:
        return cel_bool(true);
    case CEL_TYPE:
        return cel_bool(str_eq(a.text, b.text));
    case CEL_LIST:
        return lists_equal(run, a.list, b.list, depth + 1);
    case CEL_MAP:
        return maps_equal(run, a.map, b.map, depth + 1);
    case CEL_OPTIONAL:
        if (a.content && b.content)
            return equal(run, *a.content, *b.content, depth + 1);
        return cel_bool(a.content == b.content);
    case CEL_OPAQUE:
        return cel_bool(a.opaque.type == b.opaque.type &&
                        a.opaque.type->compare(a.opaque.data, b.opaque.data) == 0);
    default: {
        CelValue order = cel_order(run, a, b);
        return cel_bool(order.kind == CEL_INT && order.integer == 0);
    }
    }
}

CelValue cel_equal(CelRun *run, CelValue a, CelValue b)
{
    return equal(run, a, b, 0);
}

CelValue cel_list_contains(CelRun *run, const CelList *list, CelValue wanted)
{
    return contains(run, list, wanted, 0, 0);
}
