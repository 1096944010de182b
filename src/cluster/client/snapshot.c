/* Asks the server for its version, its APIs and each kind, and notes what it refused. */
#include "cluster/client/snapshot.h"

#include "base/core/encoding.h"
#include "cluster/client/collector.h"
#include "cluster/client/discovery.h"
#include "cluster/client/extract.h"
#include "cluster/client/kinds.h"
#include "cluster/client/live.h"
#include "cluster/client/troubles.h"
#include "kube/apis.h"
#include "kube/redacted.h"
#include "kube/version.h"
#include "syntax/yaml/quote.h"

typedef struct {
    Api api;
    Progress progress;
    SnapshotKinds kinds;
    StrVec words; /* that the packs look for in a command line */
    Str namespace;
    bool one_namespace;
    bool needs_pods; /* however large the cluster is */
    Str version, minor;
    Map served; /* empty when discovery is forbidden */
    size_t nodes;
    StrVec complete, complete_in_namespace;
    Buf forbidden, documents;
    Str why;
} Taking;

static bool holds_host_port(const cJSON *pod)
{
    const cJSON *spec = cJSON_GetObjectItem(pod, "spec");
    JSON_EACH (container, cJSON_GetObjectItem(spec, "containers"))
        JSON_EACH (port, cJSON_GetObjectItem(container, "ports"))
            if (cJSON_GetObjectItem(port, "hostPort"))
                return true;
    return false;
}

typedef struct {
    const SnapshotKind *kind;
    const StrVec *words;
    bool with_keys;
    Str left_out; /* a namespace that is listed on its own */
} Listing;

static void write_keys(Buf *out, const cJSON *item)
{
    const char *const parts[] = {"data", "binaryData"};
    buf_add(out, S("data:\n"));
    for (size_t i = 0; i < COUNT(parts); i++) {
        JSON_EACH (entry, cJSON_GetObjectItem(item, parts[i])) {
            buf_add(out, S("  "));
            yaml_add_quoted(out, str_from(entry->string));
            buf_add(out, S(": " KUBE_REDACTED "\n"));
        }
    }
}

static void keep_object(const void *data, Arena *scratch, const cJSON *item, Buf *out)
{
    const Listing *listing = data;
    const SnapshotKind *kind = listing->kind;
    Str namespace = json_read_text(cJSON_GetObjectItem(item, "metadata"), "namespace");
    if (listing->left_out.len && str_eq(namespace, listing->left_out))
        return;
    bool is_pod = strcmp(kind->kind, "Pod") == 0, is_whole = is_pod && is_pod_kept_whole(item);
    if (is_pod && !is_whole && !holds_host_port(item))
        return;
    if (strcmp(kind->kind, "Event") == 0 && !is_event_kept(item))
        return;
    buf_printf(out, "---\napiVersion: %s\nkind: %s\n", kind->api_version, kind->kind);
    extract_object(out, scratch, item, is_whole ? whole_pod_fields : kind->fields, listing->words);
    const cJSON *list = kind->list ? cJSON_GetObjectItem(item, kind->list) : NULL;
    if (kind->list && (!list || cJSON_IsNull(list)))
        buf_printf(out, "%s: []\n", kind->list);
    if (listing->with_keys)
        write_keys(out, item);
}

static ApiStatus list_in(Taking *t, const SnapshotKind *kind, Str namespace)
{
    Arena *a = t->api.arena;
    Str root = discovery_root(a, str_from(kind->api_version));
    Str scope =
        namespace.len ? str_concat(a, S("/namespaces/"), percent_encode(a, namespace, "")) : S("");
    /* The server sends keys only with their values, which is too much for a whole cluster. */
    Listing listing = {kind, &t->words, .with_keys = kind->has_keys && namespace.len};
    if (kind->has_keys && !namespace.len)
        listing.left_out = t->namespace;
    ApiList list = {.path =
                        str_format(a, "%.*s%.*s/%s", STR_ARG(root), STR_ARG(scope), kind->plural),
                    .query = str_from(kind->query),
                    .metadata_only = !*kind->fields && !listing.with_keys,
                    .keep = keep_object,
                    .data = &listing};
    ApiStatus status = api_list(&t->api, &list, &t->documents, &t->why);
    return status == API_OK && listing.left_out.len ? list_in(t, kind, listing.left_out) : status;
}

