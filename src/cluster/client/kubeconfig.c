/* Merges kubeconfig files and reads one context out of them. */
#include "cluster/client/kubeconfig.h"

#include "base/core/encoding.h"
#include "base/core/map.h"
#include "base/core/suggest.h"
#include "base/os/file.h"
#include "base/os/path.h"
#include "base/os/process.h"
#include "syntax/yaml/load.h"

#define ACCOUNT_FOLDER "/var/run/secrets/kubernetes.io/serviceaccount"
#define HOW_TO_GET_A_CLUSTER                                                                    \
    "pass --kubeconfig, set KUBECONFIG, or use --in-cluster in a pod; without a cluster, pass " \
    "--facts FILE (saved by `preflight facts`) or run `preflight lint`"

enum { CREDENTIAL_LIMIT = 4 << 20 };

typedef struct {
    const Node *node;
    Str file; /* relative paths in it start from this file's folder */
} Entry;

typedef struct {
    Arena *arena;
    Map clusters, contexts, users;
    Str current;
    Str *why;
} Merged;

static __attribute__((format(printf, 3, 4))) bool fail(const Merged *m, Str file,
                                                       const char *format, ...)
{
    Str cause = STR_FORMAT_REST(m->arena, format);
    *m->why = str_format(m->arena, "%.*s: %.*s", STR_ARG(file), STR_ARG(cause));
    return false;
}

static bool merge_list(Merged *m, Map *into, const Source *file, const Node *root, const char *list,
                       const char *key)
{
    const Node *entries = node_get(root, list);
    if (!node_is_null(entries) && !node_is_list(entries))
        return fail(m, file->path, "`%s` must be a list", list);
    NODE_EACH_ITEM (item, entries) {
        MapEntry *known = map_entry(m->arena, into, node_text_at(item, "name"));
        if (!known->value)
            known->value =
                arena_copy(m->arena, &(Entry){node_get(item, key), file->path}, sizeof(Entry));
    }
    return true;
}

static bool merge_file(Merged *m, const Source *file)
{
    YamlError error;
    const Node *root = yaml_load(m->arena, file, &error);
    if (!root) {
        *m->why = yaml_error_text(m->arena, &error);
        return false;
    }
    Str kind = node_text_at(root, "kind");
    if (!node_is_null(root) && (!node_is_map(root) || (kind.len && !str_is(kind, "Config"))))
        return fail(m, file->path, "it is not a kubeconfig");
    if (!m->current.len)
        m->current = node_text_at(root, "current-context");
    return merge_list(m, &m->clusters, file, root, "clusters", "cluster") &&
           merge_list(m, &m->contexts, file, root, "contexts", "context") &&
           merge_list(m, &m->users, file, root, "users", "user");
}

static Str setting(const Entry *entry, const char *key)
{
    return node_text(node_get(entry->node, key));
}

/* Leaves `*bytes` alone when the key is absent. */
static bool read_named_file(const Merged *m, const Entry *entry, const char *key, Str *bytes)
{
    if (!setting(entry, key).len)
        return true;
    Str path = path_resolve(m->arena, path_dir(entry->file), setting(entry, key)), cause;
    return file_read(m->arena, path, CREDENTIAL_LIMIT, bytes, &cause) ||
           fail(m, entry->file, "cannot read the %s %.*s: %.*s", key, STR_ARG(path),
                STR_ARG(cause));
}

/* PEM from `KEY-data`, else from the file that `KEY` names. */
static bool read_pem(const Merged *m, const Entry *entry, const char *key, Str *pem)
{
    Str data = setting(entry, str_format(m->arena, "%s-data", key).ptr);
    if (!data.len)
        return read_named_file(m, entry, key, pem);
    return base64_decode(m->arena, data, pem, NULL) ||
           fail(m, entry->file, "%s-data is not base64", key);
}

