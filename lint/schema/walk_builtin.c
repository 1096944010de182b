/* Walks a built-in kind. The server decodes it into Go structs, where null leaves the zero value,
 * and then validates those: so null is never the wrong type, and "" is mostly the same as absent.
 */
#include "base/core/buf.h"
#include "kube/quantity.h"
#include "lint/schema/stand_in_release.h"
#include "lint/schema/walk.h"

static const Check *rule_of_format(Format format)
{
    switch (format) {
    case FORMAT_DNS_LABEL:
    case FORMAT_RFC1035_LABEL:
    case FORMAT_DNS_SUBDOMAIN:
    case FORMAT_DNS_PREFIX:
    case FORMAT_QUALIFIED_DOMAIN:
    case FORMAT_HOST:
    case FORMAT_CONFIG_KEY:
    case FORMAT_ENV_NAME:
        return &check_invalid_name;
    case FORMAT_LABEL_KEY:
    case FORMAT_ANNOTATION_KEY:
    case FORMAT_LABEL_VALUE:
        return &check_invalid_label;
    case FORMAT_PORT_NAME:
    case FORMAT_PORT:
    case FORMAT_OPTIONAL_PORT:
        return &check_invalid_port;
    default:
        return &check_invalid_value;
    }
}

/* What the cluster itself says of this node. */
static Schema cluster_schema_at(Walk *w, const Frame *at)
{
    if (!at->parent)
        return walk_cluster_schema(w->lint, w->object);
    Schema parent = cluster_schema_at(w, at->parent);
    return at->pair ? schema_child(parent, node_text(&at->pair->key)) : schema_element(parent);
}

static bool has_choice(Schema schema, Str text)
{
    for (size_t i = 0, count = schema_choice_count(schema); i < count; i++)
        if (str_eq(schema_choice_at(schema, i), text))
            return true;
    return false;
}

static void check_choice(Walk *w, const Frame *at)
{
    if (has_choice(at->schema, node_text(at->node)))
        return;
    bool newer = w->lint->release->kube_minor > KUBE_NEWEST_MINOR;
    Schema cluster = newer ? cluster_schema_at(w, at) : (Schema){0};
    if (!has_choice(cluster, node_text(at->node)))
        walk_bad_choice(w, at, !(newer || w->object->live) || schema_choice_count(cluster));
}

/* No value has a part in it, so it is wrong under whatever values reach it. */
static bool is_templates_own_text(Walk *w, const Node *node)
{
    Origin origin;
    return span_trace(node->span, w->lint->arena, &origin) && origin.literal &&
           str_starts(span_text(origin.template), span_text(node->span));
}

static void check_text(Walk *w, const Frame *at)
{
    Format format = schema_format(at->schema);
    if (w->decode_only && format != FORMAT_BASE64 && format != FORMAT_DATE_TIME)
        return;
    if (schema_choice_count(at->schema)) {
        check_choice(w, at);
        return;
    }
    const char *fault = format_fault(format, node_text(at->node));
    if (!fault)
        return;
    Diag *d = walk_bad_value(w, at, rule_of_format(format), "%s", fault);
    stand_in_excuse_format(w->lint, d, node_text(at->node), format);
    uint64_t number;
    if (d && format == FORMAT_PORT_NAME && is_templates_own_text(w, at->node))
        d->blame = BLAME_TEMPLATE;
    if (format == FORMAT_BASE64)
        diag_help(d, "encode it (in a template: `| b64enc`); a Secret takes text in `stringData`");
    else if (schema_type(at->schema) == SCHEMA_INT_OR_STRING &&
             str_to_u64(node_text(at->node), &number))
        diag_help(d, "remove the quotes to make it a number");
}

static void check_number(Walk *w, const Frame *at)
{
    int64_t number, least, most;
    schema_bounds(at->schema, &least, &most);
    if (w->decode_only || !node_int(at->node, &number) || (number >= least && number <= most))
        return;
    Format format = schema_format(at->schema);
    const Check *rule = rule_of_format(format);
    if (format == FORMAT_FILE_MODE) {
        Diag *d = walk_bad_value(w, at, rule, "must be from 0 to 0777, which is 511");
        diag_help(d, "write a mode in octal, with a leading zero: 0644");
    } else if (number < least && most >= INT32_MAX) {
        walk_bad_value(w, at, rule, "must be at least %lld", (long long)least);
    } else {
        walk_bad_value(w, at, rule, "must be from %lld to %lld", (long long)least, (long long)most);
    }
}

