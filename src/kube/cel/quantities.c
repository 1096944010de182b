/* Kubernetes' CEL library for quantities. */
#include "kube/cel/library.h"
#include "kube/quantity.h"

#define BILLION 1000000000
/* Far below where a Quantity saturates, so that sums stay exact. */
#define LARGEST_EXACT ((double)INT64_MAX * BILLION)

typedef struct {
    Quantity value;
    /* Go keeps the scale that it was written with, and takes `1000m` and `1.0` for no integers. */
    bool is_scaled;
} Amount;

/* An arena aligns to 8 bytes, and a Quantity needs 16. */
static Amount stored(const void *data)
{
    Amount amount;
    memcpy(&amount, data, sizeof amount);
    return amount;
}

static int compare(const void *a, const void *b)
{
    return quantity_cmp(stored(a).value, stored(b).value);
}

static const CelOpaqueType quantity_type = {"kubernetes.Quantity", 'Q', compare};

static CelValue value_of(Arena *a, Amount amount)
{
    double nanos = (double)amount.value.nanos;
    if (nanos >= LARGEST_EXACT || nanos <= -LARGEST_EXACT)
        return cel_unknown(S("a quantity too large for preflight"));
    return cel_opaque(a, &quantity_type, &amount, sizeof amount);
}

static Amount amount_of(CelValue v)
{
    if (v.kind != CEL_INT)
        return stored(v.opaque.data);
    Amount amount = {{v.integer}};
    amount.value.nanos *= BILLION;
    return amount;
}

static CelValue parse(const CelCall *call)
{
    Str text = call->args[0].text;
    Node node = {.kind = NODE_STRING, .text = text.ptr, .len = (uint32_t)text.len};
    Amount amount = {0};
    if (str_trim(text).len != text.len || !node_quantity(&node, &amount.value))
        return cel_parsed(call, cel_error(S("this string is no quantity")));
    Str suffix = str_drop(str_drop_sign(text), str_leading_digits(str_drop_sign(text)));
    amount.is_scaled = !STR_IN(suffix, "", "k", "M", "G", "T", "Ki", "Mi", "Gi", "Ti");
    return call->variant == CEL_TRY ? cel_bool(true) : value_of(call->arena, amount);
}

/* The variant is the sign of the second. */
static CelValue add(const CelCall *call)
{
    Amount sum = amount_of(call->args[0]), other = amount_of(call->args[1]);
    sum.value.nanos += call->variant * other.value.nanos;
    sum.is_scaled |= other.is_scaled;
    return value_of(call->arena, sum);
}

static CelValue as_integer(const CelCall *call)
{
    Amount amount = amount_of(call->args[0]);
    if (!quantity_is_whole(amount.value))
        return cel_parsed(call, cel_error(S("the quantity is no integer")));
    if (amount.is_scaled)
        return cel_unknown(S("how the server stores a quantity"));
    return cel_parsed(call, cel_int((int64_t)(amount.value.nanos / BILLION)));
}

static CelValue as_float(const CelCall *call)
{
    return cel_double((double)amount_of(call->args[0]).value.nanos / BILLION);
}

static CelValue sign(const CelCall *call)
{
    return cel_int(quantity_sign(amount_of(call->args[0]).value));
}

const CelFunction cel_quantities[] = {
    {"quantity", "s", parse, CEL_PARSE},
    {"isQuantity", "s", parse, CEL_TRY},
    {"add", "Q.Q", add, 1},
    {"add", "Q.i", add, 1},
    {"sub", "Q.Q", add, -1},
    {"sub", "Q.i", add, -1},
    {"asInteger", "Q.", as_integer, CEL_PARSE},
    {"isInteger", "Q.", as_integer, CEL_TRY},
    {"asApproximateFloat", "Q.", as_float},
    {"sign", "Q", sign},
    {"sign", "Q.", sign},
    {"compareTo", "Q.Q", cel_compare_opaque, CEL_THREE_WAY},
    {"isLessThan", "Q.Q", cel_compare_opaque, CEL_LESS},
    {"isGreaterThan", "Q.Q", cel_compare_opaque, CEL_GREATER},
    {0},
};
