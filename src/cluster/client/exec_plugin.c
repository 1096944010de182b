/* Tells a plugin about the cluster, runs it and reads its ExecCredential. */
#include "cluster/client/exec_plugin.h"

#include "base/core/encoding.h"
#include "base/os/path.h"
#include "base/os/process.h"
#include "syntax/json/read.h"
#include "syntax/json/tree.h"

/* A person may have to log in through a browser. */
enum { INTERACTIVE_SECONDS = 300 };

static void add_node(JsonTree parent, const char *key, const Node *node)
{
    if (node_is_map(node)) {
        JsonTree map = json_tree_object(parent, key);
        NODE_EACH_PAIR (pair, node)
            add_node(map, str_cstr(parent.arena, node_text(&pair->key)), &pair->value);
    } else if (node_is_list(node)) {
        JsonTree list = json_tree_array(parent, key);
        NODE_EACH_ITEM (item, node)
            add_node(list, NULL, item);
    } else if (node_is_string(node)) {
        json_tree_string(parent, key, node_text(node));
    } else {
        double number;
        json_tree_raw(parent, key,
                      node_float(node, &number) ? str_format(parent.arena, "%.17g", number)
                      : node_is_null(node)      ? S("null")
                      : node_is_true(node)      ? S("true")
                                                : S("false"));
    }
}

static void describe_cluster(JsonTree cluster, const Connection *c)
{
    json_tree_string(cluster, "server", c->server);
    if (c->http.server_name.len)
        json_tree_string(cluster, "tls-server-name", c->http.server_name);
    if (c->http.skip_verify)
        json_tree_bool(cluster, "insecure-skip-tls-verify", true);
    if (c->http.ca_data.len)
        json_tree_string(cluster, "certificate-authority-data",
                         base64_encode(cluster.arena, c->http.ca_data));
    if (c->http.proxy.len)
        json_tree_string(cluster, "proxy-url", c->http.proxy);
    NODE_EACH_ITEM (extension, node_get(c->cluster, "extensions"))
        if (str_is(node_text_at(extension, "name"), "client.authentication.k8s.io/exec"))
            add_node(cluster, "config", node_get(extension, "extension"));
}

static Str exec_info(Arena *a, const Connection *c, bool interactive)
{
    JsonTree info = json_tree_new_object(a);
    json_tree_string(info, "apiVersion", node_text_at(c->exec, "apiVersion"));
    json_tree_string(info, "kind", S("ExecCredential"));
    JsonTree spec = json_tree_object(info, "spec");
    json_tree_bool(spec, "interactive", interactive);
    if (node_is_true(node_get(c->exec, "provideClusterInfo")))
        describe_cluster(json_tree_object(spec, "cluster"), c);
    return str_concat(a, S("KUBERNETES_EXEC_INFO="), json_tree_print(info));
}

static Command build_command(Arena *a, const Connection *c, bool interactive)
{
    /* Also with no terminal, a plugin may print an address at which to log in. */
    Command command = {.shares_stdin = interactive,
                       .shares_stderr = true,
                       .timeout_seconds = interactive ? INTERACTIVE_SECONDS : 0};
    Str program = node_text_at(c->exec, "command");
    if (str_contains(program, S("/")) && !path_is_absolute(program))
        program = str_join(a, (Str[]){c->exec_folder, program}, 2, S("/"));
    VEC_PUSH(a, &command.argv, program);
    NODE_EACH_ITEM (argument, node_get(c->exec, "args"))
        VEC_PUSH(a, &command.argv, node_text(argument));
    NODE_EACH_ITEM (variable, node_get(c->exec, "env"))
        VEC_PUSH(a, &command.environment,
                 str_join(a,
                          (Str[]){node_text_at(variable, "name"), node_text_at(variable, "value")},
                          2, S("=")));
    VEC_PUSH(a, &command.environment, exec_info(a, c, interactive));
    return command;
}

/* What is wrong with the plugin's output, which is never quoted; empty if nothing is. */
static Str take_credential(Arena *a, Connection *c, Str output)
{
    const cJSON *credential = json_read(a, output),
                *status = cJSON_GetObjectItem(credential, "status");
    Str token = json_read_text(status, "token"), wanted = node_text_at(c->exec, "apiVersion");
    c->http.client_certificate = json_read_text(status, "clientCertificateData");
    c->http.client_key = json_read_text(status, "clientKeyData");
    c->authorization = token.len ? http_bearer(a, token) : (Str){0};
    if (!credential)
        return S("it printed no ExecCredential");
    if (!str_eq(json_read_text(credential, "apiVersion"), wanted))
        return str_format(a, "it answered in another apiVersion than the configured %.*s",
                          STR_ARG(wanted));
    if (!token.len && !(c->http.client_certificate.len && c->http.client_key.len))
        return S("it returned neither a token nor a certificate with its key");
    return (Str){0};
}

static Str run_plugin(Arena *a, Connection *c)
{
    Str mode = node_text_at(c->exec, "interactiveMode"), cause;
    bool interactive = !str_is(mode, "Never") && process_has_terminal();
    if (!STR_IN(node_text_at(c->exec, "apiVersion"), "client.authentication.k8s.io/v1",
                "client.authentication.k8s.io/v1beta1"))
        return S("its apiVersion must be client.authentication.k8s.io/v1 or v1beta1");
    if (str_is(mode, "Always") && !interactive)
        return S("it needs a terminal (interactiveMode is Always)");

    Command command = build_command(a, c, interactive);
    CommandResult result;
    if (!process_run(a, &command, &result, &cause)) {
        Str hint = str_replace(a, str_trim(node_text_at(c->exec, "installHint")), S("\n"), S(" "));
        return hint.len ? str_join(a, (Str[]){cause, hint}, 2, S(". ")) : cause;
    }
    if (result.status)
        return str_format(a, "it exited with status %d", result.status);
    return take_credential(a, c, result.output);
}

bool exec_plugin_log_in(Arena *a, Connection *connection, Str *why)
{
    Str cause = run_plugin(a, connection), program = node_text_at(connection->exec, "command");
    if (cause.len)
        *why = str_format(a, "the credential plugin `%.*s` failed: %.*s", STR_ARG(program),
                          STR_ARG(cause));
    return cause.len == 0;
}
