/* TOML documents to values: integers are int64, dates are times, and [[tables]] a typed slice.
 * Helm 3 reads TOML 1.0 and Helm 4 reads 1.1. */
#include "base/core/map.h"
#include "base/core/utf8.h"
#include "template/marshal/codec.h"
#include "template/marshal/toml_scalar.h"

/* How a name came to be, which decides who may add to it. */
typedef enum { IMPLIED_TABLE, HEADED_TABLE, DOTTED_TABLE, TABLE_ARRAY, PLAIN_VALUE } ItemKind;

typedef struct Item {
    ItemKind kind;
    int depth;
    Map members;               /* of a table: Item pointers */
    VEC(struct Item *) tables; /* of a table array */
    Value value;
} Item;

typedef struct {
    Arena *arena;
    Str rest;
    bool newer;
    Str last_key;
    const char *problem;
} Reader;

static const GoType go_table_list = {"[]map[string]interface {}", "slice", VALUE_LIST, &go_map};

static bool fail(Reader *r, const char *problem)
{
    r->problem = problem;
    return false;
}

static bool accept(Reader *r, const char *text)
{
    size_t before = r->rest.len;

    r->rest = str_strip_prefix(r->rest, str_from(text));
    return r->rest.len < before;
}

static bool accept_after_space(Reader *r, const char *text)
{
    while (accept(r, " ") || accept(r, "\t"))
        ;
    return accept(r, text);
}

/* With the comment before it. */
static bool accept_line_end(Reader *r)
{
    if (accept_after_space(r, "#"))
        r->rest = str_drop(r->rest, str_find_char(r->rest, '\n'));
    return accept(r, "\n") || accept(r, "\r\n");
}

static void skip_blank(Reader *r, bool across_lines)
{
    accept_after_space(r, "");
    while (across_lines && accept_line_end(r))
        ;
}

static bool at_quote(const Reader *r)
{
    return str_starts(r->rest, S("\"")) || str_starts(r->rest, S("'"));
}

static bool read_name(Reader *r, Str *name)
{
    size_t len = 0;

    skip_blank(r, false);
    if (at_quote(r))
        return !(r->problem = toml_take_string(r->arena, &r->rest, r->newer, name));
    while (len < r->rest.len && toml_is_bare_char(r->rest.ptr[len]))
        len++;
    *name = str_slice(r->rest, 0, len);
    r->rest = str_drop(r->rest, len);
    return len > 0 || fail(r, "expected a key");
}

static Item *new_item(Reader *r, const Item *parent, ItemKind kind)
{
    Item *item = NEW(r->arena, Item);

    *item = (Item){.kind = kind, .depth = parent->depth + 1};
    value_check_depth(item->depth);
    return item;
}

static bool fail_defined(Reader *r)
{
    return fail(
        r, str_format(r->arena, "Key '%.*s' has already been defined.", STR_ARG(r->last_key)).ptr);
}

/* Reads a dotted key, making tables of that kind on the way. The last name's entry has a NULL
 * value if it is new. */
static MapEntry *read_key(Reader *r, Item **table, ItemKind on_the_way)
{
    for (;;) {
        if (!read_name(r, &r->last_key))
            return NULL;
        MapEntry *entry = map_entry(r->arena, &(*table)->members, r->last_key);
        if (!accept_after_space(r, "."))
            return entry;
        if (!entry->value)
            entry->value = new_item(r, *table, on_the_way);
        Item *next = entry->value;
        if (next->kind == PLAIN_VALUE) {
            fail_defined(r);
            return NULL;
        }
        *table = next->kind == TABLE_ARRAY ? next->tables.items[next->tables.len - 1] : next;
    }
}

static Value item_value(Arena *a, const Item *item)
{
    if (item->kind == PLAIN_VALUE)
        return item->value;
    if (item->kind == TABLE_ARRAY) {
        ListBuilder tables = {0};
        VEC_EACH (table, &item->tables)
            list_push(a, &tables, item_value(a, *table));
        return list_finish(&go_table_list, &tables);
    }
    ValueMap *map = value_map_new(a, item->members.len);
    MAP_EACH (member, &item->members)
        value_map_put(a, map, member->key, item_value(a, member->value));
    return value_map(&go_map, map);
}

static bool read_pair(Reader *r, Item *table);
static bool read_value(Reader *r, Item *item);

static bool read_array(Reader *r, Item *array)
{
    ListBuilder items = {0};

    for (bool more = true; skip_blank(r, true), !accept(r, "]"); more = accept(r, ",")) {
        if (!more)
            return fail(r, "expected a comma (',') or array terminator (']')");
        Item *item = new_item(r, array, PLAIN_VALUE);
        if (!read_value(r, item))
            return false;
        list_push(r->arena, &items, item->value);
        skip_blank(r, true);
    }
    array->value = list_finish(&go_list, &items);
    return true;
}

