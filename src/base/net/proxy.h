/* Chooses the proxy for a request as Go does, so that we reach what kubectl and Helm reach. */
#ifndef PREFLIGHT_BASE_NET_PROXY_H
#define PREFLIGHT_BASE_NET_PROXY_H

#include "base/core/str.h"

typedef struct {
    Str scheme, host, port; /* an IPv6 host has its brackets */
} ProxyTarget;

/* The proxy that the environment names for this target; empty to reach it directly. */
Str proxy_from_environment(Arena *a, const ProxyTarget *target);

#endif
