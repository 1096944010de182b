/* URLs, by the rules of Go's net/url; and getHostByName, which never asks DNS. */
#include <arpa/inet.h>

#include "base/core/encoding.h"
#include "template/sprig/family.h"

/* What each part may hold unescaped, besides letters, digits and -_.~ */
#define HOST_MARKS "!$&'()*+,;=:[]<>\""
#define USER_MARKS "$&+,;="
#define PATH_MARKS "$&+,/:;=@"
#define FRAGMENT_MARKS "$&+,/:;=?@!()*"

typedef enum { SCHEME, HOST, PATH, QUERY, OPAQUE, FRAGMENT, USERINFO, HOSTNAME, PARTS } Part;

static const char *const part_names[PARTS] = {"scheme", "host",     "path",     "query",
                                              "opaque", "fragment", "userinfo", "hostname"};

static bool is_unescaped(char c, const char *marks)
{
    return char_is_alnum(c) || (c && (strchr("-_.~", c) || strchr(marks, c)));
}

static void add_escaped(Buf *out, Str s, const char *marks)
{
    buf_add(out, percent_encode(out->arena, s, marks));
}

/* From here on, a function that returns text returns what is wrong, or NULL. */
static const char *unescape(Arena *a, Str s, bool is_host, Str *out)
{
    Buf text = {.arena = a};

    for (size_t i = 0; i < s.len; i++) {
        int c = (unsigned char)s.ptr[i];
        if (c == '%') {
            if (i + 2 >= s.len || char_hex_value(s.ptr[i + 1]) < 0 ||
                char_hex_value(s.ptr[i + 2]) < 0)
                return "invalid URL escape";
            c = char_hex_value(s.ptr[i + 1]) * 16 + char_hex_value(s.ptr[i + 2]);
            if (is_host && c < 0x80 && c != '%')
                return "invalid URL escape";
            i += 2;
        } else if (is_host && c < 0x80 && !is_unescaped((char)c, HOST_MARKS)) {
            return "invalid character in host name";
        }
        buf_add_char(&text, (char)c);
    }
    *out = buf_str(&text);
    return NULL;
}

static bool is_optional_port(Str s)
{
    for (size_t i = 0; i < s.len; i++)
        if (i == 0 ? s.ptr[i] != ':' : !char_is_digit(s.ptr[i]))
            return false;
    return true;
}

static bool is_ipv6_literal(Arena *a, Str s)
{
    struct in6_addr address;

    return inet_pton(AF_INET6, str_cstr(a, str_slice(s, 0, str_find_char(s, '%'))), &address) == 1;
}

/* Helm 4's Go also wants an IPv6 address in brackets, and one colon at most in an HTTP host. */
static const char *parse_host(const Call *call, Str host, Str *url)
{
    bool strict = call->helm_version >= 4;
    size_t port = str_find_last_char(host, ':');

    if (strict && str_contains(str_drop(host, 1), S("[")))
        return "invalid IP-literal";
    if (str_starts(host, S("["))) {
        size_t close = str_find_last_char(host, ']');
        if (close == STR_NONE)
            return "missing ']' in host";
        if (strict && !is_ipv6_literal(call->arena, str_slice(host, 1, close)))
            return "invalid host";
        port = close + 1;
    } else if (strict && STR_IN(url[SCHEME], "http", "https")) {
        port = str_find_char(host, ':');
    }
    if (!is_optional_port(str_drop(host, port)))
        return "invalid port after host";
    const char *problem = unescape(call->arena, host, true, &url[HOST]);
    Str name = str_slice(url[HOST], 0, url[HOST].len - str_drop(host, port).len);
    bool bracketed = str_starts(name, S("[")) && str_ends(name, S("]"));
    url[HOSTNAME] = bracketed ? str_slice(name, 1, name.len - 1) : name;
    return problem;
}

/* Gives it back escaped in the canonical way. */
static const char *parse_userinfo(Arena *a, Str text, Str *out)
{
    Buf canonical = {.arena = a};
    Str user, password;
    bool has_password = str_cut(text, ':', &user, &password);

    for (size_t i = 0; i < text.len; i++)
        if (!is_unescaped(text.ptr[i], ":!$&'()*+,;=%@"))
            return "net/url: invalid userinfo";
    if (unescape(a, user, false, &user) || unescape(a, password, false, &password))
        return "invalid URL escape";
    add_escaped(&canonical, user, USER_MARKS);
    if (has_password)
        buf_add_char(&canonical, ':');
    add_escaped(&canonical, password, USER_MARKS);
    *out = buf_str(&canonical);
    return NULL;
}

static const char *parse_authority(const Call *call, Str authority, Str *url)
{
    size_t at = str_find_last_char(authority, '@');
    const char *problem =
        parse_host(call, at == STR_NONE ? authority : str_drop(authority, at + 1), url);

    if (problem || at == STR_NONE)
        return problem;
    return parse_userinfo(call->arena, str_slice(authority, 0, at), &url[USERINFO]);
}

