/* Finds secrets in text by its shape, since the text may be a template or may not parse. Every
 * search is bounded, so that a finding costs the same in a file of any size. */
#include "diag/mask.h"

#include "base/buf.h"
#include "yaml/line.h"

enum { SEARCH_BYTES = 256 << 10, NEARBY_BYTES = 2048 };

typedef struct {
    size_t start, end;
} Range;

typedef VEC(Range) Ranges;

bool mask_is_secret_key(Str key)
{
    static const char *const endings[] = {
        "password",        "passwords",  "passwd",     "passphrase",    "secret",
        "token",           "apikey",     "secretkey",  "accesskey",     "privatekey",
        "credentials",     "keydata",    "licensekey", "authkey",       "clientkey",
        "encryptionkey",   "signingkey", "tlskey",     "authorization", "connectionstring",
        "dockerconfigjson"};
    /* These name or switch a secret rather than hold one. */
    static const char *const references[] = {"existing", "pullsecret", "automount", "create"};

    char letters[64];
    Str name = {letters, 0};
    for (size_t i = key.len - MIN(key.len, sizeof letters); i < key.len; i++)
        if (char_is_alpha(key.ptr[i]))
            letters[name.len++] = char_lower(key.ptr[i]);
    for (size_t i = 0; i < COUNT(references); i++)
        if (str_contains(name, str_from(references[i])))
            return false;
    for (size_t i = 0; i < COUNT(endings); i++)
        if (str_ends(name, str_from(endings[i])))
            return true;
    Str tail = str_drop(key, key.len - MIN(key.len, 5));
    return STR_IN(name, "pass", "pwd") || STR_IN(tail, "_PASS", "_pass", "-pass", ".pass");
}

/* Steps from line to line, giving up after SEARCH_BYTES. */
typedef struct {
    Str above, below;
} Lines;

static Lines lines_around(Span line)
{
    Str text = line.source->text;
    return (Lines){str_slice(text, line.start - MIN(line.start, SEARCH_BYTES), line.start),
                   str_slice(text, line.end, (size_t)line.end + SEARCH_BYTES)};
}

static bool previous_line(Str *above, Str *line)
{
    if (above->len == 0)
        return false;
    Str text = str_strip_suffix(*above, S("\n"));
    size_t start = str_find_last_char(text, '\n') + 1;
    *line = str_drop(text, start);
    *above = str_slice(text, 0, start);
    return true;
}

static bool is_structure(const YamlLine *line)
{
    return !line->blank && (line->key.len || line->item);
}

static Str unquoted(Str value)
{
    value = str_strip_suffix(value, S(","));
    bool quoted = value.len >= 2 && (value.ptr[0] == '"' || value.ptr[0] == '\'');
    return quoted ? str_slice(value, 1, value.len - 1) : value;
}

/* The value of another key of the map that `line` is in. */
static Str sibling_value(Lines around, const YamlLine *line, const char *key)
{
    Str text;
    for (bool first = line->item; !first && previous_line(&around.above, &text);) {
        YamlLine other = yaml_line_read(text);
        if (str_starts(text, S("---")) ||
            (is_structure(&other) && other.key_indent < line->key_indent))
            break;
        if (other.key_indent == line->key_indent && str_is(other.key, key))
            return unquoted(other.value);
        first = other.item && other.key_indent == line->key_indent;
    }
    while (str_next_line(&around.below, &text)) {
        YamlLine other = yaml_line_read(text);
        if (str_starts(text, S("---")) || (is_structure(&other) && other.indent < line->key_indent))
            break;
        if (other.key_indent == line->key_indent && str_is(other.key, key))
            return unquoted(other.value);
    }
    return (Str){0};
}

/* The search for the word comes first: reading every line for each finding is slow. */
static bool is_in_secret(Lines around, const YamlLine *line)
{
    return (str_contains(around.above, S("Secret")) || str_contains(around.below, S("Secret"))) &&
           str_is(sibling_value(around, line, "kind"), "Secret");
}

