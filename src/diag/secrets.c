/* Two passes over the lines. The first learns which maps are a Secret or a secret variable, since
 * `kind` and `name` may stand below the value; the second marks the values. */
#include "diag/secrets.h"

#include "diag/mask.h"
#include "syntax/yaml/line.h"

enum { LONGEST_NAME = 256 };
enum { MAP_IS_SECRET = 1, MAP_NAMES_SECRET = 2 };

typedef enum { SECRET_NONE, SECRET_VALUE, SECRET_WHOLE_LINE } Secrecy;

/* A key or list item above the current line, and less indented. */
typedef struct {
    size_t key_indent, map;
    Secrecy below;
} Parent;

typedef struct {
    Arena *arena;
    Str text;
    uint8_t *bits;
    VEC(Parent) parents;
    VEC(uint8_t) maps; /* MAP_ flags, in the order in which the maps start */
    size_t maps_started;
    bool in_private_key;
    bool in_flow_secret;    /* the document says `kind: Secret` amid other keys, as JSON does */
    bool below_secret_flag; /* the line above ends with `--password` */
    bool below_secret_name; /* a `value` on this line is secret, however it is indented */
} Scan;

static Str unquoted(Str value)
{
    value = str_strip_suffix(value, S(","));
    bool quoted = value.len >= 2 && (value.ptr[0] == '"' || value.ptr[0] == '\'');
    return quoted ? str_slice(value, 1, value.len - 1) : value;
}

void secrets_set(uint8_t *bits, size_t offset, size_t count, bool secret)
{
    for (size_t at = offset; at < offset + count; at++)
        bits[at / 8] = (uint8_t)((bits[at / 8] & ~(1 << at % 8)) | secret << at % 8);
}

static void mark(Scan *s, Str value)
{
    if (STR_IN(unquoted(value), "", "true", "false", "null", "~", "{}", "[]", "{", "|", "|-"))
        return;
    secrets_set(s->bits, (size_t)(value.ptr - s->text.ptr), value.len, true);
}

/* A tab is a fault, but was meant as indentation. */
static YamlLine read_line(Str text)
{
    YamlLine line = yaml_line_read(text);
    line.indent = text.len - str_trim_left(text).len;
    return line;
}

/* Makes a line with a key or a dash the innermost parent. NULL for any other line. */
static Parent *enter(Scan *s, Str text, const YamlLine *line)
{
    bool structure = !line->blank && (line->key.len || line->item);
    if (str_starts(text, S("---")))
        s->parents.len = 0;
    if (!structure && !STR_IN(line->value, "}", "},"))
        return NULL;
    Parent self = {line->key_indent, s->maps_started};
    while (s->parents.len && s->parents.items[s->parents.len - 1].key_indent >= line->indent) {
        const Parent *left = &s->parents.items[s->parents.len - 1];
        if (!structure && left->key_indent == line->indent)
            break;
        if (left->key_indent == line->key_indent && !line->item)
            self.map = left->map;
        s->parents.len--;
    }
    if (!structure)
        return NULL;
    if (self.map == s->maps_started && s->maps_started++ == s->maps.len)
        VEC_PUSH(s->arena, &s->maps, 0);
    VEC_PUSH(s->arena, &s->parents, self);
    return &s->parents.items[s->parents.len - 1];
}

static void learn_line(Scan *s, Str text)
{
    YamlLine line = read_line(text);
    const Parent *self = enter(s, text, &line);
    if (str_contains(text, S("\"Secret\"")) && str_contains(text, S("\"kind\"")))
        s->in_flow_secret |= !str_is(unquoted(line.value), "Secret");
    if (!self || !STR_IN(line.key, "kind", "name"))
        return;
    Str value = unquoted(str_trim_right(str_slice(line.value, 0, str_find(line.value, S(" #")))));
    if (str_is(line.key, "kind") && str_is(value, "Secret"))
        s->maps.items[self->map] |= MAP_IS_SECRET;
    if (str_is(line.key, "name") && mask_is_secret_key(value))
        s->maps.items[self->map] |= MAP_NAMES_SECRET;
}

