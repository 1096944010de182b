/* Reads `path=value` assignments. A path is first read whole, then followed into the values. */
#include "helm/chart/set.h"

#include "base/core/buf.h"
#include "base/os/file.h"
#include "diag/secrets/names.h"
#include "helm/chart/values.h"
#include "template/engine/lineage.h"
#include "template/marshal/codec.h"

enum { END = -1, STEP_LIMIT = 1000 };

typedef struct {
    Str key;
    int32_t index; /* LINEAGE_NO_INDEX for a key */
} Step;

typedef struct {
    Arena *arena;
    SetKind kind;
    Str text;
    const Source *source; /* of `shown` */
    char *shown; /* `text` for excerpts: any value but a plain switch or number is starred out */
    size_t at;
    HelmError *error;
    VEC(Step) path;
    Span key_span, value_span;
} Parser;

/* Names the key alone: the value may be a secret. */
static bool fail(Parser *p, const char *problem)
{
    Str key = str_excerpt(p->arena, span_text(p->key_span), 80);
    return helm_unreadable(p->arena, p->error, p->source->path, "`%.*s` %s", STR_ARG(key), problem);
}

static int peek(const Parser *p)
{
    return p->at < p->text.len ? (unsigned char)p->text.ptr[p->at] : END;
}

static bool take(Parser *p, char c)
{
    bool found = peek(p) == c;
    p->at += found;
    return found;
}

/* Reads up to one of `stops`, which stays unread. */
static Str read_until(Parser *p, const char *stops)
{
    Buf out = {.arena = p->arena};
    for (int c; (c = peek(p)) != END && (c == 0 || !strchr(stops, c));) {
        if (p->kind != SET_LITERAL && take(p, '\\') && (c = peek(p)) == END)
            break;
        buf_add_char(&out, (char)c);
        p->at++;
    }
    return buf_str(&out);
}

static bool read_index(Parser *p)
{
    int64_t index;
    bool is_number = str_to_i64(read_until(p, "]"), &index) && take(p, ']');
    p->key_span.end = (uint32_t)p->at;
    if (!is_number || index < 0 || index > SET_INDEX_LIMIT)
        return fail(p, "needs a list index from 0 to 65536 between `[` and `]`");
    VEC_PUSH(p->arena, &p->path, (Step){.index = (int32_t)index});
    return p->path.len < STEP_LIMIT || fail(p, "nests too deeply");
}

static bool read_path(Parser *p)
{
    p->path.len = 0;
    p->key_span = span_of(p->source, p->at, p->at);
    size_t depth = 0;
    do {
        Str key = read_until(p, p->kind == SET_LITERAL ? "=[." : "=[.,");
        VEC_PUSH(p->arena, &p->path, (Step){key, LINEAGE_NO_INDEX});
        p->key_span.end = (uint32_t)p->at;
        depth += peek(p) == '.';
        if (depth > SET_DEPTH_LIMIT)
            return fail(p, "nests more than 30 deep");
        while (take(p, '['))
            if (!read_index(p))
                return false;
    } while (take(p, '.'));
    if (take(p, '='))
        return true;
    if (p->key_span.start == 0)
        return fail(p, "has no value: write key=value");
    return helm_unreadable(p->arena, p->error, p->source->path,
                           "the text after a comma is not key=value; for a comma in a value, "
                           "write `\\,`");
}

static Value typed_scalar(Str text)
{
    int64_t number;
    if (str_eq_nocase(text, S("true")) || str_eq_nocase(text, S("false")))
        return value_bool(text.len == 4);
    if (str_eq_nocase(text, S("null")))
        return value_nil();
    if ((text.len == 1 || !str_starts(text, S("0"))) && str_to_i64(text, &number))
        return value_int64(number);
    return value_string(text);
}

static bool read_scalar(Parser *p, const char *stops, Value *out)
{
    Str text = read_until(p, stops), bytes, why;
    if (p->kind != SET_FILE) {
        *out = p->kind == SET_TYPED ? typed_scalar(text) : value_string(text);
        return true;
    }
    if (!file_read_argument(p->arena, text, FILE_SIZE_LIMIT, &bytes, &why))
        return helm_unreadable(p->arena, p->error, text, "%.*s", STR_ARG(why));
    *out = value_string(bytes);
    return true;
}

static bool read_list(Parser *p, Value *out)
{
    ListBuilder items = {0};
    do {
        Value item;
        if (!read_scalar(p, ",}", &item))
            return false;
        list_push(p->arena, &items, item);
    } while (take(p, ','));
    *out = list_finish(&go_list, &items);
    return take(p, '}') || fail(p, "has a list with no closing `}`");
}

/* Up to the first comma outside strings and brackets. */
static Str read_json_text(Parser *p)
{
    size_t start = p->at, depth = 0;
    bool in_string = false;
    for (int c; (c = peek(p)) != END && (c != ',' || in_string || depth); p->at++) {
        if (in_string && c == '\\' && p->at + 1 < p->text.len)
            p->at++;
        else if (c == '"')
            in_string = !in_string;
        else if (!in_string && (c == '[' || c == '{'))
            depth++;
        else if (!in_string && depth && (c == ']' || c == '}'))
            depth--;
    }
    return str_trim(str_slice(p->text, start, p->at));
}

