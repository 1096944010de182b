/* The `host:port` addresses in a pod's arguments and variables that could be a Service's. */
#ifndef PREFLIGHT_LINT_RELEASE_ADDRESSES_H
#define PREFLIGHT_LINT_RELEASE_ADDRESSES_H

#include "kube/object.h"

typedef struct {
    Str service, namespace, port; /* the namespace is empty unless it is written */
    const Node *text;             /* that holds it */
    Span at;
} Address;

typedef VEC(Address) Addresses;

Addresses addresses_of(Arena *a, const Pod *pod);
/* Where its first and its last byte came from. False if that is not known. */
bool address_trace(Arena *a, const Address *address, Origin *host, Origin *port);

#endif