static void check_quantity(Walk *w, const Frame *at)
{
    Quantity quantity = {0};
    int64_t least, most;
    schema_bounds(at->schema, &least, &most);
    if (node_is_null(at->node))
        return;
    if (!node_quantity(at->node, &quantity)) {
        if (!at->pair || !misplaced_in_free_map(w, at, true))
            walk_bad_value(w, at, &check_invalid_quantity,
                           "must be a number with an optional suffix: 500m, 2, 128Mi, 1G");
    } else if (least == 0 && quantity_sign(quantity) < 0 && !w->decode_only) {
        walk_bad_value(w, at, &check_invalid_quantity, "cannot be negative");
    }
}

static void check_unique(Walk *w, const Frame *list, Str field)
{
    Names seen = {0};
    NODE_EACH_ITEM (item, list->node) {
        const Node *name = node_find(item, field);
        if (!node_text(name).len)
            continue;
        const Node *earlier = names_add(w->lint->arena, &seen, node_text(name), name);
        if (!earlier)
            continue;
        Str parent = walk_name(w, list), shown = lint_quote(w->lint, name);
        Diag *d = with_help(lint_report_as(w->lint, &check_repeated_name, name->span,
                                           "two items of %.*s have the %.*s %.*s", STR_ARG(parent),
                                           STR_ARG(field), STR_ARG(shown)),
                            "change one of them, or remove it");
        diag_label(d, earlier->span, "first used here");
    }
}

/* A StatefulSet's claim template takes the place of the pod's volume of the same name, before the
 * server looks at what that volume says. Empty for any other list. */
static Names replaced_volumes(Walk *w, const Frame *list)
{
    Names names = {0};
    const Object *object = w->object;
    if (object->pod && object_is(object, "apps", "StatefulSet") &&
        list->node == node_get(object->pod->spec, "volumes"))
        names_add_items(w->lint->arena, &names, node_at(object->root, "spec.volumeClaimTemplates"),
                        "metadata.name");
    return names;
}

static void walk_list(Walk *w, const Frame *at)
{
    Frame frame = {.parent = at, .schema = schema_element(at->schema)};
    Names replaced = replaced_volumes(w, at);
    bool outer = w->decode_only;
    NODE_EACH_ITEM (item, at->node) {
        frame.node = item;
        w->decode_only = outer || names_get(&replaced, node_text_at(item, "name"));
        walk_builtin(w, &frame);
    }
    w->decode_only = outer;
    if (node_count(at->node) > 1 && !w->decode_only && schema_unique_field(at->schema).len)
        check_unique(w, at, schema_unique_field(at->schema));
}

static void check_key(Walk *w, const Frame *map, const Node *key)
{
    Format format = schema_format(map->schema);
    const char *fault = format_fault(format, node_text(key));
    if (!fault || (w->object->partial && str_starts(node_text(key), S("$"))))
        return;
    Str parent = walk_name(w, map), shown = str_excerpt(w->lint->arena, node_text(key), 80);
    with_help(lint_report_as(w->lint, rule_of_format(format), key->span,
                             "`%.*s` is not valid as a key of %.*s: it %s", STR_ARG(shown),
                             STR_ARG(parent), fault),
              "rename the key");
}

static void walk_map(Walk *w, const Frame *at)
{
    Schema values = schema_element(at->schema);
    NODE_EACH_PAIR (pair, at->node) {
        Frame entry = frame_of_pair(at, pair, values);
        size_t before = w->lint->diags->list.len;
        walk_builtin(w, &entry);
        if (w->decode_only || w->lint->diags->list.len != before)
            continue;
        check_key(w, at, &pair->key);
        misplaced_in_free_map(w, &entry, false);
    }
}

static void walk_unknown(Walk *w, const Frame *map, const Pair *pair)
{
    SchemaField newer;
    if (!schema_field(cluster_schema_at(w, map), node_text(&pair->key), &newer)) {
        walk_unknown_key(w, map, pair);
        return;
    }
    bool outer = w->decode_only;
    Frame frame = frame_of_pair(map, pair, newer.schema);
    w->decode_only = true;
    if (!node_is_null(frame.node))
        walk_custom(w, &frame, false, false);
    w->decode_only = outer;
}

