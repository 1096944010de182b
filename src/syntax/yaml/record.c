/* Walks a Node tree and a table of fields side by side. */
#include "syntax/yaml/record.h"

#include "base/core/buf.h"
#include "base/core/suggest.h"

typedef struct {
    Arena *arena;
    RecordError *error;
} Reader;

/* Every VEC has this layout. */
typedef VEC(char) AnyVec;

bool record_fail(Arena *a, RecordError *error, Span at, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    *error = (RecordError){at, str_vformat(a, format, args)};
    va_end(args);
    return false;
}

static bool wrong_type(Reader *r, const RecordField *field, const Node *n, const char *wanted)
{
    return record_fail(r->arena, r->error, n->span, "`%s` takes %s, not %s", field->name, wanted,
                       node_kind_name(n));
}

static bool read_choice(Reader *r, const RecordField *field, const Node *n, int *out)
{
    for (int i = 0; field->choices[i]; i++) {
        if (str_is(node_text(n), field->choices[i])) {
            *out = i;
            return true;
        }
    }
    Buf words = {.arena = r->arena};
    for (int i = 0; field->choices[i]; i++)
        buf_printf(&words, "%s%s", i ? ", " : "", field->choices[i]);
    return record_fail(r->arena, r->error, n->span, "`%s` takes one of: %s", field->name,
                       buf_cstr(&words));
}

static bool read_texts(Reader *r, const RecordField *field, const Node *n, StrVec *out)
{
    if (node_is_scalar(n)) {
        VEC_PUSH(r->arena, out, node_text(n));
        return true;
    }
    if (!node_is_list(n))
        return wrong_type(r, field, n, "a text or a list of texts");
    NODE_EACH_ITEM (item, n) {
        if (!node_is_scalar(item))
            return wrong_type(r, field, item, "texts");
        VEC_PUSH(r->arena, out, node_text(item));
    }
    return true;
}

static bool read_map(Reader *r, const RecordField *field, const Node *n, const Node **out)
{
    if (!node_is_map(n))
        return wrong_type(r, field, n, "a map");
    *out = n;
    if (field->kind == RECORD_MAP)
        return true;
    NODE_EACH_PAIR (pair, n) {
        int choice;
        if (node_is_map(&pair->value) || node_is_list(&pair->value))
            return wrong_type(r, field, &pair->value, "texts as its values");
        if (field->choices && !read_choice(r, field, &pair->value, &choice))
            return false;
    }
    return true;
}

static bool read_several(Reader *r, const RecordField *field, const Node *n, void *out)
{
    if (!node_is_list(n))
        return wrong_type(r, field, n, "a list");
    size_t count = node_count(n), size = field->of->size;
    AnyVec records = {arena_alloc(r->arena, MAX(count, 1), size), count, count};
    memcpy(out, &records, sizeof records);
    for (size_t i = 0; i < count; i++)
        if (!record_read(r->arena, field->of, node_item(n, i), records.items + i * size, r->error))
            return false;
    return true;
}

static bool read_field(Reader *r, const RecordField *field, const Node *n, void *out)
{
    switch (field->kind) {
    case RECORD_TEXT:
        *(Str *)out = node_text(n);
        return node_is_scalar(n) || wrong_type(r, field, n, "a text");
    case RECORD_TEXTS:
        return read_texts(r, field, n, out);
    case RECORD_FLAG:
        return node_bool(n, out) || wrong_type(r, field, n, "true or false");
    case RECORD_CHOICE:
        return read_choice(r, field, n, out);
    case RECORD_PAIRS:
    case RECORD_MAP:
        return read_map(r, field, n, out);
    case RECORD_ONE: {
        void *record = arena_alloc(r->arena, 1, field->of->size);
        memcpy(out, (void *)&record, sizeof record);
        return record_read(r->arena, field->of, n, record, r->error);
    }
    case RECORD_SEVERAL:
        return read_several(r, field, n, out);
    case RECORD_SKIP:
        return true;
    }
    return false;
}

static bool unknown_field(Reader *r, const RecordType *type, const Node *key)
{
    Suggestion nearest = {.wanted = node_text(key)};
    for (const RecordField *field = type->fields; field->name; field++)
        suggest_offer(&nearest, str_from(field->name));
    Str name = str_excerpt(r->arena, nearest.wanted, 60);
    Str hint = nearest.best.len
                   ? str_format(r->arena, "; did you mean `%.*s`?", STR_ARG(nearest.best))
                   : S("");
    return record_fail(r->arena, r->error, key->span, "%s has no field `%.*s`%.*s", type->name,
                       STR_ARG(name), STR_ARG(hint));
}

bool record_read(Arena *a, const RecordType *type, const Node *map, void *out, RecordError *error)
{
    Reader r = {a, error};
    if (!node_is_map(map))
        return record_fail(a, error, map->span, "%s is a map, not %s", type->name,
                           node_kind_name(map));
    NODE_EACH_PAIR (pair, map) {
        const RecordField *field = type->fields;
        while (field->name && !str_is(node_text(&pair->key), field->name))
            field++;
        if (!field->name)
            return unknown_field(&r, type, &pair->key);
        if (node_is_null(&pair->value))
            continue;
        if (!read_field(&r, field, &pair->value, (char *)out + field->offset))
            return false;
    }
    for (const RecordField *field = type->fields; field->name; field++)
        if (field->required && node_is_null(node_get(map, field->name)))
            return record_fail(a, error, map->span, "%s needs `%s`", type->name, field->name);
    const char *fault = type->verify ? type->verify(out) : NULL;
    return !fault || record_fail(a, error, map->span, "%s %s", type->name, fault);
}

bool record_check_version(Arena *a, const Node *root, RecordError *error)
{
    const Node *version = node_get(root, "apiVersion");
    Str text = node_text(version);
    if (str_is(text, "preflight/v1"))
        return true;
    if (!str_starts(text, S("preflight/")))
        return record_fail(a, error, (version ? version : root)->span,
                           "`apiVersion: preflight/v1` is expected");
    return record_fail(a, error, version->span,
                       "this is `%.*s`, and this preflight reads only `preflight/v1`: upgrade it",
                       STR_ARG(str_excerpt(a, text, 40)));
}

Str record_error_place(Arena *a, const RecordError *error)
{
    Position at = source_position(error->at.source, error->at.start);
    return str_format(a, "%.*s:%u:%u", STR_ARG(error->at.source->path), at.line, at.column);
}
