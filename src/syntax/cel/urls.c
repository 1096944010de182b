/* Kubernetes' library for URLs. */
#include "base/core/encoding.h"
#include "syntax/cel/function.h"
#include "syntax/url/url.h"

static int compare(const void *a, const void *b)
{
    const Str *left = a, *right = b;
    int order = 0;
    for (size_t i = 0; i < URL_PARTS && !order; i++)
        order = str_cmp(left[i], right[i]);
    return order;
}

static const CelOpaqueType url_type = {"kubernetes.URL", 'U', compare};

/* It must do for a request, and is then read again, so that a fragment is no part of the path. */
static CelValue parse(const CelCall *call)
{
    Str text = call->args[0].text, as_request[URL_PARTS] = {0}, url[URL_PARTS] = {0};
    const char *problem = url_split(call->arena, text, URL_REQUEST, as_request);
    if (call->variant == CEL_TRY)
        return cel_bool(!problem);
    if (problem || url_split(call->arena, text, 0, url))
        return cel_error(S("this string is no URL"));
    cel_spend_on_text(call->run, sizeof url);
    return cel_opaque(call->arena, &url_type, url, sizeof url);
}

static Str part_of(const CelCall *call, UrlPart part)
{
    Str text = ((const Str *)call->args[0].opaque.data)[part];
    cel_spend_on_text(call->run, text.len);
    return text;
}

static CelValue get_part(const CelCall *call)
{
    return cel_string(part_of(call, (UrlPart)call->variant));
}

static CelValue get_port(const CelCall *call)
{
    Str host = part_of(call, URL_HOST);
    size_t colon = str_find_last_char(host, ':');
    return cel_string(colon == STR_NONE || str_ends(host, S("]")) ? S("")
                                                                  : str_drop(host, colon + 1));
}

/* The path stays as it was written, unless something in it needs an escape. */
static CelValue get_escaped_path(const CelCall *call)
{
    Str raw = part_of(call, URL_RAW_PATH);
    if (str_is_alnum_or(raw, "-_.~!'()*[]%" URL_PATH_MARKS))
        return cel_string(raw);
    return cel_string(percent_encode(call->arena, part_of(call, URL_PATH), URL_PATH_MARKS));
}

static bool unescape_query(Arena *a, Str text, Str *out)
{
    return url_unescape(a, str_replace(a, text, S("+"), S(" ")), out);
}

/* Go leaves out a pair that it cannot read. */
static CelValue get_query(const CelCall *call)
{
    Arena *a = call->arena;
    Map lists = {0};
    CelMap *query = NEW(a, CelMap);
    for (Str rest = part_of(call, URL_QUERY), pair;
         str_next(&rest, '&', &pair) && cel_spend(call->run, CEL_STEPS_PER_MAP);) {
        Str key, value;
        str_cut(pair, '=', &key, &value);
        if (!pair.len || str_has_char(pair, ';') || !unescape_query(a, key, &key) ||
            !unescape_query(a, value, &value))
            continue;
        CelList *values = MAP_ENSURE(a, &lists, key, CelList);
        VEC_PUSH(a, values, cel_string(value));
        cel_map_set(a, query, key, cel_list(values));
    }
    return cel_map(query);
}

const CelFunction cel_urls[] = {
    {"url", "s", parse, CEL_PARSE},
    {"isURL", "s", parse, CEL_TRY},
    {"getScheme", "U.", get_part, URL_SCHEME},
    {"getHost", "U.", get_part, URL_HOST},
    {"getHostname", "U.", get_part, URL_HOSTNAME},
    {"getPort", "U.", get_port},
    {"getEscapedPath", "U.", get_escaped_path},
    {"getQuery", "U.", get_query},
    {0},
};
