/* Values to JSON, as Go's encoding/json writes them. */
#include "base/core/encoding.h"
#include "base/core/utf8.h"
#include "template/engine/format.h"
#include "template/marshal/codec.h"
#include "template/marshal/shape.h"

typedef struct {
    Buf out;
    CodecJsonStyle style;
    Str *error;
} Writer;

static void write_escape(Buf *out, uint32_t rune)
{
    static const char special[] = "\"\\\b\f\n\r\t", letters[] = "\"\\bfnrt";
    const char *found = rune < 0x80 ? memchr(special, (int)rune, sizeof special - 1) : NULL;

    if (found) {
        buf_add_char(out, '\\');
        buf_add_char(out, letters[found - special]);
    } else {
        buf_printf(out, "\\u%04x", rune);
    }
}

static bool needs_escape(const Writer *w, uint32_t rune, size_t size)
{
    if (rune == '<' || rune == '>' || rune == '&')
        return w->style != CODEC_JSON_RAW;
    return rune < ' ' || rune == '"' || rune == '\\' || rune == 0x2028 || rune == 0x2029 ||
           (rune == UTF8_REPLACEMENT && size == 1);
}

static void write_string(Writer *w, Str s)
{
    size_t copied = 0;

    buf_add_char(&w->out, '"');
    for (size_t at = 0, size; at < s.len; at += size) {
        uint32_t rune = (unsigned char)s.ptr[at];
        size = rune < 0x80 ? 1 : utf8_decode(str_drop(s, at), &rune);
        if (!needs_escape(w, rune, size))
            continue;
        buf_add(&w->out, str_slice(s, copied, at));
        write_escape(&w->out, rune);
        copied = at + size;
    }
    buf_add(&w->out, str_drop(s, copied));
    buf_add_char(&w->out, '"');
}

static void break_line(Writer *w, int depth)
{
    if (w->style != CODEC_JSON_INDENTED)
        return;
    buf_add_char(&w->out, '\n');
    buf_repeat(&w->out, ' ', 2 * (size_t)depth);
}

static bool write_value(Writer *w, Value value, int depth);

static bool write_collection(Writer *w, Value value, int depth)
{
    bool is_list = value.kind == VALUE_LIST;
    Members members =
        is_list ? (Members){.len = value.len} : shape_members(w->out.arena, value, NAMING_JSON);

    buf_add_char(&w->out, is_list ? '[' : '{');
    for (size_t i = 0; i < members.len; i++) {
        if (i > 0)
            buf_add_char(&w->out, ',');
        break_line(w, depth + 1);
        if (!is_list) {
            write_string(w, members.items[i].key);
            buf_add(&w->out, w->style == CODEC_JSON_INDENTED ? S(": ") : S(":"));
        }
        if (!write_value(w, is_list ? value.as.items[i] : members.items[i].value, depth + 1))
            return false;
    }
    if (members.len > 0)
        break_line(w, depth);
    buf_add_char(&w->out, is_list ? ']' : '}');
    return true;
}

static bool write_value(Writer *w, Value value, int depth)
{
    Arena *a = w->out.arena;

    shape_check_limits(&w->out, depth);
    value = shape_resolve(a, value, NAMING_JSON);
    if (!shape_check_json_number(a, value, w->error))
        return false;
    switch (value.is_nil ? VALUE_NIL : value.kind) {
    case VALUE_NIL:
        buf_add(&w->out, S("null"));
        return true;
    case VALUE_BOOL:
    case VALUE_UINT:
        format_append_value(&w->out, value);
        return true;
    case VALUE_INT:
        format_append_int(&w->out, value.as.i);
        return true;
    case VALUE_FLOAT:
        shape_append_json_float(&w->out, value.as.f);
        return true;
    case VALUE_STRING:
        write_string(w, value_str(value));
        return true;
    case VALUE_BYTES:
        write_string(w, base64_encode(a, value_str(value)));
        return true;
    default:
        return write_collection(w, value, depth);
    }
}

bool codec_to_json(Arena *a, Value value, CodecJsonStyle style, Str *out, Str *error)
{
    Writer w = {.out = {.arena = a}, .style = style, .error = error};

    if (!write_value(&w, value, 0))
        return false;
    *out = buf_str(&w.out);
    return true;
}