static bool holds_secrets(const Scan *s, const YamlLine *line, unsigned map)
{
    if (str_is(line->key, "stringData"))
        return true;
    if (str_is(line->key, "value"))
        return map & MAP_NAMES_SECRET || s->below_secret_name;
    /* A misspelt `data`, or a mis-indented entry that has left it, is still a secret. */
    bool stray =
        line->indent == 0 && !STR_IN(line->key, "apiVersion", "kind", "type", "immutable",
                                     "metadata", "name", "namespace", "labels", "annotations");
    if (str_is(line->key, "data") ? map & MAP_IS_SECRET || s->in_flow_secret
                                  : map & MAP_IS_SECRET && stray)
        return true;
    return line->value.len && mask_is_secret_key(line->key);
}

/* What the line's own key and the keys above it say about it. */
static Secrecy secrecy_of(Scan *s, Str text, const YamlLine *line)
{
    Parent *self = enter(s, text, line);
    Secrecy secrecy = SECRET_NONE;
    for (size_t i = 0; i < s->parents.len && s->parents.items[i].key_indent < line->indent; i++)
        secrecy = s->parents.items[i].below;
    if (!self)
        return secrecy;
    if (!secrecy && holds_secrets(s, line, s->maps.items[self->map]))
        secrecy = SECRET_VALUE;
    s->below_secret_name = str_is(line->key, "name") && mask_is_secret_key(unquoted(line->value));
    self->below = secrecy && yaml_line_opens_text(line) ? SECRET_WHOLE_LINE : secrecy;
    return secrecy;
}

static bool is_word_character(char c)
{
    return char_is_alnum(c) || c == '_' || c == '-' || c == '.';
}

/* The value with which `rest` starts: quoted, bracketed, or up to a delimiter. */
static Str inline_value(Str rest)
{
    rest = str_trim_left(rest);
    const char *stops = str_starts(rest, S("\""))  ? "\""
                        : str_starts(rest, S("'")) ? "'"
                        : str_starts(rest, S("{")) ? "}"
                                                   : " ,}]\"'&";
    size_t start = stops[1] == '\0', end = start;
    while (end < rest.len && !strchr(stops, rest.ptr[end]))
        end += rest.ptr[end] == '\\' ? 2 : 1;
    return str_slice(rest, start, end);
}

/* `--token=x`, `{"password": "x"}`, `{name: TOKEN, value: x}`, and a whole Secret on one line. */
static void mark_assignments(Scan *s, Str line, bool in_secret)
{
    bool after_secret_name = false;
    Str earlier_value = {0};
    for (size_t at = 1; at < line.len; at++) {
        if (line.ptr[at] != '=' && line.ptr[at] != ':')
            continue;
        size_t end = at - (line.ptr[at - 1] == '"' || line.ptr[at - 1] == '\''), start = end;
        while (start && is_word_character(line.ptr[start - 1]))
            start--;
        Str key = str_slice(line, start, end), rest = str_drop(line, at + 1);
        if (mask_is_secret_key(key) ? !str_starts(str_trim_left(rest), S("{"))
                                    : (after_secret_name && str_is(key, "value")) ||
                                          (in_secret && STR_IN(key, "data", "stringData"))) {
            Str value = inline_value(rest);
            mark(s, value);
            at += value.len;
        }
        after_secret_name = str_is(key, "name") &&
                            mask_is_secret_key(inline_value(str_slice(rest, 0, LONGEST_NAME)));
        if (after_secret_name && earlier_value.len &&
            str_find_char(str_slice(earlier_value, 0, (size_t)(key.ptr - earlier_value.ptr)),
                          '}') == STR_NONE)
            mark(s, inline_value(earlier_value));
        earlier_value = str_is(key, "value") ? str_slice(rest, 0, LONGEST_NAME) : (Str){0};
    }
}

