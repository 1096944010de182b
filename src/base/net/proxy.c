/* libcurl has rules of its own, which differ: it reads ALL_PROXY but not HTTP_PROXY, and knows
 * neither `*.example.com` nor ports in NO_PROXY. */
#include "base/net/proxy.h"

#include <arpa/inet.h>

#include "base/os/process.h"

typedef struct {
    uint8_t bytes[16];
    size_t len; /* 0 if the text is no address */
} Address;

static Address read_address(Arena *a, Str text)
{
    Address address = {0};
    const char *bare = str_cstr(a, str_strip_suffix(str_strip_prefix(text, S("[")), S("]")));
    if (inet_pton(AF_INET, bare, address.bytes) == 1)
        address.len = 4;
    else if (inet_pton(AF_INET6, bare, address.bytes) == 1)
        address.len = 16;
    return address;
}

static bool shares_prefix(const Address *x, const Address *y, uint64_t bits)
{
    if (!x->len || x->len != y->len || bits > x->len * 8)
        return false;
    for (size_t bit = 0; bit < bits; bit++)
        if ((x->bytes[bit / 8] ^ y->bytes[bit / 8]) & (0x80 >> bit % 8))
            return false;
    return true;
}

/* `example.com` covers itself and all below it; `.example.com` and `*.example.com` only those. */
static bool covers_name(Arena *a, Str pattern, Str host)
{
    if (str_starts(pattern, S("*.")))
        pattern = str_drop(pattern, 1);
    if (str_starts(pattern, S(".")))
        return str_ends(host, pattern);
    return str_eq(host, pattern) || str_ends(host, str_concat(a, S("."), pattern));
}

/* An entry of NO_PROXY: `*`, `10.0.0.0/8`, or an address or name with or without a port. */
static bool covers(Arena *a, Str entry, const ProxyTarget *target)
{
    Address host = read_address(a, target->host);
    Str network, length;
    uint64_t bits;
    if (str_is(entry, "*"))
        return true;
    if (str_cut(entry, '/', &network, &length)) {
        Address start = read_address(a, network);
        return str_to_u64(length, &bits) && shares_prefix(&start, &host, bits);
    }
    if (str_count_char(entry, ':') == 1 || str_contains(entry, S("]:"))) {
        size_t colon = str_find_last_char(entry, ':');
        if (!str_eq(str_drop(entry, colon + 1), target->port))
            return false;
        entry = str_slice(entry, 0, colon);
    }
    Address address = read_address(a, entry);
    if (address.len)
        return shares_prefix(&address, &host, address.len * 8);
    bool is_name = !host.len;
    return is_name && entry.len && covers_name(a, entry, str_lower(a, target->host));
}

Str proxy_from_environment(Arena *a, const ProxyTarget *target)
{
    Str proxy = str_is(target->scheme, "https")
                    ? str_or(process_env("HTTPS_PROXY"), process_env("https_proxy"))
                    : str_or(process_env("HTTP_PROXY"), process_env("http_proxy"));
    if (!proxy.len || str_is(target->host, "localhost"))
        return (Str){0};
    Str listed = str_or(process_env("NO_PROXY"), process_env("no_proxy"));
    Str direct = str_concat(a, S("127.0.0.0/8,::1,"), str_lower(a, listed));
    for (Str entry; str_next(&direct, ',', &entry);)
        if (covers(a, str_trim(entry), target))
            return (Str){0};
    return proxy;
}
