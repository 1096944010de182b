/* The layout of toYaml and toYamlPretty.
 *
 * toYaml marshals to JSON, reads that as YAML and writes it with go-yaml v2, so it has JSON's
 * field names and limits. toYamlPretty is go-yaml v3 alone: it indents lists and never folds. */
#include <math.h>

#include "base/core/encoding.h"
#include "base/core/utf8.h"
#include "template/engine/format.h"
#include "template/marshal/codec.h"
#include "template/marshal/yaml_order.h"
#include "template/marshal/yaml_scalar.h"
#include "template/time/value.h"

enum { FOLD_WIDTH = 80, MAX_KEY_CHARACTERS = 1022, BINARY_LINE = 70, NEXT_LINE = 0x85 };

typedef struct {
    Buf out;
    bool pretty;
    bool at_line_start;
    Str *error;
} Writer;

/* What is on the line before a value. */
typedef enum { AFTER_NOTHING, AFTER_INDICATOR, AFTER_KEY } Place;

static bool is_printable_ascii(Str s)
{
    bool printable = true;

    for (size_t i = 0; i < s.len; i++)
        printable &= (unsigned char)s.ptr[i] < 0x7F;
    return printable;
}

/* YAML reads U+0085 in a quoted string as a line break, and folds it. Returns what follows. */
static Str fold_next_lines(Buf *out, Str rest)
{
    size_t more = 0;

    while (out->len > 0 && out->ptr[out->len - 1] == ' ')
        out->len--;
    while (str_starts(rest, S(" ")) || str_starts(rest, S("\xC2\x85"))) {
        more += rest.ptr[0] != ' ';
        rest = str_drop(rest, rest.ptr[0] == ' ' ? 1 : 2);
    }
    buf_repeat(out, more ? '\n' : ' ', more ? more : 1);
    return rest;
}

/* What is left of a string once toYaml has read its JSON form as YAML. */
static bool pass_through_json(Writer *w, Str *text, bool is_key)
{
    Buf out = {.arena = w->out.arena};

    if (is_key && text->len > MAX_KEY_CHARACTERS && utf8_length(*text) > MAX_KEY_CHARACTERS) {
        *w->error = S("yaml: did not find expected ',' or '}'");
        return false;
    }
    if (is_printable_ascii(*text))
        return true;
    for (Str rest = *text; rest.len > 0;) {
        uint32_t rune;
        rest = str_drop(rest, utf8_decode(rest, &rune));
        if (rune == NEXT_LINE && !is_key) {
            rest = fold_next_lines(&out, rest);
        } else if ((rune >= 0x7F && rune < 0xA0) || rune == 0xFFFE || rune == 0xFFFF) {
            *w->error = S("yaml: control characters are not allowed");
            return false;
        } else {
            utf8_append(&out, rune);
        }
    }
    *text = buf_str(&out);
    return true;
}

static Str binary_text(Arena *a, Str bytes)
{
    Str encoded = base64_encode(a, bytes);
    Buf out = {.arena = a};

    if (encoded.len < BINARY_LINE)
        return encoded;
    for (; encoded.len > 0; encoded = str_drop(encoded, BINARY_LINE)) {
        buf_add(&out, str_slice(encoded, 0, BINARY_LINE));
        buf_add_char(&out, '\n');
    }
    return buf_str(&out);
}

static void write_string(Writer *w, Str text, int indent, bool may_fold)
{
    int width = may_fold && !w->pretty ? FOLD_WIDTH : YAML_NO_FOLDING;

    if (w->pretty && utf8_find_invalid(text) != STR_NONE) {
        buf_add(&w->out, S("!!binary "));
        text = binary_text(w->out.arena, text);
    }
    w->at_line_start = yaml_write_string(&w->out, text, indent, width, w->pretty);
}

static void write_float(Writer *w, double f)
{
    bool is_integer = f == floor(f) && f > -0x1p63 && f < 0x1p64;

    if (!isfinite(f))
        buf_add_cstr(&w->out, isnan(f) ? ".nan" : f > 0 ? ".inf" : "-.inf");
    else if (is_integer && !w->pretty)
        shape_append_json_float(&w->out, f == 0 ? 0 : f);
    else
        format_append_float(&w->out, f, 'g', -1, 64);
}

static bool write_scalar(Writer *w, Value value, int indent)
{
    Str text;

    switch (value.kind) {
    case VALUE_STRING:
        text = value_str(value);
        if (!w->pretty && !pass_through_json(w, &text, false))
            return false;
        write_string(w, text, indent, true);
        return true;
    case VALUE_NIL:
        buf_add(&w->out, S("null"));
        return true;
    case VALUE_FLOAT:
        write_float(w, value.as.f);
        return w->pretty || shape_check_json_number(w->out.arena, value, w->error);
    case VALUE_INT:
        if (w->pretty && value.type == &go_duration)
            format_append_value(&w->out, value);
        else
            format_append_int(&w->out, value.as.i);
        return true;
    default:
        format_append_value(&w->out, value);
        return shape_check_json_number(w->out.arena, value, w->error);
    }
}