static void note_forbidden(Taking *t, const SnapshotKind *kind, Str namespace)
{
    Arena *a = t->api.arena;
    Str group, version;
    bool grouped = str_cut(str_from(kind->api_version), '/', &group, &version);
    Str scope = namespace.len      ? str_concat(a, S(" in "), namespace)
                : kind->namespaced ? S(" in all namespaces")
                                   : S("");
    Str permission =
        yaml_quoted(a, str_format(a, "list %s%s%.*s%.*s", kind->plural, grouped ? "." : "",
                                  STR_ARG(grouped ? group : S("")), STR_ARG(scope)));
    Str where =
        namespace.len ? str_concat(a, S(", namespace: "), yaml_quoted(a, namespace)) : S("");
    buf_printf(&t->forbidden, "- {kind: %s%.*s, permission: %.*s}\n", kind->kind, STR_ARG(where),
               STR_ARG(permission));
}

static bool is_served(const Taking *t, const SnapshotKind *kind)
{
    const ServedVersion *version = map_get(&t->served, str_from(kind->api_version));
    return t->served.len == 0 ||
           (version && (!version->known || map_has(&version->kinds, str_from(kind->plural))));
}

static bool list_kind(Taking *t, const SnapshotKind *kind)
{
    Arena *a = t->api.arena;
    ApiStatus status = API_FORBIDDEN;
    bool is_too_large = t->nodes > SNAPSHOT_MOST_NODES_FOR_PODS && !t->needs_pods;
    if (!is_served(t, kind) || (is_too_large && STR_IN(str_from(kind->kind), "Pod", "Event")))
        return true;
    if (!kind->namespaced || !t->one_namespace) {
        status = list_in(t, kind, S(""));
        if (status == API_OK)
            VEC_PUSH(a, &t->complete, str_from(kind->kind));
        else if (status == API_FORBIDDEN)
            note_forbidden(t, kind, S(""));
    }
    if (kind->namespaced && status == API_FORBIDDEN) {
        status = list_in(t, kind, t->namespace);
        if (status == API_OK)
            VEC_PUSH(a, &t->complete_in_namespace, str_from(kind->kind));
        else if (status == API_FORBIDDEN)
            note_forbidden(t, kind, t->namespace);
    }
    return status != API_FAILED && status != API_EXPIRED;
}

static size_t count_documents(Str text)
{
    size_t count = 0;
    for (Str line; str_next_line(&text, &line);)
        count += str_is(line, "---");
    return count;
}

static bool list_kinds(Taking *t)
{
    for (size_t i = 0; i < t->kinds.len; i++) {
        if (t->progress.update)
            t->progress.update(t->progress.data, S("reading the cluster"), i, t->kinds.len);
        if (!list_kind(t, &t->kinds.items[i]))
            return false;
        if (i == 0)
            t->nodes = count_documents(buf_str(&t->documents));
    }
    return true;
}

/* Only a cluster newer than the compiled-in tables has anything to add to them. */
static void read_schemas(Taking *t)
{
    int minor;
    if (!kube_version_minor(t->version, &minor) || minor <= KUBE_NEWEST_MINOR)
        return;
    Arena *a = arena_child(t->api.arena);
    Buf text = {.arena = a};
    Map written = {0};
    MAP_EACH (entry, &t->served) {
        Str group, version, why;
        const cJSON *document;
        if ((str_cut(entry->key, '/', &group, &version) && !kube_group_is_builtin(group)) ||
            api_get(&t->api, a, str_concat(a, S("/openapi/v3"), discovery_root(a, entry->key)),
                    S(""), &document, &why) != API_OK)
            continue;
        JSON_EACH (schema,
                   cJSON_GetObjectItem(cJSON_GetObjectItem(document, "components"), "schemas"))
            if (map_add(a, &written, str_from(schema->string)))
                extract_schema(&text, a, schema);
    }
    if (text.len) {
        buf_add(&t->documents,
                S("---\napiVersion: preflight/v1\nkind: ClusterSchemas\nschemas:\n"));
        buf_add(&t->documents, buf_str(&text));
    }
    arena_release(a);
}

