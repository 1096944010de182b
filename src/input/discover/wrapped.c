/* By lines, since the text may be a template or broken. */
#include "input/discover/wrapped.h"

/* Whether the text ends the string that `quote` opened. */
static bool closes_string(Str text, char quote)
{
    for (size_t i = 0; i < text.len; i++) {
        bool is_doubled = quote == '\'' && str_starts(str_drop(text, i), S("''"));
        if (is_doubled || (quote == '"' && text.ptr[i] == '\\'))
            i++;
        else if (text.ptr[i] == quote)
            return true;
    }
    return false;
}

/* A template indents its actions as it likes, so a deeper `{{ if` below `name: web` is one. Only a
 * sentence is long enough to have been wrapped. */
static bool is_prose(Str value)
{
    enum { LEAST_SPACES = 3 };
    return char_is_alpha(value.ptr[0]) && str_count_char(value, ' ') >= LEAST_SPACES &&
           !str_contains(value, S(" #"));
}

bool wrapped_takes(Wrapped *wrapped, Str line, const YamlLine *yaml)
{
    if (!str_trim(line).len)
        return true;
    if (wrapped->quote) {
        wrapped->quote = closes_string(line, wrapped->quote) ? '\0' : wrapped->quote;
        return true;
    }
    if (wrapped->prose_column && yaml->indent >= wrapped->prose_column)
        return true;
    wrapped->prose_column = 0;
    if (yaml_text_takes(&wrapped->block, yaml))
        return true;
    Str value = yaml->value;
    if (!value.len)
        return false;
    if (str_has_char(S("\"'"), value.ptr[0]) && !closes_string(str_drop(value, 1), value.ptr[0]))
        wrapped->quote = value.ptr[0];
    else if (yaml->key.len && is_prose(value))
        wrapped->prose_column = yaml->key_indent + 1;
    return false;
}
