/* IP addresses and CIDR ranges, read strictly: no leading zeros, no zone, and no IPv4 address
 * written as IPv6. */
#ifndef PREFLIGHT_BASE_NET_IP_RANGE_H
#define PREFLIGHT_BASE_NET_IP_RANGE_H

#include "base/core/str.h"

enum { IPV4_BITS = 32, IPV6_BITS = 128 };

/* An address is a range of its full length. */
typedef struct {
    unsigned char bytes[16];
    unsigned char size, length; /* in bits */
} IpRange;

bool ip_read(Arena *a, Str text, IpRange *out);
bool ip_range_read(Arena *a, Str text, IpRange *out);
/* Without the bits that lie past its length. */
IpRange ip_range_masked(IpRange range);
bool ip_range_covers(IpRange outer, IpRange inner);

#endif