static bool read_value(Parser *p, Value *out)
{
    if (p->kind == SET_JSON) {
        Str text = read_json_text(p), why;
        *out = value_nil();
        return text.len == 0 || codec_from_json(p->arena, text, out, &why) ||
               fail(p, "has a value that is not JSON");
    }
    *out = value_string(S(""));
    if (peek(p) == END)
        return true;
    if (p->kind == SET_LITERAL)
        return read_scalar(p, "", out);
    return take(p, '{') ? read_list(p, out) : read_scalar(p, ",", out);
}

static bool assign(Parser *p, size_t depth, const Value *old, const Lineage *place, Value *value);

static bool assign_key(Parser *p, size_t depth, const Value *old, const Lineage *place,
                       Value *value)
{
    Str key = p->path.items[depth].key;
    bool in_list = depth > 0 && p->path.items[depth - 1].index != LINEAGE_NO_INDEX;
    bool reuse = old && old->kind == VALUE_MAP;
    if (old && !reuse && !in_list)
        return fail(p, "goes through a value that is already set, and is no map");
    Value map = reuse ? *old : value_map(&go_map, value_map_new(p->arena, 1));
    const Lineage *inner = lineage_key(p->arena, place, key, p->key_span, p->value_span);
    if (!assign(p, depth + 1, value_map_get(map.as.map, key), inner, value))
        return false;
    if (key.len)
        value_map_put(p->arena, map.as.map, key, *value);
    else if (depth > 0 && !in_list && map.as.map->len == 0)
        return fail(p, "has an empty key");
    map.lineage = reuse ? map.lineage : place;
    *value = map;
    return true;
}

static bool assign_item(Parser *p, size_t depth, const Value *old, const Lineage *place,
                        Value *value)
{
    size_t index = (size_t)p->path.items[depth].index;
    bool is_gap = old && old->kind == VALUE_NIL && p->path.items[depth - 1].index >= 0;
    if (old && old->kind != VALUE_LIST && !is_gap)
        return fail(p, "indexes a value that is already set, and is no list");
    size_t kept = old && !is_gap ? old->len : 0, count = MAX(kept, index + 1);
    Value *items = NEW_ARRAY(p->arena, Value, count);
    for (size_t i = 0; i < kept; i++)
        items[i] = old->as.items[i];
    const Lineage *inner = lineage_item(p->arena, place, index, p->value_span);
    if (!assign(p, depth + 1, index < kept ? &items[index] : NULL, inner, value))
        return false;
    items[index] = *value;
    *value = value_list(&go_list, items, count);
    value->lineage = place;
    return true;
}

/* On entry `*value` is what is assigned; on return, what takes the place of `old`. */
static bool assign(Parser *p, size_t depth, const Value *old, const Lineage *place, Value *value)
{
    if (depth == p->path.len) {
        *value = values_place(p->arena, *value, place);
        return true;
    }
    return p->path.items[depth].index == LINEAGE_NO_INDEX
               ? assign_key(p, depth, old, place, value)
               : assign_item(p, depth, old, place, value);
}

/* A mistyped key does not give away that its value is a secret, so no text is shown. */
static void hide_value(Parser *p, Value value)
{
    bool is_number = value.kind == VALUE_INT || value.kind == VALUE_FLOAT;
    if (value.kind == VALUE_BOOL || value.kind == VALUE_NIL ||
        (is_number && !key_holds_secret(p->path.items[p->path.len - 1].key)))
        return;
    memset(p->shown + p->value_span.start, '*', p->value_span.end - p->value_span.start);
}

bool set_merge_json(Arena *a, Str argument, Value *values, HelmError *error)
{
    const Source *source = source_new(a, S("--set-json"), S("{...}"));
    Span whole = source_span(source);
    Value object;
    Str why;
    if (!codec_from_json(a, argument, &object, &why))
        return helm_unreadable(a, error, source->path, "the object is not JSON");
    object = values_place(a, object, lineage_key(a, NULL, S("Values"), whole, whole));
    *values = values_merge(a, *values, object);
    return true;
}

bool set_apply(Arena *a, SetKind kind, Str argument, Value values, HelmError *error)
{
    static const char *const flags[] = {"--set", "--set-string", "--set-json", "--set-file",
                                        "--set-literal"};
    Parser p = {.arena = a,
                .kind = kind,
                .text = argument,
                .shown = arena_copy(a, argument.ptr, argument.len),
                .error = error};
    p.source = source_new(a, str_from(flags[kind]), (Str){p.shown, argument.len});
    while (peek(&p) != END) {
        Value value;
        if (!read_path(&p))
            return false;
        size_t start = p.at;
        if (!read_value(&p, &value))
            return false;
        p.value_span = span_of(p.source, start, p.at);
        hide_value(&p, value);
        take(&p, ',');
        if (!assign(&p, 0, &values, values.lineage, &value))
            return false;
    }
    return true;
}
