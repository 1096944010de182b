/* Resource quantities: 500m, 1.5Gi, 1e3. */
#ifndef PREFLIGHT_KUBE_QUANTITY_H
#define PREFLIGHT_KUBE_QUANTITY_H

#include "syntax/yaml/node.h"

/* An arena aligns to 8 bytes, and a 128-bit number would otherwise be moved as if it had 16. */
__extension__ typedef __int128 Nanos __attribute__((aligned(8)));

/* Exact, in billionths, which is what Kubernetes rounds up to. Saturates near 1e28. */
typedef struct {
    Nanos nanos;
} Quantity;

/* A string or a number. False, leaving `*out`, for anything else. */
bool node_quantity(const Node *n, Quantity *out);

static inline int quantity_cmp(Quantity a, Quantity b)
{
    return (a.nanos > b.nanos) - (a.nanos < b.nanos);
}

static inline int quantity_sign(Quantity q)
{
    return quantity_cmp(q, (Quantity){0});
}

Quantity quantity_of_whole(int64_t count);
bool quantity_is_whole(Quantity q);
/* Rounds up, and saturates. */
int64_t quantity_milli(Quantity q);

#endif
