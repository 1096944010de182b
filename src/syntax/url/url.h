/* URLs, as Go's net/url reads them. */
#ifndef PREFLIGHT_SYNTAX_URL_URL_H
#define PREFLIGHT_SYNTAX_URL_URL_H

#include "base/core/str.h"

/* What each part may hold unescaped, besides letters, digits and -_.~ */
#define URL_HOST_MARKS "!$&'()*+,;=:[]<>\""
#define URL_USER_MARKS "$&+,;="
#define URL_PATH_MARKS "$&+,/:;=@"
#define URL_FRAGMENT_MARKS "$&+,/:;=?@!()*"

typedef enum {
    URL_SCHEME,
    URL_HOST, /* with its port */
    URL_PATH,
    URL_QUERY,
    URL_OPAQUE,
    URL_FRAGMENT,
    URL_USERINFO,
    URL_HOSTNAME,
    URL_RAW_PATH, /* with its escapes as written */
    URL_PARTS
} UrlPart;

typedef enum {
    /* As a newer Go has it: only IPv6 in brackets, and one colon at most in an HTTP host. */
    URL_STRICT_HOST = 1,
    /* ParseRequestURI: it has a scheme or starts with `/`, and `#` starts no fragment. */
    URL_REQUEST = 2,
} UrlRule;

/* `rules` is a set of UrlRule, and `url` starts zeroed. Returns what is wrong, or NULL. */
const char *url_split(Arena *a, Str text, unsigned rules, Str url[URL_PARTS]);
/* Resolves `%XX`; false if one is malformed. */
bool url_unescape(Arena *a, Str text, Str *out);
/* Such a path would read as a scheme: `a:b/c`. */
bool url_first_segment_has_colon(Str path);

#endif