static bool read_cluster(const Merged *m, const Entry *cluster, Connection *c)
{
    c->cluster = cluster->node;
    c->server = str_strip_suffix(setting(cluster, "server"), S("/"));
    c->http.server_name = setting(cluster, "tls-server-name");
    c->http.proxy = setting(cluster, "proxy-url");
    c->http.skip_verify = node_is_true(node_get(cluster->node, "insecure-skip-tls-verify"));
    if (!c->server.len)
        return fail(m, cluster->file, "the cluster of context `%.*s` has no server",
                    STR_ARG(c->context));
    if (!read_pem(m, cluster, "certificate-authority", &c->http.ca_data))
        return false;
    if (c->http.skip_verify && c->http.ca_data.len)
        return fail(
            m, cluster->file,
            "a cluster cannot have both insecure-skip-tls-verify and a certificate authority");
    if (!str_contains(c->server, S("://")))
        c->server = str_concat(
            m->arena, c->http.ca_data.len || c->http.skip_verify ? S("https://") : S("http://"),
            c->server);
    return true;
}

static void read_impersonation(Arena *a, const Node *user, HttpHeaders *headers)
{
    VEC_PUSH(a, headers, (HttpHeader){"Impersonate-User", node_text_at(user, "as")});
    VEC_PUSH(a, headers, (HttpHeader){"Impersonate-Uid", node_text_at(user, "as-uid")});
    NODE_EACH_ITEM (group, node_get(user, "as-groups"))
        VEC_PUSH(a, headers, (HttpHeader){"Impersonate-Group", node_text(group)});
    NODE_EACH_PAIR (extra, node_get(user, "as-user-extra")) {
        Str name =
            str_concat(a, S("Impersonate-Extra-"), percent_encode(a, node_text(&extra->key), ""));
        NODE_EACH_ITEM (value, &extra->value)
            VEC_PUSH(a, headers, (HttpHeader){name.ptr, node_text(value)});
    }
}

static bool read_user(const Merged *m, const Entry *user, Connection *c)
{
    Arena *a = m->arena;
    Str token = setting(user, "token"), provider = node_text_at(user->node, "auth-provider.name");
    if (!read_pem(m, user, "client-certificate", &c->http.client_certificate) ||
        !read_pem(m, user, "client-key", &c->http.client_key) ||
        (!read_named_file(m, user, "tokenFile", &token) && !token.len))
        return false;
    if (c->http.client_certificate.len && !c->http.client_key.len)
        return fail(m, user->file, "the user of context `%.*s` has a client certificate and no key",
                    STR_ARG(c->context));
    if (str_is(provider, "oidc") && !token.len)
        token = node_text_at(user->node, "auth-provider.config.id-token");
    if (provider.len && !token.len)
        return fail(
            m, user->file,
            "the auth-provider `%.*s` has no token to use; switch to its exec credential plugin",
            STR_ARG(provider));

    if (token.len)
        c->authorization = http_bearer(a, str_trim(token));
    else if (setting(user, "username").len)
        c->authorization = http_basic(a, setting(user, "username"), setting(user, "password"));
    /* As in kubectl, a plugin is not run when the user has other credentials. */
    if (!c->authorization.len && !c->http.client_certificate.len &&
        node_is_map(node_get(user->node, "exec")))
        c->exec = node_get(user->node, "exec");
    c->exec_folder = path_dir(user->file);
    read_impersonation(a, user->node, &c->impersonation);
    return true;
}

static bool fail_without_context(const Merged *m, Str name)
{
    Suggestion near = {.wanted = name};
    MAP_EACH (context, &m->contexts)
        suggest_offer(&near, context->key);
    if (name.len && near.best.len)
        *m->why = str_format(m->arena, "the kubeconfig has no context `%.*s`; did you mean `%.*s`?",
                             STR_ARG(name), STR_ARG(near.best));
    else if (name.len)
        *m->why = str_format(m->arena, "the kubeconfig has no context `%.*s`", STR_ARG(name));
    else
        *m->why = m->contexts.len ? S("the kubeconfig has no current-context; pass --kube-context")
                                  : S("none is configured: " HOW_TO_GET_A_CLUSTER);
    return false;
}