static bool holds_secrets(Lines around, const YamlLine *line)
{
    if (str_is(line->key, "stringData"))
        return true;
    if (str_is(line->key, "data"))
        return is_in_secret(around, line);
    if (str_is(line->key, "value"))
        return mask_is_secret_key(sibling_value(around, line, "name"));
    return line->value.len && mask_is_secret_key(line->key);
}

typedef enum { SECRET_NONE, SECRET_VALUE, SECRET_WHOLE_LINE } Secrecy;

/* What the line's own key and the keys above it say about it. */
static Secrecy secrecy_of(Span line_span, const YamlLine *line)
{
    Lines around = lines_around(line_span);
    Secrecy own = holds_secrets(around, line) ? SECRET_VALUE : SECRET_NONE;
    const char *end = around.below.ptr + around.below.len;
    bool in_text = false, may_be_armoured = line->key.len == 0;
    size_t depth = line->indent;
    Str text;
    while ((depth || may_be_armoured) && previous_line(&around.above, &text)) {
        YamlLine outer = yaml_line_read(text);
        if (may_be_armoured && str_contains(text, S("PRIVATE KEY-----")) &&
            str_contains(text, S("BEGIN")))
            return SECRET_WHOLE_LINE;
        may_be_armoured &= outer.key.len == 0 && !str_contains(text, S("-----"));
        if (!is_structure(&outer) || outer.key_indent >= depth)
            continue;
        depth = outer.indent;
        in_text |= yaml_line_opens_text(&outer);
        around.below = (Str){text.ptr + text.len, (size_t)(end - text.ptr) - text.len};
        if (holds_secrets(around, &outer))
            return in_text ? SECRET_WHOLE_LINE : SECRET_VALUE;
    }
    /* A mis-indented entry has left its `data`, but is still a secret. */
    bool stray = line->indent == 0 && line->value.len &&
                 !STR_IN(line->key, "apiVersion", "kind", "type", "immutable") &&
                 is_in_secret(lines_around(line_span), line);
    return stray ? SECRET_VALUE : own;
}

static bool is_word_character(char c)
{
    return char_is_alnum(c) || c == '_' || c == '-' || c == '.';
}

/* The value that follows a key inside a line: quoted, bracketed, or up to a delimiter. */
static Range inline_value(Str line, size_t at)
{
    while (at < line.len && line.ptr[at] == ' ')
        at++;
    Str rest = str_drop(line, at);
    const char *stops = str_starts(rest, S("\""))  ? "\""
                        : str_starts(rest, S("'")) ? "'"
                        : str_starts(rest, S("{")) ? "}"
                                                   : " ,}]\"'&";
    size_t end = at + (stops[1] == '\0');
    while (end < line.len && !strchr(stops, line.ptr[end]))
        end += line.ptr[end] == '\\' ? 2 : 1;
    return (Range){at + (stops[1] == '\0'), MIN(end, line.len)};
}

/* `--token=x`, `{"password": "x"}`, `{name: TOKEN, value: x}`, and a whole Secret on one line. */
static void find_assignments(Arena *a, Str line, Ranges *found)
{
    bool after_secret_name = false, in_secret = str_contains(line, S("Secret"));
    for (size_t at = 1; at < line.len; at++) {
        if (line.ptr[at] != '=' && line.ptr[at] != ':')
            continue;
        size_t end = at - (line.ptr[at - 1] == '"' || line.ptr[at - 1] == '\''), start = end;
        while (start && is_word_character(line.ptr[start - 1]))
            start--;
        Str key = str_slice(line, start, end);
        Range value = inline_value(line, at + 1);
        if (mask_is_secret_key(key) ? !str_starts(str_trim_left(str_drop(line, at + 1)), S("{"))
                                    : (after_secret_name && str_is(key, "value")) ||
                                          (in_secret && STR_IN(key, "data", "stringData")))
            VEC_PUSH(a, found, value);
        after_secret_name =
            str_is(key, "name") && mask_is_secret_key(str_slice(line, value.start, value.end));
    }
}

