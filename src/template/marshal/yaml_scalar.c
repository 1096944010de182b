/* Most strings in values are words, short phrases or tidy lines, and are copied. The others go to
 * libyaml's emitter, of which go-yaml's is a port. */
#include "template/marshal/yaml_scalar.h"

#include <yaml.h>

#include "base/core/guard.h"
#include "base/core/utf8.h"
#include "syntax/time/datetime.h"
#include "syntax/yaml/scalar.h"

enum { MAX_SIMPLE_KEY_BYTES = 128 };

static bool is_timestamp(Str s)
{
    static const char *const layouts[] = {"2006-1-2T15:4:5.999999999Z07:00",
                                          "2006-1-2t15:4:5.999999999Z07:00",
                                          "2006-1-2 15:4:5.999999999", "2006-1-2"};
    Time time;

    if (s.len < 8 || s.ptr[4] != '-' || !char_is_digit(s.ptr[0]))
        return false;
    for (size_t i = 0; i < COUNT(layouts); i++)
        if (datetime_parse(str_from(layouts[i]), s, &zone_utc, &time, NULL))
            return true;
    return false;
}

static size_t skip_digits(Str s, size_t at, bool underscores)
{
    while (at < s.len && (char_is_digit(s.ptr[at]) || (underscores && s.ptr[at] == '_')))
        at++;
    return at;
}

/* 1:30 or -190:20:30.15, which YAML 1.1 reads as a number. */
static bool is_base60(Str s)
{
    size_t at = s.ptr[0] == '+' || s.ptr[0] == '-';

    if (at == s.len || !char_is_digit(s.ptr[at]))
        return false;
    size_t first_colon = at = skip_digits(s, at, true);
    while (at < s.len && s.ptr[at] == ':') {
        size_t digits = skip_digits(s, at + 1, false) - at - 1;
        if (digits != 1 && (digits != 2 || s.ptr[at + 1] > '5'))
            return false;
        at += 1 + digits;
    }
    if (at == first_colon)
        return false;
    return at == s.len || (s.ptr[at] == '.' && skip_digits(s, at + 1, true) == s.len);
}

static bool reads_as_other_type(Str s)
{
    return s.len == 0 || scalar_resolve(s).kind != NODE_STRING || is_base60(s) || is_timestamp(s);
}

static int current_column(const Buf *out)
{
    size_t start = out->len;

    while (start > 0 && out->ptr[start - 1] != '\n')
        start--;
    return (int)utf8_length(str_drop(buf_str(out), start));
}

static bool is_visible_ascii(char c)
{
    return c > ' ' && c < 0x7F;
}

/* ASCII with nothing special in it, and either no space to fold at or room on the line. */
static bool stays_plain(const Buf *out, Str s, int width)
{
    char first = s.ptr[0], last = s.ptr[s.len - 1];
    bool is_option = first == '-' && s.len > 1 && s.ptr[1] != ' ' && !str_starts(s, S("---"));
    bool has_space = false;

    if (!(char_is_alnum(first) || first == '/' || first == '_' || first == '$' || is_option) ||
        last == ':' || last == ' ')
        return false;
    for (size_t i = 1; i < s.len; i++) {
        if (is_visible_ascii(s.ptr[i]))
            continue;
        if (s.ptr[i] != ' ' || s.ptr[i - 1] == ':' || s.ptr[i + 1] == '#')
            return false;
        has_space = true;
    }
    return !has_space || width < 0 || (size_t)current_column(out) + s.len <= (size_t)width;
}

/* ASCII lines, none of which ends in a space, with no blank at the start or blank line at the end.
 */
static bool is_simple_block(Str s)
{
    if (!is_visible_ascii(s.ptr[0]) || str_ends(s, S(" ")) || str_ends(s, S("\n\n")))
        return false;
    for (size_t i = 1; i < s.len; i++)
        if (!is_visible_ascii(s.ptr[i]) && s.ptr[i] != ' ' &&
            (s.ptr[i] != '\n' || s.ptr[i - 1] == ' '))
            return false;
    return true;
}

static void write_simple_block(Buf *out, Str rest, int indent)
{
    Str line;

    buf_add(out, str_ends(rest, S("\n")) ? S("|") : S("|-"));
    while (str_next(&rest, '\n', &line)) {
        buf_add_char(out, '\n');
        buf_repeat(out, ' ', line.len ? (size_t)MAX(indent, 0) + 2 : 0);
        buf_add(out, line);
    }
}

bool yaml_is_simple_key(Str text)
{
    if (text.len > MAX_SIMPLE_KEY_BYTES)
        return false;
    for (size_t at = 0, size; at < text.len; at += size) {
        uint32_t rune = (unsigned char)text.ptr[at];
        size = rune < 0x80 ? 1 : utf8_decode(str_drop(text, at), &rune);
        if (rune == '\n' || rune == '\r' || rune == 0x85 || rune == 0x2028 || rune == 0x2029)
            return false;
    }
    return true;
}

