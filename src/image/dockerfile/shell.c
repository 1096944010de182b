/* script = { command separator }; command = { reserved word } { assignment } { word | redirection }
 */
#include "image/dockerfile/shell.h"

#include "base/os/path.h"

ShellReader shell_reader(Arena *a, Str script, const Variables *environment)
{
    ShellReader reader = {.arena = a, .rest = script, .variables = NEW(a, Variables)};
    reader.variables->outer = environment;
    return reader;
}

static Expander expander_of(const ShellReader *r)
{
    return (Expander){
        .arena = r->arena, .variables = r->variables, .escape = '\\', .is_shell = true};
}

static bool accept(ShellReader *r, const char *text)
{
    return str_take_prefix(&r->rest, str_from(text));
}

static void skip_blanks(ShellReader *r)
{
    while (accept(r, "\\\n") || accept(r, " ") || accept(r, "\t") || accept(r, "\r") ||
           accept(r, "\v") || accept(r, "\f"))
        continue;
    if (str_starts(r->rest, S("#")))
        r->rest = str_drop(r->rest, str_find_char(r->rest, '\n'));
}

static void skip_heredocs(ShellReader *r)
{
    VEC_EACH (name, &r->heredocs)
        for (Str line; str_next_line(&r->rest, &line) && !str_eq(str_trim(line), *name);)
            continue;
    r->heredocs.len = 0;
}

static bool read_redirection(ShellReader *r, ShellCommand *command)
{
    Str start = r->rest;
    if (r->rest.len && (char_is_digit(r->rest.ptr[0]) || str_starts(r->rest, S("&>"))))
        r->rest = str_drop(r->rest, 1);
    bool heredoc = !str_starts(r->rest, S("<<<")) && (accept(r, "<<-") || accept(r, "<<"));
    bool other =
        !heredoc && (accept(r, ">&") || accept(r, "<&") || accept(r, "<<<") || accept(r, "<"));
    bool output = !heredoc && !other && (accept(r, ">>") || accept(r, ">|") || accept(r, ">"));
    if (!heredoc && !other && !output) {
        r->rest = start;
        return false;
    }
    skip_blanks(r);
    Expander expander = expander_of(r);
    Str target = words_take_value(&expander, &r->rest);
    if (target.len && !other)
        VEC_PUSH(r->arena, heredoc ? &r->heredocs : &command->outputs, target);
    return true;
}

static bool is_conditional(const ShellReader *r)
{
    return r->blocks > 0 || r->parentheses > 0 || r->after_or;
}

static bool read_assignment(ShellReader *r, Variables *into)
{
    size_t len = 0;
    while (len < r->rest.len && (char_is_alnum(r->rest.ptr[len]) || r->rest.ptr[len] == '_'))
        len++;
    if (!len || !str_starts(str_drop(r->rest, len), S("=")))
        return false;
    Str name = str_slice(r->rest, 0, len);
    r->rest = str_drop(r->rest, len + 1);
    Expander expander = expander_of(r);
    Str value = words_take_value(&expander, &r->rest);
    variables_set(r->arena, into, name, is_conditional(r) ? UNKNOWN_TEXT : value);
    return true;
}

/* True if the word only gives the script its structure. */
static bool track_reserved(ShellReader *r, Str word)
{
    if (STR_IN(word, "if", "while", "until", "{", "for", "case"))
        r->blocks++;
    else if (STR_IN(word, "fi", "done", "}", "esac"))
        r->blocks--;
    else
        return STR_IN(word, "then", "else", "elif", "do", "!", "export");
    r->cases += str_is(word, "case") - str_is(word, "esac");
    return !STR_IN(word, "for", "case");
}

static void read_word(ShellReader *r, ShellCommand *command)
{
    Str start = r->rest;
    Expander expander = expander_of(r);
    bool is_first = !command->words.len;
    words_take(&expander, &r->rest, &command->words);
    Str spelling = str_slice(start, 0, start.len - r->rest.len);
    if (is_first && track_reserved(r, spelling))
        command->words.len = 0;
    while (command->spellings.len < command->words.len)
        VEC_PUSH(r->arena, &command->spellings, spelling);
}

/* Reads what ends a command, if that is next. */
static bool read_separator(ShellReader *r, ShellCommand *command)
{
    bool after_or = false;
    command->conditional = is_conditional(r);
    if (accept(r, "\n")) {
        skip_heredocs(r);
        after_or = r->after_or && !command->words.len;
    } else if (accept(r, "&&") || accept(r, ";")) {
        after_or = false;
    } else if ((after_or = accept(r, "||")) || accept(r, "|") || accept(r, "&")) {
        command->may_fail = true;
    } else if (accept(r, "(")) {
        /* Words before it name a function or an array. */
        command->words.len = 0;
        r->parentheses++;
    } else if (accept(r, ")")) {
        if (r->parentheses > 0)
            r->parentheses--;
        else if (r->cases > 0)
            command->words.len = 0;
    } else {
        return !r->rest.len;
    }
    r->after_or = after_or;
    return true;
}

static void read_command(ShellReader *r, ShellCommand *command)
{
    *command = (ShellCommand){.variables.outer = r->variables};
    for (;;) {
        skip_blanks(r);
        if (read_redirection(r, command))
            continue;
        if (read_separator(r, command))
            return;
        if (command->words.len || !read_assignment(r, &command->variables))
            read_word(r, command);
    }
}

/* After `for NAME in ITEMS`, the variable is unknown, but mentions every item. */
static void set_loop_variable(ShellReader *r, const StrVec *words)
{
    Str items =
        words->len > 3 ? str_join(r->arena, words->items + 3, words->len - 3, S(" ")) : (Str){0};
    variables_set(r->arena, r->variables, words->items[1],
                  str_concat(r->arena, UNKNOWN_TEXT, items));
}

bool shell_next(ShellReader *r, ShellCommand *command)
{
    while (r->rest.len) {
        read_command(r, command);
        if (command->words.len && STR_IN(command->words.items[0], "for", "case")) {
            if (command->words.len > 1 && str_is(command->words.items[0], "for"))
                set_loop_variable(r, &command->words);
            continue;
        }
        if (command->words.len || command->outputs.len)
            return true;
        MAP_EACH (entry, &command->variables.values)
            map_put(r->arena, &r->variables->values, entry->key, entry->value);
    }
    return false;
}

bool shell_is_program(Str program)
{
    return STR_IN(path_base(program), "sh", "bash", "ash", "dash");
}

size_t shell_script_index(const StrVec *argv)
{
    if (!argv->len || !shell_is_program(argv->items[0]))
        return 0;
    bool has_script = false;
    for (size_t i = 1; i < argv->len; i++) {
        Str word = argv->items[i];
        if (!str_starts(word, S("-")))
            return has_script ? i : 0;
        if (str_starts(word, S("--")))
            continue;
        has_script |= str_contains(word, S("c"));
        i += str_ends(word, S("o"));
    }
    return 0;
}

bool shell_is_builtin(Str name)
{
    return STR_IN(name, ".", ":", "[", "[[", "alias", "break", "builtin", "cd", "command",
                  "continue", "declare", "echo", "eval", "exec", "exit", "false", "function",
                  "getopts", "hash", "kill", "let", "local", "mapfile", "popd", "printf", "pushd",
                  "pwd", "read", "readarray", "readonly", "return", "select", "set", "shift",
                  "shopt", "source", "test", "time", "trap", "true", "type", "typeset", "ulimit",
                  "umask", "unset", "wait");
}
