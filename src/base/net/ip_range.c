/* Reads and compares ranges of IP addresses. */
#include "base/net/ip_range.h"

#include <arpa/inet.h>

static bool has_leading_zero(Str number)
{
    return number.len > 1 && number.ptr[0] == '0';
}

bool ip_read(Arena *a, Str text, IpRange *out)
{
    static const unsigned char ipv4_mapped[12] = {[10] = 0xFF, [11] = 0xFF};
    bool is_ipv6 = str_has_char(text, ':');
    *out = (IpRange){.size = is_ipv6 ? IPV6_BITS : IPV4_BITS};
    out->length = out->size;
    /* Some C libraries take these. */
    for (Str rest = text, part; !is_ipv6 && str_next(&rest, '.', &part);)
        if (has_leading_zero(part))
            return false;
    if (!str_is_alnum_or(text, ".:") ||
        inet_pton(is_ipv6 ? AF_INET6 : AF_INET, str_cstr(a, text), out->bytes) != 1)
        return false;
    return memcmp(out->bytes, ipv4_mapped, sizeof ipv4_mapped) != 0;
}

bool ip_range_read(Arena *a, Str text, IpRange *out)
{
    Str address, length;
    uint64_t bits;
    if (!str_cut(text, '/', &address, &length) || !ip_read(a, address, out))
        return false;
    if (has_leading_zero(length) || !str_to_u64(length, &bits) || bits > out->size)
        return false;
    out->length = (unsigned char)bits;
    return true;
}

IpRange ip_range_masked(IpRange range)
{
    for (unsigned bit = range.length; bit < range.size; bit++)
        range.bytes[bit / 8] &= (unsigned char)~(0x80u >> bit % 8);
    return range;
}

bool ip_range_covers(IpRange outer, IpRange inner)
{
    if (outer.size != inner.size || outer.length > inner.length)
        return false;
    inner.length = outer.length;
    outer = ip_range_masked(outer);
    inner = ip_range_masked(inner);
    return memcmp(outer.bytes, inner.bytes, sizeof outer.bytes) == 0;
}