/* go-yaml looks for a byte order mark at the start of the string when it means the current
 * character, so it escapes all of such a string. */
static void write_all_escaped(Buf *out, Str text)
{
    static const uint32_t special[] = {0,    7,   8,    9,    10,   11,     12,    13,
                                       0x1B, '"', '\\', 0x85, 0xA0, 0x2028, 0x2029};
    static const char letters[] = "0abtnvfre\"\\N_LP";

    buf_add_char(out, '"');
    while (text.len > 0) {
        uint32_t rune;
        size_t i = 0;
        text = str_drop(text, utf8_decode(text, &rune));
        while (i < COUNT(special) && special[i] != rune)
            i++;
        if (i < COUNT(special))
            buf_printf(out, "\\%c", letters[i]);
        else
            buf_printf(out,
                       rune <= 0xFF     ? "\\x%02X"
                       : rune <= 0xFFFF ? "\\u%04X"
                                        : "\\U%08X",
                       rune);
    }
    buf_add_char(out, '"');
}

/* No unwinding may pass through libyaml, so the room is made beforehand. */
static void reserve_for(Buf *out, Str text, int indent)
{
    size_t breaks = 2, bytes = 16;

    for (size_t i = 0; i < text.len; i++) {
        unsigned char c = (unsigned char)text.ptr[i];
        breaks += c == '\n' || c == ' ' || c == 0xE2;
        bytes += c >= ' ' && c < 0x7F ? 2 : 4;
    }
    buf_reserve(out, bytes + breaks * (size_t)(indent + 5));
}

/* Emits a document that is one scalar, with the emitter placed where the output stands. */
static bool emit(Buf *out, Str text, yaml_scalar_style_t style, int indent, int width)
{
    yaml_emitter_t emitter;
    yaml_event_t event;
    size_t written = 0;

    reserve_for(out, text, indent);
    if (!yaml_emitter_initialize(&emitter))
        guard_out_of_memory();
    yaml_emitter_set_output_string(&emitter, (unsigned char *)out->ptr + out->len,
                                   out->cap - out->len, &written);
    yaml_emitter_set_unicode(&emitter, 1);
    yaml_emitter_set_width(&emitter, width);
    bool ok = yaml_stream_start_event_initialize(&event, YAML_UTF8_ENCODING) &&
              yaml_emitter_emit(&emitter, &event);
    emitter.indent = indent;
    emitter.column = current_column(out);
    ok = ok && yaml_document_start_event_initialize(&event, NULL, NULL, NULL, 1) &&
         yaml_emitter_emit(&emitter, &event) &&
         yaml_scalar_event_initialize(&event, NULL, NULL, (const yaml_char_t *)text.ptr,
                                      (int)text.len, 1, 1, style) &&
         yaml_emitter_emit(&emitter, &event) && yaml_emitter_flush(&emitter);
    bool at_line_start = emitter.column == 0;
    yaml_emitter_delete(&emitter);
    if (!ok)
        guard_out_of_memory();
    out->len += written;
    return at_line_start;
}

/* libyaml quotes any text with a tab, so it is given one without, and the tabs are put back. */
static bool emit_block_with_tabs(Buf *out, Str text, int indent)
{
    const Str stand_in = S("\xEF\xB7\x90"); /* U+FDD0, which is not a character */
    Arena *a = out->arena;
    Buf block = {.arena = a};
    bool at_line_start = emit(&block, str_replace(a, text, S("\t"), stand_in),
                              YAML_LITERAL_SCALAR_STYLE, indent, YAML_NO_FOLDING);

    if (block.ptr[0] != '|' || str_contains(text, stand_in))
        return emit(out, text, YAML_LITERAL_SCALAR_STYLE, indent, YAML_NO_FOLDING);
    buf_add(out, str_replace(a, buf_str(&block), stand_in, S("\t")));
    return at_line_start;
}

bool yaml_write_string(Buf *out, Str text, int indent, int width, bool block_tabs)
{
    if (reads_as_other_type(text)) {
        if (str_find_char(text, ' ') != STR_NONE)
            return emit(out, text, YAML_DOUBLE_QUOTED_SCALAR_STYLE, indent, width);
        buf_add_char(out, '"');
        buf_add(out, text);
        buf_add_char(out, '"');
    } else if (stays_plain(out, text, width)) {
        buf_add(out, text);
    } else if (str_starts(text, S("\xEF\xBB\xBF"))) {
        write_all_escaped(out, text);
    } else if (str_find_char(text, '\n') == STR_NONE) {
        return emit(out, text, YAML_PLAIN_SCALAR_STYLE, indent, width);
    } else if (is_simple_block(text)) {
        write_simple_block(out, text, indent);
    } else if (block_tabs && str_find_char(text, '\t') != STR_NONE) {
        return emit_block_with_tabs(out, text, indent);
    } else {
        return emit(out, text, YAML_LITERAL_SCALAR_STYLE, indent, width);
    }
    return false;
}
