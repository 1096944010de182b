/* The size of ConfigMaps and Secrets, and the keys that a Secret's type calls for. No value is ever
 * quoted. */
#include "lint/schema/fields.h"

enum { DATA_MOST = 1024 * 1024 };

static size_t data_size(const Node *data, bool encoded)
{
    size_t size = 0;
    NODE_EACH_PAIR (pair, data) {
        Str text = node_text(&pair->value);
        size_t filler = encoded ? str_count_char(text, '\n') + str_count_char(text, '=') : 0;
        size += encoded ? (text.len - filler) * 3 / 4 : text.len;
    }
    return size;
}

static void check_size(Lint *lint, const Object *object, const char *plain, const char *encoded)
{
    size_t size = data_size(node_get(object->root, plain), false) +
                  data_size(node_get(object->root, encoded), true);
    if (size > DATA_MOST)
        with_help(lint_report(lint, object_span(object),
                              "the %.*s holds %zu bytes, and the limit is 1 MiB",
                              STR_ARG(object->kind), size),
                  "split it into several, or keep the data in a volume");
}

static void check_config_map(Lint *lint, const Object *object)
{
    const Node *text = node_get(object->root, "data"),
               *binary = node_get(object->root, "binaryData");
    Names keys = {0};
    NODE_EACH_PAIR (pair, binary)
        names_add(lint->arena, &keys, node_text(&pair->key), &pair->key);
    NODE_EACH_PAIR (pair, text)
        if (names_get(&keys, node_text(&pair->key)))
            with_help(lint_report(lint, pair->key.span, "`%.*s` is in both `data` and `binaryData`",
                                  STR_ARG(node_text(&pair->key))),
                      "remove it from one of the two");
    check_size(lint, object, "data", "binaryData");
}

static const Node *value_of(const Object *secret, const char *key)
{
    const Node *text = node_get(node_get(secret->root, "stringData"), key);
    return text ? text : node_get(node_get(secret->root, "data"), key);
}

/* What the Secret lacks for its type, or NULL. */
static const char *secret_lacks(const Object *secret, Str type)
{
    if (str_is(type, "kubernetes.io/tls"))
        return !value_of(secret, "tls.crt")   ? "the key `tls.crt`"
               : !value_of(secret, "tls.key") ? "the key `tls.key`"
                                              : NULL;
    if (str_is(type, "kubernetes.io/dockerconfigjson") &&
        !field_is_set(value_of(secret, ".dockerconfigjson")))
        return "JSON in the key `.dockerconfigjson`";
    if (str_is(type, "kubernetes.io/dockercfg") && !value_of(secret, ".dockercfg"))
        return "the key `.dockercfg`";
    if (str_is(type, "kubernetes.io/ssh-auth") && !value_of(secret, "ssh-privatekey"))
        return "the key `ssh-privatekey`";
    if (str_is(type, "kubernetes.io/basic-auth") && !value_of(secret, "username") &&
        !value_of(secret, "password"))
        return "the key `username` or `password`";
    const Node *annotations = node_at(secret->root, "metadata.annotations");
    if (str_is(type, "kubernetes.io/service-account-token") &&
        !field_is_set(node_get(annotations, "kubernetes.io/service-account.name")))
        return "the annotation `kubernetes.io/service-account.name`";
    return NULL;
}

static void visit(Lint *lint, const Object *object)
{
    if (!object_is_new_and_whole(object))
        return;
    if (object_is(object, "", "ConfigMap"))
        check_config_map(lint, object);
    if (!object_is(object, "", "Secret"))
        return;
    const Node *type = node_get(object->root, "type");
    const char *lacking = secret_lacks(object, node_text(type));
    if (lacking)
        as_absence(
            with_help(lint_report(lint, type->span, "a Secret of this type needs %s", lacking),
                      "add that, or use `type: Opaque`"));
    check_size(lint, object, "stringData", "data");
}

const Check check_invalid_data = {
    .id = "invalid-data",
    .severity = SEVERITY_ERROR,
    .summary = "a Secret lacks the keys of its type, or a Secret or ConfigMap is too large",
    .why = "The API server refuses a TLS Secret without `tls.crt` and `tls.key`, a registry "
           "Secret without `.dockerconfigjson`, more than 1 MiB of data, and a ConfigMap key "
           "that is both text and binary.",
    .bad = "type: kubernetes.io/tls\ndata: {cert: ..., key: ...}",
    .good = "type: kubernetes.io/tls\ndata: {tls.crt: ..., tls.key: ...}",
    .on_object = visit,
};
