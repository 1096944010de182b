/* Splits one line into indentation, dashes, key and value. */
#include "syntax/yaml/line.h"

static bool ends_token(Str text, size_t at)
{
    return at >= text.len || char_is_space(text.ptr[at]);
}

/* The offset of the colon that ends the key with which `text` starts, or STR_NONE. */
static size_t find_key_end(Str text)
{
    char first = text.ptr[0];
    if (first == '"' || first == '\'') {
        size_t close = str_find_char(str_drop(text, 1), first);
        return close != STR_NONE && str_starts(str_drop(text, close + 2), S(":")) ? close + 2
                                                                                  : STR_NONE;
    }
    if (first == '[' || first == '{' || first == '#')
        return STR_NONE;
    for (size_t at = 1; at < text.len; at++) {
        if (text.ptr[at] == ':' && ends_token(text, at + 1))
            return at;
        if (text.ptr[at] == '#' && text.ptr[at - 1] == ' ')
            break;
    }
    return STR_NONE;
}

YamlLine yaml_line_read(Str line)
{
    YamlLine read = {0};
    while (read.indent < line.len && line.ptr[read.indent] == ' ')
        read.indent++;
    Str rest = str_trim_left(line);
    read.blank = rest.len == 0 || rest.ptr[0] == '#';
    Str content = rest;
    while (str_starts(rest, S("-")) && ends_token(rest, 1)) {
        read.item = true;
        rest = str_trim_left(str_drop(rest, 1));
    }
    read.key_indent = line.len - rest.len;
    read.dashes = str_slice(content, 0, content.len - rest.len);

    size_t colon = rest.len ? find_key_end(rest) : STR_NONE;
    if (colon != STR_NONE) {
        size_t quote = rest.ptr[0] == '"' || rest.ptr[0] == '\'';
        read.key = str_trim_right(str_slice(rest, quote, colon - quote));
        rest = str_trim_left(str_drop(rest, colon + 1));
    }
    read.value = str_starts(rest, S("#")) ? str_slice(rest, 0, 0) : str_trim_right(rest);
    return read;
}