static void report_conflict(Walk *w, const Frame *map, const Pair *first, const Pair *second)
{
    Str parent = walk_name(w, map), a = node_text(&first->key), b = node_text(&second->key);
    Diag *d = with_help(lint_report_as(w->lint, &check_conflicting_fields, second->key.span,
                                       "%.*s has both `%.*s` and `%.*s`, and may have only one",
                                       STR_ARG(parent), STR_ARG(a), STR_ARG(b)),
                        "remove one of the two");
    diag_label(d, first->key.span, "the other is set here");
}

static void report_no_alternative(Walk *w, const Frame *map)
{
    Buf names = {.arena = w->lint->arena};
    for (size_t i = 0; i < schema_field_count(map->schema); i++) {
        SchemaField field = schema_field_at(map->schema, i);
        if (field.flags & FIELD_ONE_OF)
            buf_printf(&names, "%s`%.*s`", names.len ? ", " : "", STR_ARG(field.name));
    }
    Str parent = walk_name(w, map);
    as_absence(with_help(lint_report_as(w->lint, &check_missing_field,
                                        map->pair ? map->pair->key.span : field_span(map->node),
                                        "%.*s needs one of %s", STR_ARG(parent), buf_cstr(&names)),
                         "add one of them"));
}

/* Called only when a count has shown that something is absent. */
static void report_absent(Walk *w, const Frame *map)
{
    for (size_t i = 0; i < schema_field_count(map->schema); i++) {
        SchemaField field = schema_field_at(map->schema, i);
        if ((field.flags & FIELD_REQUIRED) && !field_is_set(node_find(map->node, field.name)))
            walk_missing(w, map, field.name);
    }
}

static void walk_field(Walk *w, const Frame *map, const Pair *pair, SchemaField field)
{
    Frame frame = frame_of_pair(map, pair, field.schema);
    if (node_is_null(frame.node))
        return;
    if (node_is_string(frame.node) && frame.node->len == 0 && !(field.flags & FIELD_NONEMPTY)) {
        SchemaType type = schema_type(field.schema);
        if (type == SCHEMA_STRING || (type == SCHEMA_INT_OR_STRING &&
                                      schema_format(field.schema) != FORMAT_COUNT_OR_PERCENT))
            return;
    }
    bool outer = w->decode_only;
    w->decode_only |= !map->parent && str_is(field.name, "status");
    walk_builtin(w, &frame);
    w->decode_only = outer;
    if (str_is(field.name, "matchExpressions") && !outer)
        label_check_expressions(w->lint, frame.node);
}

static void walk_struct(Walk *w, const Frame *at)
{
    const Pair *chosen = NULL;
    size_t required = 0;
    bool unknown = false;
    NODE_EACH_PAIR (pair, at->node) {
        SchemaField field;
        if (!schema_field(at->schema, node_text(&pair->key), &field)) {
            walk_unknown(w, at, pair);
            unknown = true;
            continue;
        }
        walk_field(w, at, pair, field);
        if (!field.flags || !field_is_set(&pair->value) || w->decode_only)
            continue;
        required += (field.flags & FIELD_REQUIRED) != 0;
        bool is_deleted =
            w->object->partial && str_is(node_text_at(&pair->value, "$patch"), "delete");
        if ((field.flags & (FIELD_ONE_OF | FIELD_AT_MOST_ONE)) && !is_deleted) {
            if (chosen)
                report_conflict(w, at, chosen, pair);
            chosen = pair;
        }
    }
    if (w->decode_only || w->object->partial)
        return;
    if (required < schema_required_count(at->schema))
        report_absent(w, at);
    if (!chosen && !unknown && schema_needs_one_of(at->schema))
        report_no_alternative(w, at);
}

void walk_builtin(Walk *w, const Frame *at)
{
    SchemaType type = schema_type(at->schema);
    if (!schema_type_fits(type, at->node)) {
        walk_wrong_type(w, at);
        return;
    }
    switch (type) {
    case SCHEMA_STRUCT:
        walk_struct(w, at);
        break;
    case SCHEMA_MAP:
        walk_map(w, at);
        break;
    case SCHEMA_LIST:
        walk_list(w, at);
        break;
    case SCHEMA_QUANTITY:
        check_quantity(w, at);
        break;
    case SCHEMA_STRING:
        check_text(w, at);
        break;
    case SCHEMA_INT_OR_STRING:
    case SCHEMA_INTEGER:
        if (node_is_string(at->node))
            check_text(w, at);
        else
            check_number(w, at);
        break;
    case SCHEMA_ANY:
    case SCHEMA_BOOLEAN:
    case SCHEMA_NUMBER:
        break;
    }
}
