/* One lock serves the connection and the answers that are kept. */
#include "cluster/client/live.h"

#include "base/core/encoding.h"
#include "base/os/path.h"

struct Live {
    pthread_mutex_t lock;
    Api api;
    Map served;
    Str target_namespace;
    Map lists;   /* by path and query, to Listed */
    Api log_api; /* asks once, and gives up soon: a log comes from a kubelet, which may be down */
    size_t logs_read;
};

typedef struct {
    LiveAnswer answer;
    Map by_name;
} Listed;

/* A kind as the server knows it, in one namespace or in all. */
typedef struct {
    Str api_version, kind, plural, namespace;
} Collection;

static const Listed nothing = {.answer.is_known = true};

Live *live_new(const Api *api, Map served, Str target_namespace)
{
    Live *live = NEW(api->arena, Live);
    *live = (Live){.api = *api, .served = served, .target_namespace = target_namespace};
    pthread_mutex_init(&live->lock, NULL);
    return live;
}

static Str plural_of(const ServedVersion *version, Str kind)
{
    for (size_t i = 0; version && i < version->kinds.len; i++)
        if (str_is(kind, version->kinds.items[i].value))
            return version->kinds.items[i].key;
    return S("");
}

Str live_served_version(const Live *live, Str wanted, Str group, Str kind)
{
    const ServedVersion *exact = map_get(&live->served, wanted);
    bool may_be_served = !live->served.len || (exact && !exact->known);
    if (may_be_served || plural_of(exact, kind).len)
        return wanted;
    MAP_EACH (entry, &live->served) {
        Str its_group, version;
        bool has_group = str_cut(entry->key, '/', &its_group, &version);
        if (has_group && str_eq(its_group, group) && plural_of(entry->value, kind).len)
            return entry->key;
    }
    return S("");
}

static const Listed *unknown(Live *live, Str why)
{
    Listed *listed = NEW(live->api.arena, Listed);
    listed->answer.why = why;
    return listed;
}

/* The items of a list do not always say what they are. Of two equal keys the last stands. */
static void keep_item(const void *collection, Arena *scratch, const cJSON *item, Buf *out)
{
    const Collection *c = collection;
    if (!cJSON_GetObjectItem(item, "metadata"))
        return;
    buf_add(out, str_strip_suffix(json_read_print(scratch, item), S("}")));
    buf_printf(out, ",\"apiVersion\":\"%.*s\",\"kind\":\"%.*s\"}\n", STR_ARG(c->api_version),
               STR_ARG(c->kind));
}

static void add_objects(Arena *a, Str lines, Listed *listed)
{
    for (Str line; str_next_line(&lines, &line);) {
        Source *source = source_new(a, S("cluster"), line);
        YamlError error;
        const Node *root = yaml_load(a, source, &error);
        if (!node_is_map(root)) {
            listed->answer = (LiveAnswer){.why = S("the cluster's answer cannot be read")};
            return;
        }
        Object *object = object_new(a, root, root->span);
        source->path =
            path_join(a, path_join(a, S("cluster"), object->namespace), object_title(a, object));
        VEC_PUSH(a, &listed->answer.objects, object);
        map_add(a, &listed->by_name, object->name);
    }
}

static Str why_forbidden(Arena *a, const Collection *c)
{
    Str group, version;
    Str resource = str_cut(c->api_version, '/', &group, &version)
                       ? str_join(a, (Str[]){c->plural, group}, 2, S("."))
                       : c->plural;
    Str scope = c->namespace.len ? str_concat(a, S(" in "), c->namespace) : S("");
    return str_format(a,
                      "the cluster refused to list them; it takes the permission to list %.*s%.*s",
                      STR_ARG(resource), STR_ARG(scope));
}

static const Listed *list(Live *live, const Collection *c, Str name, bool metadata_only)
{
    Arena *a = live->api.arena;
    Scratch scratch;
    Arena *s = scratch_open(&scratch);
    Str scope = c->namespace.len
                    ? str_concat(s, S("/namespaces/"), percent_encode(s, c->namespace, ""))
                    : S("");
    ApiList request = {.path = str_format(s, "%.*s%.*s/%.*s",
                                          STR_ARG(discovery_root(s, c->api_version)),
                                          STR_ARG(scope), STR_ARG(c->plural)),
                       .metadata_only = metadata_only,
                       .keep = keep_item,
                       .data = c};
    if (name.len)
        request.query =
            str_concat(s, S("fieldSelector=metadata.name%3D"), percent_encode(s, name, ""));
    Str key =
        str_format(s, "%d %.*s?%.*s", metadata_only, STR_ARG(request.path), STR_ARG(request.query));
    Listed *listed = map_get(&live->lists, key);
    if (!listed) {
        Buf lines = {.arena = s};
        listed = NEW(a, Listed);
        ApiStatus status = api_list(&live->api, &request, &lines, &listed->answer.why);
        listed->answer.is_known = status == API_OK || status == API_NOT_FOUND;
        if (status == API_FORBIDDEN)
            listed->answer.why = why_forbidden(a, c);
        add_objects(a, str_copy(a, buf_str(&lines)), listed);
        map_put(a, &live->lists, str_copy(a, key), listed);
    }
    scratch_close(&scratch);
    return listed;
}