bool kubeconfig_resolve(Arena *a, const Source *const *files, size_t count, Str context,
                        Connection *out, Str *why)
{
    Merged m = {.arena = a, .why = why};
    for (size_t i = 0; i < count; i++)
        if (!merge_file(&m, files[i]))
            return false;

    Connection c = {.context = context.len ? context : m.current};
    const Entry *chosen = c.context.len ? map_get(&m.contexts, c.context) : NULL;
    if (!chosen)
        return fail_without_context(&m, c.context);
    c.namespace = setting(chosen, "namespace");
    const Entry *cluster = map_get(&m.clusters, setting(chosen, "cluster"));
    const Entry *user = map_get(&m.users, setting(chosen, "user"));
    if (!cluster)
        return fail(&m, chosen->file,
                    "context `%.*s` names the cluster `%.*s`, which is not defined",
                    STR_ARG(c.context), STR_ARG(setting(chosen, "cluster")));
    if (!read_cluster(&m, cluster, &c))
        return false;
    /* kubectl never sends credentials without TLS. */
    if (user && str_eq_nocase(str_slice(c.server, 0, 8), S("https://")) && !read_user(&m, user, &c))
        return false;
    *out = c;
    return true;
}

static bool connect_in_cluster(Arena *a, Connection *out, Str *why)
{
    Str host = process_env("KUBERNETES_SERVICE_HOST"),
        port = process_env("KUBERNETES_SERVICE_PORT");
    Str token, namespace = {0}, cause;
    if (!host.len || !port.len) {
        *why = S("--in-cluster works only in a pod: KUBERNETES_SERVICE_HOST and "
                 "KUBERNETES_SERVICE_PORT are not set");
        return false;
    }
    if (!file_read(a, S(ACCOUNT_FOLDER "/token"), CREDENTIAL_LIMIT, &token, &cause)) {
        *why = str_format(a, "cannot read the pod's token, " ACCOUNT_FOLDER "/token: %.*s",
                          STR_ARG(cause));
        return false;
    }
    file_read(a, S(ACCOUNT_FOLDER "/namespace"), CREDENTIAL_LIMIT, &namespace, &cause);
    bool ipv6 = str_contains(host, S(":"));
    *out = (Connection){.context = S("in-cluster"),
                        .server = str_format(a, ipv6 ? "https://[%.*s]:%.*s" : "https://%.*s:%.*s",
                                             STR_ARG(host), STR_ARG(port)),
                        .namespace = str_trim(namespace),
                        .http.ca_file = S(ACCOUNT_FOLDER "/ca.crt"),
                        .authorization = http_bearer(a, str_trim(token))};
    return true;
}

static StrVec default_paths(Arena *a)
{
    StrVec paths = {0};
    Str listed = process_env("KUBECONFIG"), home = process_env("HOME");
    if (!listed.len && home.len)
        VEC_PUSH(a, &paths, path_join(a, home, S(".kube/config")));
    for (Str path; str_next(&listed, ':', &path);)
        VEC_PUSH(a, &paths, path);
    return paths;
}

bool kubeconfig_connect(Arena *a, const ClusterOptions *options, Connection *out, Str *why)
{
    if (options->in_cluster && (options->kubeconfig.len || options->context.len)) {
        *why = S("--in-cluster does not go with --kubeconfig or --kube-context");
        return false;
    }
    if (options->in_cluster)
        return connect_in_cluster(a, out, why);

    Str named = options->kubeconfig, cause;
    StrVec paths = named.len ? (StrVec){&named, 1, 1} : default_paths(a);
    VEC(const Source *) files = {0};
    VEC_EACH (path, &paths) {
        if (!named.len && file_info(*path).kind == FILE_MISSING)
            continue;
        const Source *file = file_load_argument(a, *path, &cause);
        if (!file) {
            *why = str_format(a, "%.*s: %.*s", STR_ARG(*path), STR_ARG(cause));
            return false;
        }
        VEC_PUSH(a, &files, file);
    }
    return kubeconfig_resolve(a, files.items, files.len, options->context, out, why);
}