static size_t scheme_length(Str s)
{
    size_t len = 0;

    while (len < s.len && (char_is_alpha(s.ptr[len]) ||
                           (len > 0 && (char_is_digit(s.ptr[len]) ||
                                        STR_IN(str_slice(s, len, len + 1), "+", "-", ".")))))
        len++;
    return str_starts(str_drop(s, len), S(":")) ? len : 0;
}

static bool first_segment_has_colon(Str path)
{
    return str_find_char(path, ':') < str_find_char(path, '/');
}

static const char *parse(const Call *call, Str rest, Str *url)
{
    Arena *a = call->arena;
    Str fragment;

    str_cut(rest, '#', &rest, &fragment);
    for (size_t i = 0; i < rest.len; i++)
        if ((unsigned char)rest.ptr[i] < ' ' || rest.ptr[i] == 0x7F)
            return "net/url: invalid control character in URL";
    if (unescape(a, fragment, false, &url[FRAGMENT]))
        return "invalid URL escape";
    size_t scheme = scheme_length(rest);
    url[SCHEME] = str_lower(a, str_slice(rest, 0, scheme));
    str_cut(str_drop(rest, scheme + (scheme > 0)), '?', &rest, &url[QUERY]);
    if (scheme > 0 && !str_starts(rest, S("/"))) {
        url[OPAQUE] = rest;
        return NULL;
    }
    if (first_segment_has_colon(rest))
        return rest.ptr[0] == ':' ? "missing protocol scheme"
                                  : "first path segment in URL cannot contain colon";
    if (str_starts(rest, S("//")) && (scheme > 0 || !str_starts(rest, S("///")))) {
        rest = str_drop(rest, 2);
        size_t slash = str_find_char(rest, '/');
        const char *problem = parse_authority(call, str_slice(rest, 0, slash), url);
        if (problem)
            return problem;
        rest = str_drop(rest, slash);
    }
    return unescape(a, rest, false, &url[PATH]);
}

/* The message leaves the URL out: it may hold a password. */
static Value url_parse(Call *call)
{
    Str url[PARTS] = {0};
    const char *problem = parse(call, arg_scanned(call, 0), url);

    if (problem)
        return call_fail(call, "unable to parse url: %s", problem);
    ValueMap *map = value_map_new(call->arena, PARTS);
    for (size_t i = 0; i < PARTS; i++)
        value_map_put(call->arena, map, str_from(part_names[i]), value_string(url[i]));
    return value_map(&go_map, map);
}

static void write_location(Buf *out, const Str *url)
{
    Buf path = {.arena = out->arena};

    add_escaped(&path, url[PATH], str_is(url[PATH], "*") ? "*" : PATH_MARKS);
    if (url[HOST].len > 0 || url[USERINFO].len > 0 || (url[SCHEME].len > 0 && path.len > 0))
        buf_add(out, S("//"));
    if (url[USERINFO].len > 0)
        buf_printf(out, "%.*s@", STR_ARG(url[USERINFO]));
    add_escaped(out, url[HOST], HOST_MARKS);
    if (url[HOST].len > 0 && path.len > 0 && path.ptr[0] != '/')
        buf_add_char(out, '/');
    if (out->len == 0 && first_segment_has_colon(buf_str(&path)))
        buf_add(out, S("./"));
    buf_add(out, buf_str(&path));
}

static bool read_parts(Call *call, Str *url)
{
    Str probe[PARTS] = {0};
    Value part;

    for (size_t i = 0; i < HOSTNAME; i++) {
        if (!call_map_get(call, call->args[0], str_from(part_names[i]), &part))
            continue;
        if (part.kind != VALUE_STRING) {
            call_fail(call, "unable to parse %s key, must be of type string, but %s found",
                      part_names[i], value_kind_name(part));
            return false;
        }
        url[i] = value_str(part);
    }
    const char *problem = parse(
        call, str_join(call->arena, (Str[]){S("proto://"), url[USERINFO], S("@host")}, 3, S("")),
        probe);
    if (problem)
        call_fail(call, "unable to parse userinfo in dict: %s", problem);
    url[USERINFO] = probe[USERINFO];
    return !problem;
}

static Value url_join(Call *call)
{
    Str url[PARTS] = {0};
    Buf out = {.arena = call->arena};

    if (!read_parts(call, url))
        return value_nil();
    buf_add(&out, url[SCHEME]);
    if (url[SCHEME].len > 0)
        buf_add_char(&out, ':');
    buf_add(&out, url[OPAQUE]);
    if (url[OPAQUE].len == 0)
        write_location(&out, url);
    if (url[QUERY].len > 0)
        buf_add_char(&out, '?');
    buf_add(&out, url[QUERY]);
    if (url[FRAGMENT].len > 0)
        buf_add_char(&out, '#');
    add_escaped(&out, url[FRAGMENT], FRAGMENT_MARKS);
    return value_string(buf_str(&out));
}

/* What Helm gives without --enable-dns. */
static Value host_by_name(Call *call)
{
    (void)call;
    return value_string(S(""));
}

static const Function functions[] = {
    FUNCTION("getHostByName", host_by_name, &go_string),
    FUNCTION("urlJoin", url_join, &go_map),
    FUNCTION("urlParse", url_parse, &go_string),
};

const FunctionTable funcs_urls = FUNCTION_TABLE(functions);