static void write_apis(Buf *out, const Map *served)
{
    buf_add(out, served->len ? S("apis:\n") : S(""));
    MAP_EACH (entry, served) {
        const ServedVersion *version = entry->value;
        buf_add(out, S("  "));
        yaml_add_quoted(out, entry->key);
        buf_add(out, !version->known ? S(": null\n") : version->kinds.len ? S(":\n") : S(": {}\n"));
        for (size_t i = 0; version->known && i < version->kinds.len; i++) {
            buf_add(out, S("    "));
            yaml_add_quoted(out, version->kinds.items[i].key);
            buf_add(out, S(": "));
            yaml_add_quoted(out, str_from(version->kinds.items[i].value));
            buf_add_char(out, '\n');
        }
    }
}

static Str write_snapshot(Arena *a, const Taking *t)
{
    Buf out = {.arena = a};
    Str version = yaml_quoted(a, t->version), namespace = yaml_quoted(a, t->namespace);
    Str everywhere = strvec_list(a, &t->complete);
    Str here = strvec_list(a, &t->complete_in_namespace);
    buf_add(&out, S("---\napiVersion: preflight/v1\nkind: ClusterFacts\n"));
    if (t->version.len)
        buf_printf(&out, "version: %.*s\n", STR_ARG(version));
    /* Only a managed cluster's `34+` says more than the version does. */
    if (str_leading_digits(t->minor) < t->minor.len)
        buf_printf(&out, "minor: %.*s\n", STR_ARG(yaml_quoted(a, t->minor)));
    buf_printf(&out, "complete: [%.*s]\n", STR_ARG(everywhere));
    if (here.len)
        buf_printf(&out, "completeIn:\n  %.*s: [%.*s]\n", STR_ARG(namespace), STR_ARG(here));
    if (t->forbidden.len)
        buf_printf(&out, "forbidden:\n%.*s", STR_ARG(buf_str(&t->forbidden)));
    write_apis(&out, &t->served);
    return str_concat(a, buf_str(&out), buf_str(&t->documents));
}

static bool read_cluster(Taking *t)
{
    const cJSON *version = NULL;
    ApiStatus status = api_get(&t->api, t->api.arena, S("/version"), S(""), &version, &t->why);
    t->version = json_read_text(version, "gitVersion");
    t->minor = json_read_text(version, "minor");
    if (status == API_NOT_FOUND || (status == API_OK && !t->version.len))
        t->why = S("it does not answer as a Kubernetes API server");
    if (!t->version.len && status != API_FORBIDDEN)
        return false;
    if (discovery_read(&t->api, &t->served, &t->why) == API_FAILED || !list_kinds(t))
        return false;
    /* Every user may read discovery, so this one is not known at all. */
    if (t->served.len + t->complete.len + t->complete_in_namespace.len == 0)
        return false;
    read_schemas(t);
    return true;
}

static Str without_userinfo(Arena *a, Str url)
{
    size_t start = str_find(url, S("://")) + 3, end = str_find_last_char(url, '@');
    return end == STR_NONE ? url : str_concat(a, str_slice(url, 0, start), str_drop(url, end + 1));
}

bool snapshot_take(Arena *a, const Options *options, const Packs *packs, Progress progress,
                   bool one_namespace, Snapshot *out, Report *report)
{
    Arena *work = arena_child(a), *texts = arena_child(a);
    Connection connection;
    Taking t = {.progress = progress,
                .kinds = snapshot_kinds(work, packs),
                .words = packs_word_patterns(work, packs),
                .one_namespace = one_namespace,
                .needs_pods = options->cluster.installed,
                .forbidden = {work},
                .documents = {texts}};
    if (!kubeconfig_connect(work, &options->cluster, &connection, &t.why)) {
        report_failure(report, S("no cluster"), "%.*s", STR_ARG(t.why));
        return false;
    }
    t.namespace = options->namespace.len     ? options->namespace
                  : connection.namespace.len ? connection.namespace
                                             : S("default");
    bool ok = api_open(work, &connection, &t.api, &t.why) && read_cluster(&t);
    if (ok) {
        collector_read(&t.api, &t.documents, report);
        *out =
            (Snapshot){write_snapshot(a, &t), t.namespace, live_new(&t.api, t.served, t.namespace)};
    } else {
        Str server = without_userinfo(work, connection.server);
        report_failure(report,
                       str_format(work, "cannot read the cluster %.*s (context %.*s)",
                                  STR_ARG(server), STR_ARG(connection.context)),
                       "%.*s", STR_ARG(t.why));
    }
    arena_release(texts);
    return ok;
}
