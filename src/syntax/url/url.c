/* Takes a URL apart, with the errors of Go's net/url. */
#include "syntax/url/url.h"

#include <arpa/inet.h>

#include "base/core/buf.h"
#include "base/core/encoding.h"

static bool is_unescaped(char c, const char *marks)
{
    return char_is_alnum(c) || (c && (strchr("-_.~", c) || strchr(marks, c)));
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
        } else if (is_host && c < 0x80 && !is_unescaped((char)c, URL_HOST_MARKS)) {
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

static const char *parse_host(Arena *a, unsigned rules, Str host, Str *url)
{
    bool strict = rules & URL_STRICT_HOST;
    size_t port = str_find_last_char(host, ':');

    if (strict && str_contains(str_drop(host, 1), S("[")))
        return "invalid IP-literal";
    if (str_starts(host, S("["))) {
        size_t close = str_find_last_char(host, ']');
        if (close == STR_NONE)
            return "missing ']' in host";
        if (strict && !is_ipv6_literal(a, str_slice(host, 1, close)))
            return "invalid host";
        port = close + 1;
    } else if (strict && STR_IN(url[URL_SCHEME], "http", "https")) {
        port = str_find_char(host, ':');
    }
    if (!is_optional_port(str_drop(host, port)))
        return "invalid port after host";
    const char *problem = unescape(a, host, true, &url[URL_HOST]);
    Str name = str_slice(url[URL_HOST], 0, url[URL_HOST].len - str_drop(host, port).len);
    bool bracketed = str_starts(name, S("[")) && str_ends(name, S("]"));
    url[URL_HOSTNAME] = bracketed ? str_slice(name, 1, name.len - 1) : name;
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
    buf_add(&canonical, percent_encode(a, user, URL_USER_MARKS));
    if (has_password)
        buf_add_char(&canonical, ':');
    buf_add(&canonical, percent_encode(a, password, URL_USER_MARKS));
    *out = buf_str(&canonical);
    return NULL;
}

static const char *parse_authority(Arena *a, unsigned rules, Str authority, Str *url)
{
    size_t at = str_find_last_char(authority, '@');
    const char *problem =
        parse_host(a, rules, at == STR_NONE ? authority : str_drop(authority, at + 1), url);

    if (problem || at == STR_NONE)
        return problem;
    return parse_userinfo(a, str_slice(authority, 0, at), &url[URL_USERINFO]);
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

bool url_first_segment_has_colon(Str path)
{
    return str_find_char(path, ':') < str_find_char(path, '/');
}

const char *url_split(Arena *a, Str text, unsigned rules, Str url[URL_PARTS])
{
    bool is_request = rules & URL_REQUEST;
    Str rest = text, fragment = {0};

    if (!is_request)
        str_cut(rest, '#', &rest, &fragment);
    for (size_t i = 0; i < rest.len; i++)
        if ((unsigned char)rest.ptr[i] < ' ' || rest.ptr[i] == 0x7F)
            return "net/url: invalid control character in URL";
    if (unescape(a, fragment, false, &url[URL_FRAGMENT]))
        return "invalid URL escape";
    size_t scheme = scheme_length(rest);
    url[URL_SCHEME] = str_lower(a, str_slice(rest, 0, scheme));
    str_cut(str_drop(rest, scheme + (scheme > 0)), '?', &rest, &url[URL_QUERY]);
    if (scheme > 0 && !str_starts(rest, S("/"))) {
        url[URL_OPAQUE] = rest;
        return NULL;
    }
    if (is_request && !str_starts(rest, S("/")) && !str_is(rest, "*"))
        return "invalid URI for request";
    if (url_first_segment_has_colon(rest))
        return rest.ptr[0] == ':' ? "missing protocol scheme"
                                  : "first path segment in URL cannot contain colon";
    bool may_have_host = scheme > 0 || (!is_request && !str_starts(rest, S("///")));
    if (str_starts(rest, S("//")) && may_have_host) {
        rest = str_drop(rest, 2);
        size_t slash = str_find_char(rest, '/');
        const char *problem = parse_authority(a, rules, str_slice(rest, 0, slash), url);
        if (problem)
            return problem;
        rest = str_drop(rest, slash);
    }
    url[URL_RAW_PATH] = rest;
    return unescape(a, rest, false, &url[URL_PATH]);
}

bool url_unescape(Arena *a, Str text, Str *out)
{
    return !unescape(a, text, false, out);
}
