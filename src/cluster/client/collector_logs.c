/* Reads the collector's logs. They come from the kubelets, any of which may be slow or down, so
 * several are asked at a time and none twice. */
#include "cluster/client/collector.h"

#include "base/core/encoding.h"
#include "base/core/pool.h"
#include "cluster/facts/facts.h"

#define SELECTOR "labelSelector=app.kubernetes.io%2Fname%3D" COLLECTOR_NAME

enum { PARALLEL_REQUESTS = 16, LOG_SECONDS = 15, LOG_BYTES = 1 << 20, NAMED_NODES = 3 };

typedef struct {
    Str node, namespace, name;
    Str facts, why;
} CollectorPod;

typedef struct {
    VEC(CollectorPod) pods;
    Api workers[PARALLEL_REQUESTS];
} Collection;

static void keep_pod(const void *unused, Arena *scratch, const cJSON *pod, Buf *out)
{
    const cJSON *metadata = cJSON_GetObjectItem(pod, "metadata");
    Str node = json_read_text(cJSON_GetObjectItem(pod, "spec"), "nodeName");
    Str label = json_read_text(cJSON_GetObjectItem(metadata, "labels"), "app.kubernetes.io/name");
    Str namespace = percent_encode(scratch, json_read_text(metadata, "namespace"), "");
    Str name = percent_encode(scratch, json_read_text(metadata, "name"), "");
    (void)unused;
    if (node.len && str_is(label, COLLECTOR_NAME))
        buf_printf(out, "%.*s %.*s %.*s\n", STR_ARG(node), STR_ARG(namespace), STR_ARG(name));
}

/* A log counts only if it is one valid HostFacts document about the pod's own node. */
static bool describes_node(Arena *a, Str log, Str node)
{
    YamlDocuments documents = {0};
    YamlError error;
    Report ignored = {.arena = a};
    if (!yaml_load_all(a, source_span(source_new(a, S("log"), log)), &documents, &error) ||
        documents.len != 1)
        return false;
    const Node *root = documents.items[0].root;
    return str_is(node_text_at(root, "kind"), "HostFacts") &&
           str_eq(node_text_at(root, "node"), node) &&
           facts_add_document(facts_new(a), &documents.items[0], &ignored);
}

static void read_log(void *collection, size_t index, size_t worker)
{
    Collection *c = collection;
    Api *api = &c->workers[worker];
    CollectorPod *pod = &c->pods.items[index];
    if (!api->client)
        api->client = http_client_new(api->arena, &api->connection.http);
    Str path = str_format(api->arena,
                          "/api/v1/namespaces/%.*s/pods/%.*s/log?container=facts&limitBytes=%d",
                          STR_ARG(pod->namespace), STR_ARG(pod->name), LOG_BYTES),
        log;
    Scratch scratch;
    Arena *a = scratch_open(&scratch);
    ApiStatus status = api_get_text(api, a, path, S("*/*"), &log, &pod->why);
    if (status == API_OK && describes_node(a, log, pod->node))
        pod->facts = str_copy(api->arena, str_trim(log));
    pod->why = status == API_FORBIDDEN
                   ? S("reading their logs takes the permission to get pods/log")
               : status == API_OK
                   ? S("the collector's log holds no facts about its node")
                   : str_concat(api->arena, S("the collector's log is not available: "), pod->why);
    scratch_close(&scratch);
}

static void find_pods(Api *api, Collection *c)
{
    Buf lines = {.arena = api->arena};
    ApiList list = {.path = S("/api/v1/pods"), .query = S(SELECTOR), .keep = keep_pod};
    Str why, line;
    if (api_list(api, &list, &lines, &why) == API_FORBIDDEN) {
        list.path = S("/api/v1/namespaces/" COLLECTOR_NAME "/pods");
        api_list(api, &list, &lines, &why);
    }
    for (Str rest = buf_str(&lines); str_next_line(&rest, &line);) {
        CollectorPod pod = {0};
        str_next_word(&line, &pod.node);
        str_next_word(&line, &pod.namespace);
        str_next_word(&line, &pod.name);
        VEC_PUSH(api->arena, &c->pods, pod);
    }
}

void collector_read(Api *api, Buf *out, Report *report)
{
    Arena *a = arena_child(api->arena);
    Collection *c = NEW(a, Collection);
    find_pods(api, c);
    for (size_t i = 0; i < PARALLEL_REQUESTS; i++) {
        Api *worker = &c->workers[i];
        *worker = (Api){arena_child(a), api->connection};
        worker->connection.exec = NULL;
        worker->connection.http.attempts = 1;
        worker->connection.http.total_seconds = LOG_SECONDS;
    }
    pool_for(pool_new(a, PARALLEL_REQUESTS), c->pods.len, read_log, c);

    StrVec silent = {0};
    Str why = {0};
    VEC_EACH (pod, &c->pods) {
        if (pod->facts.len) {
            buf_printf(out, "---\n%.*s\n", STR_ARG(pod->facts));
        } else {
            VEC_PUSH(a, &silent, pod->node);
            why = str_or(why, pod->why);
        }
    }
    if (silent.len) {
        Str names = strvec_list_some(a, &silent, NAMED_NODES);
        report_unchecked(report, str_format(a, "the host facts of %.*s", STR_ARG(names)), "%.*s",
                         STR_ARG(why));
    }
    arena_release(a);
}