static void find_url_passwords(Arena *a, Str line, Ranges *found)
{
    for (size_t at = 0, next; (next = str_find(str_drop(line, at), S("://"))) != STR_NONE;) {
        at += next + 3;
        Str authority = str_drop(line, at);
        authority = str_slice(authority, 0,
                              MIN(str_find_char(authority, '/'), str_find_char(authority, ' ')));
        size_t colon = str_find_char(authority, ':'), host = str_find_last_char(authority, '@');
        if (host != STR_NONE && colon < host)
            VEC_PUSH(a, found, (Range){at + colon + 1, at + host});
    }
}

static Ranges find_secrets(Arena *a, Span line_span)
{
    Ranges found = {0};
    Str text = span_text(line_span);
    YamlLine line = yaml_line_read(text);
    Secrecy secrecy = text.len ? secrecy_of(line_span, &line) : SECRET_NONE;
    if (secrecy == SECRET_WHOLE_LINE)
        VEC_PUSH(a, &found, (Range){line.indent, text.len});
    else if (secrecy == SECRET_VALUE && line.value.len && !yaml_line_opens_text(&line))
        VEC_PUSH(a, &found, (Range){(size_t)(line.value.ptr - text.ptr), text.len});
    find_assignments(a, text, &found);
    find_url_passwords(a, text, &found);
    return found;
}

/* One flag for each byte of the line. A template's actions are code, and stay readable. */
static bool *secret_bytes(Arena *a, Span line)
{
    Str text = span_text(line);
    bool *secret = NEW_ARRAY(a, bool, text.len + 1);
    Ranges found = find_secrets(a, line);
    VEC_EACH (range, &found) {
        Str value = str_slice(text, range->start, range->end);
        if (range->start < range->end &&
            !STR_IN(unquoted(value), "", "true", "false", "null", "~", "{}", "[]", "{", "|", "|-"))
            memset(secret + range->start, true, range->end - range->start);
    }
    for (size_t at = 0, open;
         !line.source->trace && (open = str_find(str_drop(text, at), S("{{"))) != STR_NONE;) {
        size_t close = str_find(str_drop(text, at += open), S("}}"));
        size_t length = close == STR_NONE ? text.len - at : close + 2;
        memset(secret + at, false, length);
        at += length;
    }
    return secret;
}

Span mask_window(Span at)
{
    Str text = at.source->text;
    size_t middle = MIN(at.start, text.len), from = middle - MIN(middle, NEARBY_BYTES);
    size_t start = from + (str_find_last_char(str_slice(text, from, middle), '\n') + 1);
    Str rest = str_slice(text, start, middle + NEARBY_BYTES), line = {0};
    str_next_line(&rest, &line);
    return span_of(at.source, start, start + line.len);
}

bool mask_is_secret(Arena *a, Span at)
{
    if (!at.source)
        return false;
    Span line = mask_window(at);
    const bool *secret = secret_bytes(a, line);
    for (size_t i = at.start; i < MIN(at.end, line.end); i++)
        if (secret[i - line.start])
            return true;
    /* A block scalar starts on the line of its key, and its text on the next. */
    size_t newline = str_find_char(span_text(at), '\n');
    if (newline == STR_NONE || !STR_IN(str_slice(span_text(at), 0, 1), "|", ">"))
        return false;
    Span next = mask_window(span_of(at.source, at.start + newline + 1, at.end));
    return memchr(secret_bytes(a, next), true, next.end - next.start) != NULL;
}

Str mask_line(Arena *a, Span line, Span also)
{
    Str text = span_text(line);
    Buf out = {.arena = a};
    const bool *secret = text.len ? secret_bytes(a, line) : NULL;
    for (size_t i = 0; i < text.len; i++) {
        if (!secret[i] && (line.start + i < also.start || line.start + i >= also.end))
            buf_add_char(&out, text.ptr[i]);
        else if ((text.ptr[i] & 0xC0) != 0x80)
            buf_add_char(&out, '*');
    }
    return buf_str(&out);
}
