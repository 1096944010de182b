/* Cuts a stream into documents without parsing it. */
#include "syntax/yaml/load.h"

/* kubectl also takes JSON objects that simply follow one another. Gives the length of the first,
 * or STR_NONE if the text is not of that form. */
static size_t leading_json_object(Str text)
{
    Str opening = str_trim_left(text);
    if (!str_starts(opening, S("{")) || !str_starts(str_trim_left(str_drop(opening, 1)), S("\"")))
        return STR_NONE;
    size_t depth = 0;
    bool quoted = false;
    for (size_t at = 0; at < text.len; at++) {
        char c = text.ptr[at];
        if (c == '"')
            quoted = !quoted;
        else if (quoted)
            at += c == '\\';
        else if (c == '\n' && str_starts(str_drop(text, at), S("\n---")))
            break;
        else if (c == '{')
            depth++;
        else if (c == '}' && --depth == 0)
            return str_starts(str_trim_left(str_drop(text, at + 1)), S("{")) ? at + 1 : STR_NONE;
    }
    return STR_NONE;
}

static size_t next_separator(Str text)
{
    for (size_t at = 0, found; (found = str_find(str_drop(text, at), S("\n---"))) != STR_NONE;) {
        at += found + 4;
        if (at == text.len || char_is_space(text.ptr[at]))
            return at - 3;
    }
    return text.len;
}

bool yaml_next_document(Span *rest, Span *document)
{
    Str text = span_text(*rest);
    if (text.len == 0)
        return false;
    size_t length = leading_json_object(text);
    if (length == STR_NONE)
        length = next_separator(text);
    *document = span_of(rest->source, rest->start, rest->start + length);
    rest->start = document->end;
    return true;
}