/* `--password x`, with spaces, quotes, a comma or the start of the next list item between them. */
static void mark_flag_values(Scan *s, Str line, const YamlLine *yaml)
{
    if (s->below_secret_flag && !yaml->key.len && !str_starts(unquoted(yaml->value), S("-")))
        mark(s, inline_value(yaml->value));
    s->below_secret_flag &= yaml->blank;
    for (size_t at = 0; at < line.len; at++) {
        if (line.ptr[at] != '-' || (at && !strchr(" \t\"'[,", line.ptr[at - 1])))
            continue;
        size_t start = at;
        while (at < line.len && is_word_character(line.ptr[at]))
            at++;
        if (at - start < 2 || !mask_is_secret_key(str_slice(line, start, at)))
            continue;
        Str rest = str_drop(line, at + (at < line.len && strchr("\"'", line.ptr[at])));
        if (rest.len && !strchr(" \t,", rest.ptr[0]))
            continue;
        rest = str_trim(str_strip_prefix(rest, S(",")));
        s->below_secret_flag = STR_IN(rest, "", "\\");
        if (!s->below_secret_flag && !str_starts(inline_value(rest), S("-")))
            mark(s, inline_value(rest));
    }
}

static void mark_url_passwords(Scan *s, Str rest)
{
    for (size_t at; (at = str_find(rest, S("://"))) != STR_NONE;) {
        rest = str_drop(rest, at + 3);
        Str authority = str_slice(rest, 0, str_find_char(rest, '/'));
        authority = str_slice(authority, 0, str_find_char(authority, ' '));
        size_t colon = str_find_char(authority, ':'), host = str_find_last_char(authority, '@');
        if (host != STR_NONE && colon < host)
            mark(s, str_slice(authority, colon + 1, host));
    }
}

/* The key may stand on the same line, as it does in JSON. */
static void mark_private_key(Scan *s, Str text, const YamlLine *line)
{
    if (s->in_private_key && line->key.len == 0)
        mark(s, str_drop(text, line->indent));
    size_t header = str_find(text, S("PRIVATE KEY-----"));
    if (header != STR_NONE && str_contains(str_slice(text, 0, header), S("BEGIN"))) {
        mark(s, str_drop(text, header + strlen("PRIVATE KEY-----")));
        s->in_private_key = true;
    } else if (line->key.len || str_contains(text, S("-----"))) {
        s->in_private_key = false;
    }
}

static void mark_line(Scan *s, Str text)
{
    YamlLine line = read_line(text);
    Secrecy secrecy = secrecy_of(s, text, &line);
    if (secrecy == SECRET_WHOLE_LINE)
        mark(s, str_drop(text, line.indent));
    else if (secrecy == SECRET_VALUE && line.value.len && !yaml_line_opens_text(&line))
        mark(s, str_drop(text, (size_t)(line.value.ptr - text.ptr)));
    mark_private_key(s, text, &line);
    mark_assignments(s, text, s->in_flow_secret || str_contains(text, S("Secret")));
    mark_flag_values(s, text, &line);
    mark_url_passwords(s, text);
}

size_t secrets_document_end(Str text)
{
    for (size_t at = 0, next; (next = str_find(str_drop(text, at), S("\n---"))) != STR_NONE;) {
        at += next + 4;
        if (at == text.len || char_is_space(text.ptr[at]))
            return at - 3;
    }
    return text.len;
}

static void mark_document(Scan *s, Str document)
{
    *s = (Scan){s->arena, s->text, s->bits, s->parents, s->maps};
    s->parents.len = s->maps.len = 0;
    for (Str rest = document, line; str_next_line(&rest, &line);)
        if (line.len)
            learn_line(s, line);
    s->parents.len = s->maps_started = 0;
    for (Str rest = document, line; str_next_line(&rest, &line);)
        if (line.len)
            mark_line(s, line);
}

uint8_t *secrets_find(Arena *a, Str text)
{
    Scan s = {a, text, NEW_ARRAY(a, uint8_t, text.len / 8 + 1)};
    for (size_t end; text.len; text = str_drop(text, end))
        mark_document(&s, str_slice(text, 0, end = secrets_document_end(text)));
    return s.bits;
}
