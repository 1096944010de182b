/* Only lines that start in the first column count: deeper ones may be a script in a ConfigMap. */
#include "syntax/yaml/stray.h"

#include "syntax/yaml/line.h"

bool stray_is_conflict_marker(Str line)
{
    return STR_IN(str_slice(line, 0, 8), "<<<<<<< ", "||||||| ", ">>>>>>> ") ||
           STR_IN(line, "<<<<<<<", "=======", ">>>>>>>");
}

static bool ends_as_prompt(Str word)
{
    return word.len && str_has_char(S("$#%>"), word.ptr[word.len - 1]);
}

static bool is_usual_command(Str word)
{
    return STR_IN(word, "kubectl", "oc", "helm", "kustomize", "cat", "sudo");
}

/* `$ `, `me@host:~$ `, `[root@host ~]# `, `(venv) me@mac dir % `, `PS C:\Users\me> `. */
static bool starts_with_prompt(Str line)
{
    Str first, word;
    if (!str_next_word(&line, &first))
        return false;
    if (str_starts(first, S("(")) && str_ends(first, S(")")))
        str_next_word(&line, &first);
    if (STR_IN(first, "$", "❯", "➜", "λ"))
        return true;
    /* `% if x:` is a line of a Mako template, and `>` opens a block of text. */
    if (STR_IN(first, "%", ">"))
        return str_next_word(&line, &word) && is_usual_command(word);
    bool names_host = str_has_char(first, '@') || str_is(first, "PS");
    if (ends_as_prompt(first))
        return names_host || str_ends(first, S("$")) || str_starts(first, S("bash-")) ||
               str_contains(first, S(":\\"));
    while (names_host && str_next_word(&line, &word))
        if (ends_as_prompt(word))
            return true;
    return false;
}

/* Also one that was copied without its prompt, as from a guide: `cat <<EOF | kubectl apply -f -`.
 */
static bool is_command(Str line)
{
    YamlLine yaml = yaml_line_read(line);
    bool has_plain_key = yaml.key.len && str_is_alnum_or(yaml.key, "-_./");
    if (yaml.blank || yaml.indent || yaml.item || has_plain_key)
        return false;
    Str program = str_slice(line, 0, str_find_char(line, ' '));
    return starts_with_prompt(line) || is_usual_command(program) || str_is(line, "EOF");
}

StrayLine yaml_find_stray_line(Span document, uint32_t failed_at)
{
    StrayLine found = {STRAY_NONE};
    for (Str rest = span_text(document), line; str_next_line(&rest, &line);) {
        size_t start = (size_t)(line.ptr - document.source->text.ptr);
        Span at = span_of(document.source, start, start + line.len);
        if (stray_is_conflict_marker(line))
            return (StrayLine){STRAY_CONFLICT_MARKER, at};
        if (found.kind != STRAY_NONE || start > failed_at)
            continue;
        if (str_starts(line, S("//")))
            found = (StrayLine){STRAY_SLASHES, at};
        else if (is_command(line))
            found = (StrayLine){STRAY_COMMAND, at};
    }
    return found;
}

static bool is_line_end(char c)
{
    return c == '\r' || c == '\n';
}

static bool is_blank_or_comment(Str line)
{
    Str content = str_trim(line);
    return !content.len || content.ptr[0] == '#';
}

/* The `---` that is all that parts the text at `end` from an earlier document, or STR_NONE. */
static size_t unseen_separator_before(const Source *source, size_t end)
{
    Str text = source->text;
    size_t found = STR_NONE;
    for (size_t start = end;; end = --start) {
        while (start > 0 && !is_line_end(text.ptr[start - 1]))
            start--;
        Str line = str_slice(text, start, end);
        if (!yaml_starts_document(line) && !is_blank_or_comment(line))
            return found;
        if (start == 0)
            return STR_NONE;
        bool follows_line_feed = text.ptr[start - 1] == '\n' && !source->is_saved_with_cr;
        if (yaml_starts_document(line) && follows_line_feed)
            return STR_NONE;
        if (yaml_starts_document(line) && found == STR_NONE)
            found = start;
    }
}

/* Where the next line with content starts, or STR_NONE. */
static size_t next_content(Str text, size_t start)
{
    for (size_t end = start; start < text.len; start = ++end) {
        while (end < text.len && !is_line_end(text.ptr[end]))
            end++;
        Str line = str_slice(text, start, end);
        if (!yaml_starts_document(line) && !is_blank_or_comment(line))
            return start;
    }
    return STR_NONE;
}

Span yaml_find_unseen_separator(Span document)
{
    const Source *source = document.source;
    /* Objects of JSON may all be on one line, which would be read again for each. */
    if (str_ends(str_trim_right(str_slice(source->text, 0, document.start)), S("}")) &&
        str_starts(span_text(document), S("{")))
        return (Span){0};
    size_t separator = unseen_separator_before(source, document.start);
    if (separator == STR_NONE)
        return (Span){0};
    size_t next = next_content(source->text, document.end);
    if (next != STR_NONE && unseen_separator_before(source, next) != STR_NONE)
        return (Span){0};
    return span_of(source, separator, separator + 3);
}
