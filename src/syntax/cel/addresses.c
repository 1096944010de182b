/* Kubernetes' libraries for IP addresses and CIDR ranges. */
#include <arpa/inet.h>

#include "base/net/ip_range.h"
#include "syntax/cel/function.h"

static int compare(const void *a, const void *b)
{
    return memcmp(a, b, sizeof(IpRange));
}

static const CelOpaqueType ip_type = {"net.IP", 'I', compare},
                           cidr_type = {"net.CIDR", 'C', compare};

static CelValue ip_of(Arena *a, Str text)
{
    IpRange ip;
    return ip_read(a, text, &ip) ? cel_opaque(a, &ip_type, &ip, sizeof ip)
                                 : cel_error(S("this string is no IP address"));
}

static CelValue cidr_of(Arena *a, Str text)
{
    IpRange cidr;
    return ip_range_read(a, text, &cidr) ? cel_opaque(a, &cidr_type, &cidr, sizeof cidr)
                                         : cel_error(S("this string is no CIDR range"));
}

static CelValue parse_ip(const CelCall *call)
{
    return cel_parsed(call, ip_of(call->arena, call->args[0].text));
}

static CelValue parse_cidr(const CelCall *call)
{
    return cel_parsed(call, cidr_of(call->arena, call->args[0].text));
}

static IpRange range_of(CelValue v)
{
    return *(const IpRange *)v.opaque.data;
}

static Str address_text(Arena *a, IpRange ip)
{
    char text[INET6_ADDRSTRLEN];
    inet_ntop(ip.size == IPV4_BITS ? AF_INET : AF_INET6, ip.bytes, text, sizeof text);
    /* libc writes `::102:304` as `::1.2.3.4`, and Go does not. */
    if (ip.size == IPV6_BITS && strchr(text, '.'))
        return str_format(a, "::%x:%x", ip.bytes[12] * 256u + ip.bytes[13],
                          ip.bytes[14] * 256u + ip.bytes[15]);
    return str_copy(a, str_from(text));
}

static CelValue to_string(const CelCall *call)
{
    IpRange range = range_of(call->args[0]);
    Str address = address_text(call->arena, range);
    if (call->args[0].opaque.type == &ip_type)
        return cel_string(address);
    return cel_string(str_format(call->arena, "%.*s/%d", STR_ARG(address), range.length));
}

static CelValue is_canonical(const CelCall *call)
{
    CelValue ip = ip_of(call->arena, call->args[0].text);
    return cel_is_fault(ip)
               ? ip
               : cel_bool(str_eq(address_text(call->arena, range_of(ip)), call->args[0].text));
}

static CelValue family(const CelCall *call)
{
    return cel_int(range_of(call->args[0]).size == IPV4_BITS ? 4 : 6);
}

typedef enum { UNSPECIFIED, LOOPBACK, LINK_LOCAL, LINK_LOCAL_MULTICAST, NOT_GLOBAL } AddressClass;

static bool is_of_class(Arena *a, IpRange ip, AddressClass class)
{
    static const char *const ranges[] = {
        [UNSPECIFIED] = "0.0.0.0/32 ::/128",
        [LOOPBACK] = "127.0.0.0/8 ::1/128",
        [LINK_LOCAL] = "169.254.0.0/16 fe80::/10",
        [LINK_LOCAL_MULTICAST] = "224.0.0.0/24 ff02::/16",
        [NOT_GLOBAL] = ("0.0.0.0/32 127.0.0.0/8 169.254.0.0/16 224.0.0.0/4 255.255.255.255/32 "
                        "::/127 fe80::/10 ff00::/8"),
    };
    /* The flags of a multicast address do not change its scope. */
    if (ip.size == IPV6_BITS && ip.bytes[0] == 0xFF)
        ip.bytes[1] &= 0x0F;
    IpRange range;
    for (Str rest = str_from(ranges[class]), text; str_next_word(&rest, &text);)
        if (ip_range_read(a, text, &range) && ip_range_covers(range, ip))
            return true;
    return false;
}

static CelValue has_class(const CelCall *call)
{
    cel_spend(call->run, 20);
    bool is_in = is_of_class(call->arena, range_of(call->args[0]), (AddressClass)call->variant);
    return cel_bool(call->variant == NOT_GLOBAL ? !is_in : is_in);
}

/* The variant says whether a string is a range. */
static CelValue contains(const CelCall *call)
{
    CelValue inner = call->args[1];
    if (inner.kind == CEL_STRING)
        inner = call->variant ? cidr_of(call->arena, inner.text) : ip_of(call->arena, inner.text);
    return cel_is_fault(inner)
               ? inner
               : cel_bool(ip_range_covers(range_of(call->args[0]), range_of(inner)));
}

static CelValue address_of_cidr(const CelCall *call)
{
    IpRange ip = range_of(call->args[0]);
    ip.length = ip.size;
    return cel_opaque(call->arena, &ip_type, &ip, sizeof ip);
}

static CelValue mask(const CelCall *call)
{
    IpRange cidr = ip_range_masked(range_of(call->args[0]));
    return cel_opaque(call->arena, &cidr_type, &cidr, sizeof cidr);
}

static CelValue prefix_length(const CelCall *call)
{
    return cel_int(range_of(call->args[0]).length);
}

const CelFunction cel_addresses[] = {
    {"ip", "s", parse_ip, CEL_PARSE},
    {"isIP", "s", parse_ip, CEL_TRY},
    {"ip.isCanonical", "s", is_canonical},
    {"string", "I", to_string},
    {"family", "I.", family},
    {"isUnspecified", "I.", has_class, UNSPECIFIED},
    {"isLoopback", "I.", has_class, LOOPBACK},
    {"isLinkLocalUnicast", "I.", has_class, LINK_LOCAL},
    {"isLinkLocalMulticast", "I.", has_class, LINK_LOCAL_MULTICAST},
    {"isGlobalUnicast", "I.", has_class, NOT_GLOBAL},
    {"cidr", "s", parse_cidr, CEL_PARSE},
    {"isCIDR", "s", parse_cidr, CEL_TRY},
    {"string", "C", to_string},
    {"containsIP", "C.I", contains},
    {"containsIP", "C.s", contains, false},
    {"containsCIDR", "C.C", contains},
    {"containsCIDR", "C.s", contains, true},
    {"ip", "C.", address_of_cidr},
    {"masked", "C.", mask},
    {"prefixLength", "C.", prefix_length},
    {0},
};