static bool read_inline_table(Reader *r, Item *item)
{
    Item table = {.kind = HEADED_TABLE, .depth = item->depth};
    bool more = true;

    for (; skip_blank(r, r->newer), !accept(r, "}"); more = accept(r, ",")) {
        if (!more)
            return fail(r, "expected a comma or an inline table terminator '}'");
        if (!read_pair(r, &table))
            return false;
        skip_blank(r, r->newer);
    }
    if (more && table.members.len > 0 && !r->newer)
        return fail(r, "trailing comma not allowed in inline tables");
    item->value = item_value(r->arena, &table);
    return true;
}

static bool read_value(Reader *r, Item *item)
{
    Str text = {0};

    if (accept_after_space(r, "["))
        return read_array(r, item);
    if (accept(r, "{"))
        return read_inline_table(r, item);
    if (!at_quote(r))
        return !(r->problem = toml_take_word(r->arena, &r->rest, r->newer, &item->value));
    r->problem = toml_take_string(r->arena, &r->rest, r->newer, &text);
    item->value = value_string(text);
    return !r->problem;
}

static bool read_pair(Reader *r, Item *table)
{
    MapEntry *entry = read_key(r, &table, DOTTED_TABLE);

    if (!entry)
        return false;
    if (!accept(r, "=")) {
        r->last_key = (Str){0};
        return fail(r, str_format(r->arena, "expected '.' or '=', but got '%.*s' instead",
                                  STR_ARG(str_slice(r->rest, 0, 1)))
                           .ptr);
    }
    if (entry->value)
        return fail_defined(r);
    entry->value = new_item(r, table, PLAIN_VALUE);
    return read_value(r, entry->value);
}

/* What follows the first [. `*table` goes from the root to the table that it names. */
static bool read_header(Reader *r, Item **table)
{
    bool is_array = accept(r, "[");
    MapEntry *entry = read_key(r, table, IMPLIED_TABLE);

    if (!entry)
        return false;
    if (!accept(r, is_array ? "]]" : "]"))
        return fail(r, "expected '.' or ']' to end table name");
    ItemKind expected = is_array ? TABLE_ARRAY : IMPLIED_TABLE;
    if (!entry->value)
        entry->value = new_item(r, *table, expected);
    Item *item = *table = entry->value;
    if (item->kind != expected)
        return fail_defined(r);
    if (is_array) {
        *table = new_item(r, item, HEADED_TABLE);
        VEC_PUSH(r->arena, &item->tables, *table);
    }
    (*table)->kind = HEADED_TABLE;
    return true;
}

static bool check_characters(Reader *r)
{
    size_t invalid = utf8_find_invalid(r->rest);

    for (size_t i = 0; i < r->rest.len; i++) {
        unsigned char c = (unsigned char)r->rest.ptr[i];
        bool is_break = c == '\n' || str_starts(str_drop(r->rest, i), S("\r\n"));
        if (i == invalid || c == 0x7F || (c < ' ' && c != '\t' && !is_break)) {
            r->rest = str_drop(r->rest, i);
            return fail(r, i == invalid ? "invalid UTF-8 byte"
                                        : "TOML files cannot contain control characters");
        }
    }
    return true;
}

static bool read_document(Reader *r, Item *root)
{
    Item *table = root;

    while (skip_blank(r, true), r->rest.len > 0) {
        bool is_header = accept(r, "[");
        if (is_header)
            table = root;
        if (!(is_header ? read_header(r, &table) : read_pair(r, table)))
            return false;
        if (!accept_line_end(r) && r->rest.len > 0)
            return fail(r, "expected a top-level item to end with a newline, comment, or EOF");
    }
    return true;
}

bool codec_from_toml(Arena *a, Str text, int helm_version, Value *out, Str *error)
{
    Reader r = {a, str_strip_prefix(text, S("\xEF\xBB\xBF")), .newer = helm_version >= 4};
    Item root = {.kind = HEADED_TABLE};

    if (check_characters(&r) && read_document(&r, &root)) {
        *out = item_value(a, &root);
        return true;
    }
    size_t line = 1 + str_count_char(str_slice(text, 0, text.len - r.rest.len), '\n');
    Str place = r.last_key.len ? str_format(a, " (last key \"%.*s\")", STR_ARG(r.last_key)) : S("");
    *error = str_format(a, "toml: line %zu%.*s: %s", line, STR_ARG(place), r.problem);
    return false;
}
