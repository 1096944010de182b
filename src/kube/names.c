/* Says which of a format's rules a text breaks, where Kubernetes would quote a pattern. */
#include "kube/names.h"

#include <arpa/inet.h>

enum { LABEL_MOST = 63, SUBDOMAIN_MOST = 253, PORT_NAME_MOST = 15 };

static bool is_lower_or_digit(char c)
{
    return (c >= 'a' && c <= 'z') || char_is_digit(c);
}

static bool is_lower_name(Str text, bool dots)
{
    for (size_t i = 0; i < text.len; i++)
        if (!is_lower_or_digit(text.ptr[i]) && text.ptr[i] != '-' && !(dots && text.ptr[i] == '.'))
            return false;
    return true;
}

static const char *ends_fault(Str text)
{
    if (text.len == 0)
        return "is empty";
    if (!char_is_alnum(text.ptr[0]) || !char_is_alnum(text.ptr[text.len - 1]))
        return "must start and end with a letter or a digit";
    return NULL;
}

static const char *dns_label_fault(Str text)
{
    if (!is_lower_name(text, false))
        return "may hold only lower-case letters, digits and `-`";
    return text.len > LABEL_MOST ? "is longer than 63 characters" : ends_fault(text);
}

static const char *rfc1035_fault(Str text)
{
    return text.len && char_is_digit(text.ptr[0]) ? "must start with a letter"
                                                  : dns_label_fault(text);
}

static const char *subdomain_fault(Str text)
{
    if (!is_lower_name(text, true))
        return "may hold only lower-case letters, digits, `-` and `.`";
    if (text.len > SUBDOMAIN_MOST)
        return "is longer than 253 characters";
    for (size_t i = 1; i + 1 < text.len; i++)
        if (text.ptr[i] == '.' &&
            !(char_is_alnum(text.ptr[i - 1]) && char_is_alnum(text.ptr[i + 1])))
            return "needs a letter or a digit on both sides of each `.`";
    return ends_fault(text);
}

static const char *dns_prefix_fault(Str text)
{
    while (text.len > 1 && str_ends(text, S("-")))
        text.len--;
    return subdomain_fault(text);
}

static const char *qualified_domain_fault(Str text)
{
    return str_count_char(text, '.') < 2 ? "needs at least three parts, joined by dots"
                                         : subdomain_fault(text);
}

static const char *label_name_fault(Str text)
{
    if (!str_is_alnum_or(text, "-_."))
        return "may hold only letters, digits, `-`, `_` and `.`";
    return text.len > LABEL_MOST ? "is longer than 63 characters" : ends_fault(text);
}

static const char *label_key_fault(Str text, bool any_case)
{
    Str prefix, name;
    if (!str_cut(text, '/', &prefix, &name))
        return label_name_fault(text);
    if (str_find_char(name, '/') != STR_NONE)
        return "may hold only one `/`";
    char lower[SUBDOMAIN_MOST];
    if (any_case && prefix.len <= sizeof lower) {
        for (size_t i = 0; i < prefix.len; i++)
            lower[i] = char_lower(prefix.ptr[i]);
        prefix.ptr = lower;
    }
    if (subdomain_fault(prefix))
        return "needs a lower-case domain name before the `/`";
    if (name.len == 0 || name.len > LABEL_MOST)
        return "needs 1 to 63 characters after the `/`";
    return label_name_fault(name);
}

static const char *path_segment_fault(Str text)
{
    if (str_is(text, ".") || str_is(text, ".."))
        return "cannot be `.` or `..`";
    if (str_find_char(text, '/') != STR_NONE || str_find_char(text, '%') != STR_NONE)
        return "cannot hold `/` or `%`";
    return NULL;
}

static const char *config_key_fault(Str text)
{
    if (!str_is_alnum_or(text, "-_."))
        return "may hold only letters, digits, `-`, `_` and `.`";
    if (str_is(text, ".") || str_starts(text, S("..")))
        return "cannot be `.` or start with `..`";
    if (text.len > SUBDOMAIN_MOST)
        return "is longer than 253 characters";
    return text.len ? NULL : "is empty";
}

static const char *env_name_fault(Str text)
{
    for (size_t i = 0; i < text.len; i++)
        if (text.ptr[i] < ' ' || text.ptr[i] > '~' || text.ptr[i] == '=')
            return "may hold only printable ASCII characters other than `=`";
    return NULL;
}

static const char *port_name_fault(Str text)
{
    if (text.len > PORT_NAME_MOST)
        return "is longer than 15 characters";
    if (dns_label_fault(text))
        return dns_label_fault(text);
    if (str_contains(text, S("--")))
        return "cannot hold `--`";
    for (size_t i = 0; i < text.len; i++)
        if (char_is_alpha(text.ptr[i]))
            return NULL;
    return "must hold a letter";
}

static const char *backsteps_fault(Str path)
{
    for (Str part; str_next(&path, '/', &part);)
        if (str_is(part, ".."))
            return "cannot hold `..`";
    return NULL;
}

/* Most fields still take leading zeros, which inet_pton refuses. */
static bool is_ipv4(Str text)
{
    uint64_t octet;
    if (str_count_char(text, '.') != 3 || str_ends(text, S(".")))
        return false;
    for (Str part; str_next(&text, '.', &part);)
        if (!str_to_u64(part, &octet) || octet > 255)
            return false;
    return true;
}

