/* Small questions and reports that the checks of this folder share. */
#include "lint/schema/fields.h"

#include "base/core/suggest.h"
#include "lint/schema/stand_in_release.h"

enum { NEAREST_NAME_LIMIT = 200 };

bool field_is_false(const Node *n)
{
    bool value;
    return node_bool(n, &value) && !value;
}

bool field_lists(const Node *list, const char *text)
{
    NODE_EACH_ITEM (item, list)
        if (str_is(node_text(item), text))
            return true;
    return false;
}

Span field_span(const Node *n)
{
    while (node_item(n, 0))
        n = node_item(n, 0);
    return node_pair_at(n, 0) ? node_pair_at(n, 0)->key.span : n->span;
}

Span field_key_span(const Node *map, const char *path)
{
    Span span = field_span(map);
    Str rest = str_from(path);
    for (Str key; str_next(&rest, '.', &key);) {
        const Pair *pair = node_pair(map, key);
        if (!pair)
            break;
        span = pair->key.span;
        map = &pair->value;
    }
    return span;
}

bool field_require(Lint *lint, const Node *map, const char *path, const char *when)
{
    const Node *value = node_at(map, path);
    if (field_is_set(value) && (!node_is_map(value) || value->len))
        return true;
    if (node_is_map(map))
        as_absence(with_help(lint_report(lint, value ? value->span : field_key_span(map, path),
                                         "`%s` is required %s", path, when),
                             "add it"));
    return false;
}

void field_forbid(Lint *lint, const Node *map, const char *path, const char *when)
{
    if (field_is_set(node_at(map, path)))
        with_help(lint_report(lint, field_key_span(map, path), "`%s` cannot be set %s", path, when),
                  "remove it");
}

void field_check_format(Lint *lint, const Node *n, Format format, const char *as)
{
    const char *fault = node_is_string(n) && n->len ? format_fault(format, node_text(n)) : NULL;
    if (!fault)
        return;
    Str shown = lint_quote(lint, n);
    Diag *d = with_help(
        lint_report(lint, n->span, "%.*s is not valid %s: it %s", STR_ARG(shown), as, fault),
        "write a value of that form");
    stand_in_excuse_format(lint, d, node_text(n), format);
}

const Node *names_get(const Names *names, Str name)
{
    for (size_t i = 0; i < names->count; i++)
        if (str_eq(names->names[i], name))
            return names->nodes[i];
    return names->more.len ? map_get(&names->more, name) : NULL;
}

const Node *names_add(Arena *a, Names *names, Str name, const Node *node)
{
    const Node *earlier = names_get(names, name);
    if (earlier)
        return earlier;
    if (names->count == NAMES_INLINE) {
        map_put(a, &names->more, name, node);
    } else {
        names->names[names->count] = name;
        names->nodes[names->count++] = node;
    }
    return NULL;
}

void names_add_items(Arena *a, Names *names, const Node *list, const char *path)
{
    NODE_EACH_ITEM (item, list)
        names_add(a, names, node_text_at(item, path), item);
}

Str names_nearest(const Names *names, Str wanted)
{
    Suggestion nearest = {.wanted = wanted};
    for (size_t i = 0; i < names->count; i++)
        suggest_offer(&nearest, names->names[i]);
    for (size_t i = 0; i < MIN(names->more.len, NEAREST_NAME_LIMIT); i++)
        suggest_offer(&nearest, names->more.items[i].key);
    return nearest.best;
}