/* NULL if `*out` may be asked for; otherwise the answer. */
static const Listed *find_collection(Live *live, LiveQuery query, Collection *out)
{
    static const Collection namespaces = {STR_INIT("v1"), STR_INIT("Namespace"),
                                          STR_INIT("namespaces")};
    const ServedVersion *version = map_get(&live->served, query.api_version);
    if (!live->served.len || (version && !version->known))
        return unknown(live, S("the cluster did not say which kinds it serves"));
    *out = (Collection){query.api_version, query.kind, plural_of(version, query.kind)};
    if (!out->plural.len)
        return &nothing;
    if (map_has(&version->cluster_wide, out->plural) || !query.namespace.len)
        return NULL;
    out->namespace = query.namespace;
    if (str_eq(query.namespace, live->target_namespace))
        return NULL;
    const Listed *all = list(live, &namespaces, S(""), true);
    if (!all->answer.is_known)
        return all;
    return map_has(&all->by_name, query.namespace) ? NULL : &nothing;
}

/* A server that does not know the selector sends every object. */
static const LiveAnswer *only_named(Arena *a, const LiveAnswer *answer, Str name)
{
    if (!answer->is_known || answer->objects.len <= 1)
        return answer;
    LiveAnswer *named = NEW(a, LiveAnswer);
    named->is_known = true;
    VEC_EACH (object, &answer->objects)
        if (str_eq((*object)->name, name))
            VEC_PUSH(a, &named->objects, *object);
    return named;
}

static const LiveAnswer *read_locked(Live *live, LiveQuery query, bool metadata_only)
{
    Collection collection;
    const Listed *settled = find_collection(live, query, &collection);
    if (settled)
        return &settled->answer;
    if (metadata_only || !query.name.len)
        return &list(live, &collection, S(""), metadata_only)->answer;
    const Listed *names = list(live, &collection, S(""), true);
    if (!names->answer.is_known)
        return &names->answer;
    if (!map_has(&names->by_name, query.name))
        return &nothing.answer;
    return only_named(live->api.arena, &list(live, &collection, query.name, false)->answer,
                      query.name);
}

static const LiveAnswer *read_objects(Live *live, LiveQuery query, bool metadata_only)
{
    GuardCleanup locked;
    guard_lock(&locked, &live->lock);
    const LiveAnswer *answer = read_locked(live, query, metadata_only);
    guard_pop(&locked);
    return answer;
}

const LiveAnswer *live_read(Live *live, LiveQuery query)
{
    return read_objects(live, query, false);
}

const LiveAnswer *live_read_names(Live *live, LiveQuery query)
{
    return read_objects(live, query, true);
}

static LiveLog read_log_locked(Live *live, Arena *a, Str path)
{
    Api *api = &live->log_api;
    LiveLog log = {0};
    if (live->logs_read++ >= LIVE_MOST_LOGS)
        return (LiveLog){
            .why = str_format(a, "one run reads at most %d logs; pass -n NAME", LIVE_MOST_LOGS)};
    if (!api->client) {
        *api = (Api){live->api.arena, live->api.connection};
        api->connection.http.attempts = 1;
        api->connection.http.total_seconds = LIVE_LOG_SECONDS;
        api->client = http_client_new(api->arena, &api->connection.http);
    }
    ApiStatus status = api_get_text(api, a, path, S("*/*"), &log.text, &log.why);
    if (status == API_OK)
        return (LiveLog){log.text};
    return (LiveLog){.why = status == API_FORBIDDEN ? S("it takes the permission to get pods/log")
                                                    : log.why};
}

LiveLog live_read_log(Live *live, Arena *a, const Object *pod, Str container, bool previous)
{
    Str namespace = percent_encode(a, pod->namespace, ""), name = percent_encode(a, pod->name, "");
    container = percent_encode(a, container, "");
    Str path = str_format(
        a, "/api/v1/namespaces/%.*s/pods/%.*s/log?container=%.*s&tailLines=%d&limitBytes=%d%s",
        STR_ARG(namespace), STR_ARG(name), STR_ARG(container), LIVE_LOG_LINES, LIVE_LOG_BYTES,
        previous ? "&previous=true" : "");
    GuardCleanup locked;
    guard_lock(&locked, &live->lock);
    LiveLog log = read_log_locked(live, a, path);
    guard_pop(&locked);
    return log;
}
