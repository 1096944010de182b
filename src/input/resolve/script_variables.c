/* Nothing is run, so a value with a command or a condition in it stays unknown. */
#include "input/resolve/script_variables.h"

#include "base/core/buf.h"

/* Longer than a path in a repository. It also ends the growth of `B = $(A)$(A)`. */
enum { VALUE_LIMIT = 120 };

static Str leading_name(Str text)
{
    size_t length = 0;
    while (length < text.len && (char_is_alnum(text.ptr[length]) || text.ptr[length] == '_'))
        length++;
    return str_slice(text, 0, length);
}

/* `text` follows a `$`. Takes `(NAME)`, `{NAME}` or `NAME` from it, if that has a value. */
static const Str *take_reference(const ScriptVariables *variables, Str *text)
{
    Str rest = *text;
    bool is_enclosed = str_take_prefix(&rest, S("(")) || str_take_prefix(&rest, S("{"));
    Str name = leading_name(rest);
    rest = str_drop(rest, name.len);
    if (is_enclosed && !str_take_prefix(&rest, S(")")) && !str_take_prefix(&rest, S("}")))
        return NULL;
    const Str *value = map_get(&variables->values, name);
    if (value)
        *text = rest;
    return value;
}

static Str filled_in(const ScriptVariables *variables, Str line)
{
    if (!variables->values.len || !str_has_char(line, '$'))
        return line;
    Buf out = {.arena = variables->arena};
    for (size_t at; (at = str_find_char(line, '$')) != STR_NONE;) {
        buf_add(&out, str_slice(line, 0, at));
        line = str_drop(line, at + 1);
        const Str *value = take_reference(variables, &line);
        buf_add(&out, value ? *value : S("$"));
    }
    buf_add(&out, line);
    return buf_str(&out);
}

/* `OUT := a`, `OUT ?= a`, `export OUT="a"` */
static void read_assignment(ScriptVariables *variables, Str line)
{
    Str rest = str_strip_prefix(str_trim(line), S("export ")), name = leading_name(rest), sign;
    if (!name.len || !str_cut(str_drop(rest, name.len), '=', &sign, &rest) ||
        !STR_IN(str_trim(sign), "", ":", "?"))
        return;
    Str value = str_strip_suffix(str_strip_prefix(str_trim(rest), S("\"")), S("\""));
    bool is_known = value.len <= VALUE_LIMIT && !str_has_char(value, ' ');
    map_put(variables->arena, &variables->values, name,
            is_known ? arena_copy(variables->arena, &value, sizeof value) : NULL);
}

Str script_variables_expand(ScriptVariables *variables, Str line)
{
    Str expanded = filled_in(variables, line);
    read_assignment(variables, expanded);
    return expanded;
}
