/* Expands one word. */
#include "image/dockerfile/words.h"

#include "base/core/buf.h"
#include "base/os/path.h"
#include "syntax/glob/glob.h"

/* Marks where an unquoted variable's white space splits the word. */
#define FIELD_BREAK '\x02'

void variables_set(Arena *a, Variables *variables, Str name, Str value)
{
    map_put(a, &variables->values, name, arena_copy(a, &value, sizeof value));
}

void variables_declare(Arena *a, Variables *variables, Str name)
{
    map_put(a, &variables->values, name, NULL);
}

static const Variables *scope_of(const Variables *variables, Str name)
{
    while (variables && !map_has(&variables->values, name))
        variables = variables->outer;
    return variables;
}

bool variables_get(const Variables *variables, Str name, Str *value)
{
    const Variables *scope = scope_of(variables, name);
    const Str *found = scope ? map_get(&scope->values, name) : NULL;
    if (found)
        *value = *found;
    return found != NULL;
}

typedef struct {
    const Expander *expander;
    Str rest;
    Buf out;
    bool splits;
    int depth;
} Scan;

static char take(Scan *s)
{
    char c = s->rest.ptr[0];
    s->rest = str_drop(s->rest, 1);
    return c;
}

static Str take_name(Str *rest)
{
    size_t len = 0;
    while (len < rest->len && (char_is_alnum(rest->ptr[len]) || rest->ptr[len] == '_'))
        len++;
    Str name = str_slice(*rest, 0, len);
    *rest = str_drop(*rest, len);
    return name;
}

/* The text up to the bracket that closes the one just taken. */
static Str take_bracketed(Scan *s, char open, char close)
{
    size_t end = 0;
    for (size_t depth = 1; end < s->rest.len; end++) {
        char c = s->rest.ptr[end];
        if (c == close && --depth == 0)
            break;
        depth += c == open && c != close;
    }
    Str inside = str_slice(s->rest, 0, end);
    s->rest = str_drop(s->rest, end + 1);
    return inside;
}

static Str expand_nested(const Expander *expander, Str text, int depth);

/* `#` and `%` take off the shortest match, `##` and `%%` the longest. */
static Str trim_pattern(Arena *a, Str value, Str pattern, bool from_start, bool longest)
{
    enum { TRIM_SIZE_LIMIT = 256 };
    if (value.len > TRIM_SIZE_LIMIT || pattern.len > TRIM_SIZE_LIMIT || !text_is_known(pattern))
        return UNKNOWN_TEXT;
    pattern = str_replace(a, pattern, S("*"), S("**"));
    for (size_t i = 0; i <= value.len; i++) {
        size_t len = longest ? value.len - i : i, cut = from_start ? len : value.len - len;
        Str head = str_slice(value, 0, cut), tail = str_drop(value, cut);
        if (glob_match_path(pattern, from_start ? head : tail))
            return from_start ? tail : head;
    }
    return value;
}

/* What stands between `${` and `}`. */
static Str braced_value(const Scan *s, Str inside)
{
    const Expander *e = s->expander;
    Str name = take_name(&inside), value = {0};
    bool is_set = variables_get(e->variables, name, &value);
    if (!inside.len)
        return is_set ? value : UNKNOWN_TEXT;
    if (!scope_of(e->variables, name) || !text_is_known(value))
        return UNKNOWN_TEXT;
    bool colon = inside.ptr[0] == ':' && inside.len > 1, present = is_set && (!colon || value.len);
    char operation = inside.ptr[colon];
    bool doubled = inside.len > 1 && inside.ptr[1] == operation && !colon &&
                   (operation == '#' || operation == '%');
    Str operand = expand_nested(e, str_drop(inside, 1 + colon + doubled), s->depth + 1);
    if (operation == '-' || operation == '=')
        return present ? value : operand;
    if (operation == '+')
        return present ? operand : (Str){0};
    if (operation == '?' && present)
        return value;
    if ((operation == '#' || operation == '%') && is_set && !colon)
        return trim_pattern(e->arena, value, operand, operation == '#', doubled);
    return UNKNOWN_TEXT;
}

/* After a `$`. */
static Str take_expansion(Scan *s)
{
    char c = s->rest.len ? s->rest.ptr[0] : ' ';
    if (c == '{') {
        take(s);
        return braced_value(s, take_bracketed(s, '{', '}'));
    }
    if (s->expander->is_shell && c && strchr("(@*#?$!-", c)) {
        if (take(s) == '(')
            take_bracketed(s, '(', ')');
        return UNKNOWN_TEXT;
    }
    Str name = take_name(&s->rest), value;
    if (!name.len)
        return S("$");
    return variables_get(s->expander->variables, name, &value) ? value : UNKNOWN_TEXT;
}

static void add_value(Scan *s, Str value, bool quoted)
{
    size_t start = s->out.len;
    buf_add(&s->out, start + value.len > EXPANSION_SIZE_LIMIT ? UNKNOWN_TEXT : value);
    for (size_t i = start; s->splits && !quoted && i < s->out.len; i++)
        if (char_is_space(s->out.ptr[i]))
            s->out.ptr[i] = FIELD_BREAK;
}

static void take_escaped(Scan *s, bool quoted)
{
    char escape = s->expander->escape, c = s->rest.len ? take(s) : '\n';
    if (c == '\n')
        return;
    if (quoted && c != '"' && c != '$' && c != '`' && c != escape)
        buf_add_char(&s->out, escape);
    buf_add_char(&s->out, c);
}

static bool ends_word(const Expander *e, char c)
{
    return char_is_space(c) || (e->is_shell && c && strchr(";&|()<>", c));
}

static void scan(Scan *s, bool one_word)
{
    const Expander *e = s->expander;
    bool quoted = false;
    while (s->rest.len && (quoted || !one_word || !ends_word(e, s->rest.ptr[0]))) {
        char c = take(s);
        if (c == e->escape) {
            take_escaped(s, quoted);
        } else if (c == '"') {
            quoted = !quoted;
        } else if (c == '\'' && !quoted) {
            buf_add(&s->out, take_bracketed(s, c, c));
        } else if (c == '`' && e->is_shell) {
            take_bracketed(s, c, c);
            buf_add(&s->out, UNKNOWN_TEXT);
        } else if (c == '$') {
            add_value(s, take_expansion(s), quoted);
        } else {
            buf_add_char(&s->out, c);
        }
    }
}

static Str expand_nested(const Expander *expander, Str text, int depth)
{
    if (depth > EXPANSION_DEPTH_LIMIT)
        return UNKNOWN_TEXT;
    Scan s = {.expander = expander, .rest = text, .out.arena = expander->arena, .depth = depth};
    scan(&s, false);
    return buf_str(&s.out);
}

Str words_expand(const Expander *expander, Str text)
{
    return expand_nested(expander, text, 0);
}

static Str take_word(const Expander *expander, Str *rest, bool splits)
{
    Scan s = {.expander = expander, .rest = *rest, .out.arena = expander->arena, .splits = splits};
    scan(&s, true);
    *rest = s.rest;
    return buf_str(&s.out);
}

Str words_take_value(const Expander *expander, Str *rest)
{
    return take_word(expander, rest, false);
}

void words_take(const Expander *expander, Str *rest, StrVec *fields)
{
    Str word = take_word(expander, rest, true);
    for (Str field; str_next(&word, FIELD_BREAK, &field);)
        if (field.len)
            VEC_PUSH(expander->arena, fields, field);
}