static void start_line(Writer *w, int indent)
{
    if (!w->at_line_start)
        buf_add_char(&w->out, '\n');
    buf_repeat(&w->out, ' ', (size_t)indent);
    w->at_line_start = false;
}

static bool write_value(Writer *w, Value value, Place place, int indent, int depth);

static bool write_member(Writer *w, const ValueEntry *member, int indent, int depth)
{
    Str key = member->key;

    if (!w->pretty && !pass_through_json(w, &key, true))
        return false;
    bool simple = yaml_is_simple_key(key);
    if (!simple)
        buf_add(&w->out, S("? "));
    write_string(w, key, indent, !simple);
    if (!simple)
        start_line(w, indent);
    buf_add_char(&w->out, ':');
    return write_value(w, member->value, simple ? AFTER_KEY : AFTER_INDICATOR, indent, depth + 1);
}

static bool write_collection(Writer *w, Value value, Place place, int outer, int depth)
{
    Arena *a = w->out.arena;
    bool is_list = value.kind == VALUE_LIST;
    Members members = {.len = value.len};
    int indent = place == AFTER_NOTHING ? 0 : outer + 2;

    if (!is_list)
        members = shape_members(a, value, w->pretty ? NAMING_LOWER : NAMING_JSON);
    if (value.kind == VALUE_OBJECT && !w->pretty)
        members = yaml_order_members(a, members, 2);
    else if (value.kind == VALUE_MAP)
        members = yaml_order_members(a, members, w->pretty ? 3 : 2);
    if (place == AFTER_INDICATOR || (place == AFTER_KEY && members.len == 0))
        buf_add_char(&w->out, ' ');
    if (members.len == 0)
        buf_add(&w->out, is_list ? S("[]") : S("{}"));
    if (is_list && place == AFTER_KEY && !w->pretty)
        indent = outer;
    for (size_t i = 0; i < members.len; i++) {
        if (i > 0 || place == AFTER_KEY)
            start_line(w, indent);
        if (is_list)
            buf_add_char(&w->out, '-');
        if (is_list ? !write_value(w, value.as.items[i], AFTER_INDICATOR, indent, depth + 1)
                    : !write_member(w, &members.items[i], indent, depth))
            return false;
    }
    return true;
}

static Value bytes_as_numbers(Arena *a, Str bytes)
{
    Value *items = NEW_ARRAY(a, Value, bytes.len);

    for (size_t i = 0; i < bytes.len; i++)
        items[i] = value_int((unsigned char)bytes.ptr[i]);
    return value_list(&go_list, items, bytes.len);
}

static Value resolve(const Writer *w, Value value)
{
    Arena *a = w->out.arena;

    value = shape_resolve(a, value, w->pretty ? NAMING_LOWER : NAMING_JSON);
    if (value.is_nil && !w->pretty)
        return value_nil();
    if (value.kind != VALUE_BYTES)
        return value;
    return w->pretty ? bytes_as_numbers(a, value_str(value))
                     : value_string(base64_encode(a, value_str(value)));
}

/* `indent` is that of the map or list that holds the value. */
static bool write_value(Writer *w, Value value, Place place, int indent, int depth)
{
    bool is_timestamp = w->pretty && value.type == &go_time;

    shape_check_limits(&w->out, depth);
    value = resolve(w, value);
    if (value.kind >= VALUE_LIST)
        return write_collection(w, value, place, indent, depth);
    if (place != AFTER_NOTHING)
        buf_add_char(&w->out, ' ');
    if (!is_timestamp)
        return write_scalar(w, value, indent);
    buf_add(&w->out, value_str(value));
    return true;
}

static bool write_document(Writer *w, Value value, Str *out)
{
    if (!write_value(w, value, AFTER_NOTHING, YAML_ROOT_INDENT, 0))
        return false;
    start_line(w, 0);
    *out = buf_str(&w->out);
    return true;
}

bool codec_to_yaml(Arena *a, Value value, Str *out, Str *error)
{
    return write_document(&(Writer){.out = {.arena = a}, .error = error}, value, out);
}

bool codec_to_yaml_pretty(Arena *a, Value value, Str *out, Str *error)
{
    return write_document(&(Writer){.out = {.arena = a}, .pretty = true, .error = error}, value,
                          out);
}