static bool is_ipv6(Str text)
{
    char terminated[INET6_ADDRSTRLEN] = {0};
    struct in6_addr address;
    if (text.len == 0 || text.len >= sizeof terminated)
        return false;
    memcpy(terminated, text.ptr, text.len);
    return inet_pton(AF_INET6, terminated, &address) == 1;
}

static bool is_cidr(Str text)
{
    Str address, length;
    uint64_t bits;
    if (!str_cut(text, '/', &address, &length) || !str_to_u64(length, &bits))
        return false;
    return is_ipv4(address) ? bits <= 32 : is_ipv6(address) && bits <= 128;
}

/* As Go decodes it: padded, with line breaks ignored. */
static bool is_base64(Str text)
{
    size_t digits = 0, padding = 0;
    for (size_t i = 0; i < text.len; i++) {
        char c = text.ptr[i];
        if (c == '=')
            padding++;
        else if (!padding && (char_is_alnum(c) || c == '+' || c == '/'))
            digits++;
        else if (c != '\r' && c != '\n')
            return false;
    }
    return padding <= 2 && (digits + padding) % 4 == 0;
}

/* In `shape`, a 9 stands for any digit. */
static bool has_shape(Str text, Str shape)
{
    if (text.len != shape.len)
        return false;
    for (size_t i = 0; i < text.len; i++)
        if (shape.ptr[i] == '9' ? !char_is_digit(text.ptr[i])
                                : char_lower(text.ptr[i]) != shape.ptr[i])
            return false;
    return true;
}

static bool is_date_time(Str text)
{
    Str start = S("9999-99-99t99:99:99");
    if (!has_shape(str_slice(text, 0, start.len), start))
        return false;
    Str zone = str_drop(text, start.len);
    if (str_starts(zone, S(".")))
        do
            zone = str_drop(zone, 1);
        while (zone.len && char_is_digit(zone.ptr[0]));
    return has_shape(zone, S("z")) || has_shape(zone, S("+99:99")) || has_shape(zone, S("-99:99"));
}

static bool is_percent(Str text)
{
    uint64_t number;
    return str_ends(text, S("%")) && str_to_u64(str_strip_suffix(text, S("%")), &number);
}

const char *format_fault(Format format, Str text)
{
    switch (format) {
    case FORMAT_DNS_LABEL:
        return dns_label_fault(text);
    case FORMAT_RFC1035_LABEL:
        return rfc1035_fault(text);
    case FORMAT_DNS_SUBDOMAIN:
        return subdomain_fault(text);
    case FORMAT_DNS_PREFIX:
        return dns_prefix_fault(text);
    case FORMAT_QUALIFIED_DOMAIN:
        return qualified_domain_fault(text);
    case FORMAT_HOST:
        return subdomain_fault(str_strip_prefix(text, S("*.")));
    case FORMAT_PATH_SEGMENT:
        return path_segment_fault(text);
    case FORMAT_CONFIG_KEY:
        return config_key_fault(text);
    case FORMAT_ENV_NAME:
        return env_name_fault(text);
    case FORMAT_LABEL_KEY:
    case FORMAT_ANNOTATION_KEY:
        return label_key_fault(text, format == FORMAT_ANNOTATION_KEY);
    case FORMAT_LABEL_VALUE:
        return text.len ? label_name_fault(text) : NULL;
    case FORMAT_PORT_NAME:
    case FORMAT_PORT:
    case FORMAT_OPTIONAL_PORT:
        return port_name_fault(text);
    case FORMAT_HEADER_NAME:
        return str_is_alnum_or(text, "-") ? NULL : "may hold only letters, digits and `-`";
    case FORMAT_ABSOLUTE_PATH:
        return str_starts(text, S("/")) ? NULL : "must start with `/`";
    case FORMAT_RELATIVE_PATH:
        return str_starts(text, S("/")) ? "must be a relative path" : backsteps_fault(text);
    case FORMAT_NO_BACKSTEPS:
        return backsteps_fault(text);
    case FORMAT_IP:
        return is_ipv4(text) || is_ipv6(text) ? NULL : "must be an IP address";
    case FORMAT_CIDR:
        return is_cidr(text) ? NULL : "must be an address range such as 10.0.0.0/8";
    case FORMAT_BASE64:
        return is_base64(text) ? NULL : "must be encoded in base64";
    case FORMAT_DATE_TIME:
        return is_date_time(text) ? NULL : "must be a time such as 2024-01-31T12:00:00Z";
    case FORMAT_COUNT_OR_PERCENT:
        return is_percent(text) ? NULL : "must be a number without quotes, or a percentage";
    case FORMAT_NONE:
    case FORMAT_INT32:
    case FORMAT_FILE_MODE:
        break;
    }
    return NULL;
}

Format format_of_object_name(Str group, Str kind)
{
    if (group.len == 0 && str_is(kind, "Service"))
        return FORMAT_RFC1035_LABEL;
    if ((group.len == 0 && str_is(kind, "Namespace")) ||
        (str_is(group, "apps") && str_is(kind, "StatefulSet")))
        return FORMAT_DNS_LABEL;
    if (STR_IN(group, "rbac.authorization.k8s.io", "apiregistration.k8s.io",
               "certificates.k8s.io") ||
        (str_is(group, "policy") && str_is(kind, "PodDisruptionBudget")) ||
        (group.len == 0 && str_is(kind, "Event")) ||
        (str_is(group, "networking.k8s.io") && str_is(kind, "IPAddress")) ||
        (str_is(group, "storage.k8s.io") && str_is(kind, "CSIDriver")))
        return FORMAT_PATH_SEGMENT;
    return FORMAT_DNS_SUBDOMAIN;
}
