/* urlParse and urlJoin; and getHostByName, which never asks DNS. */
#include "base/core/encoding.h"
#include "syntax/url/url.h"
#include "template/sprig/family.h"

/* By UrlPart. */
static const char *const part_names[] = {"scheme", "host",     "path",     "query",
                                         "opaque", "fragment", "userinfo", "hostname"};

static void add_escaped(Buf *out, Str s, const char *marks)
{
    buf_add(out, percent_encode(out->arena, s, marks));
}

static const char *parse(const Call *call, Str text, Str *url)
{
    return url_split(call->arena, text, call->helm_version >= 4 ? URL_STRICT_HOST : 0, url);
}

/* The message leaves the URL out: it may hold a password. */
static Value url_parse(Call *call)
{
    Str url[URL_PARTS] = {0};
    const char *problem = parse(call, arg_scanned(call, 0), url);

    if (problem)
        return call_fail(call, "unable to parse url: %s", problem);
    ValueMap *map = value_map_new(call->arena, COUNT(part_names));
    for (size_t i = 0; i < COUNT(part_names); i++)
        value_map_put(call->arena, map, str_from(part_names[i]), value_string(url[i]));
    return value_map(&go_map, map);
}

static void write_location(Buf *out, const Str *url)
{
    Buf path = {.arena = out->arena};

    add_escaped(&path, url[URL_PATH], str_is(url[URL_PATH], "*") ? "*" : URL_PATH_MARKS);
    if (url[URL_HOST].len > 0 || url[URL_USERINFO].len > 0 ||
        (url[URL_SCHEME].len > 0 && path.len > 0))
        buf_add(out, S("//"));
    if (url[URL_USERINFO].len > 0)
        buf_printf(out, "%.*s@", STR_ARG(url[URL_USERINFO]));
    add_escaped(out, url[URL_HOST], URL_HOST_MARKS);
    if (url[URL_HOST].len > 0 && path.len > 0 && path.ptr[0] != '/')
        buf_add_char(out, '/');
    if (out->len == 0 && url_first_segment_has_colon(buf_str(&path)))
        buf_add(out, S("./"));
    buf_add(out, buf_str(&path));
}

static bool read_parts(Call *call, Str *url)
{
    Str probe[URL_PARTS] = {0};
    Value part;

    for (size_t i = 0; i < URL_HOSTNAME; i++) {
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
        call,
        str_join(call->arena, (Str[]){S("proto://"), url[URL_USERINFO], S("@host")}, 3, S("")),
        probe);
    if (problem)
        call_fail(call, "unable to parse userinfo in dict: %s", problem);
    url[URL_USERINFO] = probe[URL_USERINFO];
    return !problem;
}

static Value url_join(Call *call)
{
    Str url[URL_PARTS] = {0};
    Buf out = {.arena = call->arena};

    if (!read_parts(call, url))
        return value_nil();
    buf_add(&out, url[URL_SCHEME]);
    if (url[URL_SCHEME].len > 0)
        buf_add_char(&out, ':');
    buf_add(&out, url[URL_OPAQUE]);
    if (url[URL_OPAQUE].len == 0)
        write_location(&out, url);
    if (url[URL_QUERY].len > 0)
        buf_add_char(&out, '?');
    buf_add(&out, url[URL_QUERY]);
    if (url[URL_FRAGMENT].len > 0)
        buf_add_char(&out, '#');
    add_escaped(&out, url[URL_FRAGMENT], URL_FRAGMENT_MARKS);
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
