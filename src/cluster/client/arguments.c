/* Checks read programs, the names of flags, switches, ports, paths and node labels. */
#include "cluster/client/arguments.h"

#include "base/os/path.h"
#include "cluster/packs/pattern.h"

/* These stay, so that a script keeps its commands, its quotes and its redirections. */
#define SHELL_SIGNS S("\"'`;&|<>(){}\\#")

static bool is_program_after(Str previous)
{
    bool ends_command = previous.len && str_has_char(S(";&|({!"), previous.ptr[previous.len - 1]);
    bool opens_script = str_starts(previous, S("-")) && !str_starts(previous, S("--")) &&
                        str_ends(previous, S("c"));
    return !previous.len || ends_command || opens_script ||
           STR_IN(path_base(previous), "sh", "bash", "ash", "env", "exec", "nohup", "tini",
                  "dumb-init", "if", "then", "else", "do", "--");
}

static bool has_letters(Str text)
{
    for (size_t i = 0; i < text.len; i++)
        if (char_is_alpha(text.ptr[i]) || (unsigned char)text.ptr[i] >= 0x80)
            return true;
    return false;
}

/* `true`, `:9100`, `$(HOST_IP):9100`, `unix:///csi/csi.sock`, `example.com/ready`. */
static bool is_read_value(Str value)
{
    while (value.len && str_has_char(S("\"'["), value.ptr[0]))
        value = str_drop(value, 1);
    bool is_path_or_label = str_has_char(value, '/') && !str_contains(value, S("://"));
    bool is_own_address = str_starts(value, S("unix:")) || str_starts(value, S("localhost:"));
    return !has_letters(value) || STR_IN(value, "true", "false") || str_starts(value, S("$")) ||
           is_path_or_label || is_own_address;
}

static void mark_between_signs(Marks *marks, Str text)
{
    for (size_t i = 0; i < text.len; i++)
        if (!str_has_char(SHELL_SIGNS, text.ptr[i]))
            marks_set(marks, str_slice(text, i, i + 1), true);
}

static void read_word(const ArgumentReader *reader, Str word)
{
    Str previous = reader->previous, name, value;
    bool is_heredoc_name = str_contains(word, S("<<")) || STR_IN(previous, "<<", "<<-");
    bool is_known = pattern_match_any(reader->patterns, str_strip_suffix(word, S(";")));
    if (is_heredoc_name || is_known || str_is(word, "in"))
        return;
    bool has_name = str_cut(word, '=', &name, &value);
    if (!has_name && (str_starts(word, S("-")) || is_program_after(previous)))
        return;
    if (!has_name) {
        name = previous;
        value = word;
    }
    /* `--node-label gpu`: a label need not have a `/`. */
    if (!is_read_value(value) && !str_contains(name, S("label")))
        mark_between_signs(reader->marks, value);
}

void arguments_mark_unread(ArgumentReader *reader, Str item)
{
    for (Str line, word; str_next_line(&item, &line);) {
        while (str_next_word(&line, &word)) {
            read_word(reader, word);
            reader->previous = word;
        }
        if (item.len && !str_is(reader->previous, "\\"))
            reader->previous = S("");
    }
}
