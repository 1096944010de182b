/* Parser directives, comments, continuations, flags, JSON arguments and here-documents. */
#include "image/dockerfile/syntax.h"

#include <limits.h>

#include "base/core/buf.h"
#include "base/core/guard.h"
#include "base/core/suggest.h"
#include "base/os/path.h"
#include "image/dockerfile/flags.h"
#include "syntax/json/read.h"
#include "syntax/yaml/stray.h"

/* In the order of Keyword. */
static const char *const keywords[] = {
    "ADD",    "ARG",   "CMD",         "COPY",  "ENTRYPOINT", "ENV",
    "EXPOSE", "FROM",  "HEALTHCHECK", "LABEL", "MAINTAINER", "ONBUILD",
    "RUN",    "SHELL", "STOPSIGNAL",  "USER",  "VOLUME",     "WORKDIR",
};

typedef struct {
    Arena *arena;
    DockerfileSyntax *out;
    Str rest;
    bool in_stage;
} Parser;

typedef struct {
    Buf text;
    VEC(uint32_t) offsets;
} Joiner;

static void join(const Parser *p, Joiner *joiner, Str piece)
{
    buf_add(&joiner->text, piece);
    for (size_t i = 0; i < piece.len; i++)
        VEC_PUSH(p->arena, &joiner->offsets, (uint32_t)(piece.ptr + i - p->out->source->text.ptr));
}

static JoinedText joined(const Parser *p, const Joiner *joiner)
{
    return (JoinedText){p->out->source, buf_str(&joiner->text), joiner->offsets.items};
}

Span joined_span(const JoinedText *joined, Str part)
{
    if (!joined->offsets || !part.len)
        return (Span){0};
    const uint32_t *offsets = joined->offsets + (part.ptr - joined->text.ptr);
    size_t len = 1;
    while (len < part.len && part.ptr[len] != '\n' && offsets[len] == offsets[0] + len)
        len++;
    return span_of(joined->source, offsets[0],
                   offsets[0] + str_trim_right(str_slice(part, 0, len)).len);
}

Span instruction_span(const Instruction *instruction)
{
    return joined_span(&instruction->line, instruction->line.text);
}

static bool fault(Parser *p, Span at, Str message, Str help)
{
    VEC_PUSH(p->arena, &p->out->faults, (SyntaxFault){at, message, help});
    return false;
}

/* Directives end at the first line that is not one. */
static void read_directives(Parser *p)
{
    const Source *source = p->out->source;
    for (Str rest = p->rest, line, key, value; str_next_line(&rest, &line);) {
        line = str_trim(line);
        if (!str_starts(line, S("#")) || !str_cut(str_drop(line, 1), '=', &key, &value))
            return;
        key = str_lower(p->arena, str_trim(key));
        value = str_trim(value);
        size_t start = (size_t)(line.ptr - source->text.ptr);
        if (str_is(key, "syntax"))
            p->out->foreign = !str_contains(value, S("docker/dockerfile"));
        else if (str_is(key, "escape") && STR_IN(value, "\\", "`"))
            p->out->escape = value.ptr[0];
        else if (str_is(key, "escape"))
            fault(p, span_of(source, start, start + line.len),
                  S("the escape character must be a backslash or a backtick"), (Str){0});
        else if (!str_is(key, "check"))
            return;
    }
}

/* False at the end of the file. Blank lines and comments may stand inside an instruction. */
static bool read_line(Parser *p, JoinedText *out)
{
    Joiner joiner = {.text.arena = p->arena};
    for (Str line; str_next_line(&p->rest, &line);) {
        Str bare = str_trim(line);
        if (!bare.len || bare.ptr[0] == '#')
            continue;
        line = joiner.text.len ? str_trim_right(line) : bare;
        size_t escapes = 0;
        while (escapes < line.len && line.ptr[line.len - 1 - escapes] == p->out->escape)
            escapes++;
        join(p, &joiner, str_slice(line, 0, line.len - escapes % 2));
        if (escapes % 2 == 0)
            break;
    }
    *out = joined(p, &joiner);
    return out->text.len > 0;
}

bool dockerfile_next_word(Str *rest, char escape, Str *word)
{
    Str text = str_trim_left(*rest);
    size_t end = 0;
    for (char quote = 0; end < text.len && (quote || !char_is_space(text.ptr[end])); end++) {
        char c = text.ptr[end];
        if (c == escape && quote != '\'')
            end++;
        else if (c == quote)
            quote = 0;
        else if (!quote && (c == '"' || c == '\''))
            quote = c;
    }
    *word = str_slice(text, 0, end);
    *rest = str_drop(text, end);
    return word->len > 0;
}

static size_t count_words(const Parser *p, const Instruction *in)
{
    size_t count = 0;
    for (Str rest = in->arguments, word; dockerfile_next_word(&rest, p->out->escape, &word);)
        count++;
    return in->is_json ? in->json.len : count;
}

/* Anything but a list of strings is the shell form. */
static void read_json(Parser *p, Instruction *in)
{
    bool bracketed = str_starts(in->arguments, S("[")) && str_contains(in->arguments, S("]"));
    const cJSON *list = bracketed ? json_read(p->arena, in->arguments) : NULL;
    in->json = json_read_strings(p->arena, list);
    in->is_json = list && in->json.len == (size_t)cJSON_GetArraySize(list);
}

static bool read_heredoc(Parser *p, Instruction *in, Str name, bool strip_tabs)
{
    Joiner body = {.text.arena = p->arena};
    for (Str line; str_next_line(&p->rest, &line);) {
        while (strip_tabs && str_starts(line, S("\t")))
            line = str_drop(line, 1);
        if (str_eq(line, name)) {
            VEC_PUSH(p->arena, &in->heredocs, (Heredoc){name, joined(p, &body)});
            return true;
        }
        join(p, &body, line);
        buf_add_char(&body.text, '\n');
        VEC_PUSH(p->arena, &body.offsets,
                 (uint32_t)(line.ptr + line.len - p->out->source->text.ptr));
    }
    return fault(p, instruction_span(in),
                 str_format(p->arena, "the here-document `%.*s` never ends", STR_ARG(name)),
                 str_format(p->arena, "end it with a line that holds `%.*s` and nothing else",
                            STR_ARG(name)));
}

static bool read_heredocs(Parser *p, Instruction *in)
{
    for (Str rest = in->arguments, word; dockerfile_next_word(&rest, '\\', &word);) {
        while (word.len && char_is_digit(word.ptr[0]))
            word = str_drop(word, 1);
        if (!str_starts(word, S("<<")))
            continue;
        bool strip_tabs = str_starts(word, S("<<-"));
        Str name = str_drop(word, 2 + strip_tabs);
        bool is_apart = !name.len;
        if (is_apart)
            dockerfile_next_word(&rest, '\\', &name);
        name = str_replace(p->arena, str_replace(p->arena, name, S("\""), S("")), S("'"), S(""));
        name = str_strip_prefix(name, S("\\"));
        /* Any word will do as a name, but `$(( 1 << 4 ))` is the shell's arithmetic. */
        bool is_shift = is_apart && (!name.len || !char_is_alpha(name.ptr[0]));
        if (name.len && !is_shift && !str_has_char(name, '<') &&
            !read_heredoc(p, in, name, strip_tabs))
            return false;
    }
    return true;
}

/* What a template engine or a sed script would replace: `{% if %}`, `@NAME@`, `CROSS_BUILD_COPY`.
 */
static bool is_placeholder(Str word)
{
    bool shouted = word.len > 3;
    for (size_t i = 0; i < word.len; i++)
        shouted &= word.ptr[i] == '_' || (word.ptr[i] >= 'A' && word.ptr[i] <= 'Z');
    return shouted || (word.len && word.ptr[0] && strchr("{<%@$", word.ptr[0]));
}

/* What git, a web page or a terminal put into the word; NULL if nothing. */
static const char *pasting_damage(Str word)
{
    if (stray_is_conflict_marker(word))
        return STRAY_CONFLICT_CAUSE;
    if (str_contains(word, S("\xC2\xA0")))
        return "this instruction has a no-break space (U+00A0) in place of a space";
    return str_starts(word, S("\x1B[")) ? "this line starts with a terminal's colour code" : NULL;
}

static bool read_keyword(Parser *p, Instruction *in, Str word)
{
    Suggestion near = {.wanted = word};
    for (size_t i = 0; i < COUNT(keywords); i++) {
        in->keyword = (Keyword)i;
        if (str_eq_nocase(word, str_from(keywords[i])))
            return true;
        suggest_offer(&near, str_from(keywords[i]));
    }
    const char *damage = pasting_damage(word);
    p->in_stage |= damage != NULL; /* it may have been the FROM */
    if (damage)
        return fault(p, joined_span(&in->line, word), str_from(damage), (Str){0});
    p->out->foreign |= !near.best.len && is_placeholder(word);
    bool mistyped = near.best.len && !str_eq(word, str_lower(p->arena, word));
    p->in_stage |= mistyped && str_is(near.best, "FROM");
    return fault(p, joined_span(&in->line, word),
                 str_format(p->arena, "`%s` is not a Dockerfile instruction",
                            str_excerpt(p->arena, word, 40).ptr),
                 mistyped ? str_format(p->arena, "did you mean `%.*s`?", STR_ARG(near.best))
                          : str_format(p->arena,
                                       "if this continues the line above, end that line with `%c`",
                                       p->out->escape));
}

/* Either `ENV A 1 2`, or `ENV A=1 B=2` with a `=` in every word. */
static bool has_lone_name(const Parser *p, const Instruction *in)
{
    for (Str rest = in->arguments, word; dockerfile_next_word(&rest, p->out->escape, &word);)
        if (!str_has_char(word, '='))
            return true;
    return false;
}

/* NULL if the instruction has the arguments that it needs. */
static const char *argument_problem(const Parser *p, const Instruction *in)
{
    size_t count = count_words(p, in);
    Str rest = in->arguments, first, second, third;
    dockerfile_next_word(&rest, p->out->escape, &first);
    dockerfile_next_word(&rest, p->out->escape, &second);
    dockerfile_next_word(&rest, p->out->escape, &third);
    switch (in->keyword) {
    case KEYWORD_FROM:
        if (third.len && count == 3 &&
            (!char_is_alpha(third.ptr[0]) || !str_is_alnum_or(third, "-_.")))
            return "needs a stage name that starts with a letter, and has no symbol but `-_.`";
        return count == 1 || (count == 3 && str_eq_nocase(second, S("as")))
                   ? NULL
                   : "takes an image, and then at most `AS name`";
    case KEYWORD_ADD:
    case KEYWORD_COPY:
        return count >= 2 ? NULL : "needs a source and a destination";
    case KEYWORD_ENV:
    case KEYWORD_LABEL:
        if (!str_has_char(first, '='))
            return count >= 2 ? NULL : "needs a name and a value";
        return has_lone_name(p, in) ? "has a word with no `=`; a value with spaces needs quotes"
                                    : NULL;
    case KEYWORD_ONBUILD:
        if (STR_IN(str_lower(p->arena, first), "from", "maintainer", "onbuild"))
            return "cannot hold `FROM`, `MAINTAINER` or another `ONBUILD`";
        return count ? NULL : "needs an argument";
    case KEYWORD_SHELL:
        return in->is_json && count ? NULL : "takes a JSON list of strings";
    case KEYWORD_CMD:
    case KEYWORD_ENTRYPOINT:
    case KEYWORD_RUN:
        return NULL;
    default:
        return count ? NULL : "needs an argument";
    }
}

static bool read_instruction(Parser *p, Instruction *in)
{
    Str rest = in->line.text, word = {0};
    if (!str_next_word(&rest, &word) || !read_keyword(p, in, word))
        return false;
    while (str_starts(str_trim_left(rest), S("--")) &&
           dockerfile_next_word(&rest, p->out->escape, &word))
        VEC_PUSH(p->arena, &in->flags, word);
    in->arguments = str_trim(rest);
    read_json(p, in);
    Keyword k = in->keyword;
    if (!in->is_json &&
        (k == KEYWORD_RUN || k == KEYWORD_COPY || k == KEYWORD_ADD || k == KEYWORD_ONBUILD) &&
        !read_heredocs(p, in))
        return false;
    bool misplaced = !p->in_stage && k != KEYWORD_FROM && k != KEYWORD_ARG && !p->out->faults.len;
    p->in_stage |= k == KEYWORD_FROM;
    SyntaxFault of_flag;
    bool has_bad_flag = dockerfile_flag_fault(p->arena, in, &of_flag);
    const char *problem = misplaced ? "comes before the first `FROM`" : argument_problem(p, in);
    bool has_tags = str_contains(in->line.text, S("{{")) || str_contains(in->line.text, S("<%"));
    p->out->foreign |= has_tags && (problem || has_bad_flag);
    if (has_bad_flag)
        return fault(p, of_flag.at, of_flag.message, of_flag.help);
    if (problem)
        return fault(p, instruction_span(in), str_format(p->arena, "`%s` %s", keywords[k], problem),
                     (Str){0});
    return p->in_stage || k == KEYWORD_ARG;
}

DockerfileSyntax dockerfile_parse(Arena *a, const Source *source)
{
    if (source->text.len > DOCKERFILE_SIZE_LIMIT)
        guard_fail("the Dockerfile is larger than the limit of %d MiB",
                   DOCKERFILE_SIZE_LIMIT >> 20);
    DockerfileSyntax syntax = {.source = source, .escape = '\\'};
    Parser p = {.arena = a, .out = &syntax, .rest = source->text};
    read_directives(&p);
    for (size_t count = 0;; count++) {
        Instruction instruction = {0};
        if (!read_line(&p, &instruction.line))
            break;
        if (count == DOCKERFILE_INSTRUCTION_LIMIT)
            guard_fail("the Dockerfile has more than the limit of %d instructions",
                       DOCKERFILE_INSTRUCTION_LIMIT);
        if (read_instruction(&p, &instruction))
            VEC_PUSH(a, &syntax.instructions, instruction);
    }
    /* A part that is meant to be included in another file has no FROM, not even a mistyped one. */
    syntax.foreign |= !p.in_stage;
    return syntax;
}

bool dockerfile_name_matches(Str path)
{
    char lower[NAME_MAX];
    Str base = path_base(path), name = {lower, MIN(base.len, sizeof lower)};
    for (size_t i = 0; i < name.len; i++)
        lower[i] = char_lower(base.ptr[i]);
    Str extension = path_extension(name);
    if (str_ends(name, S("dockerfile")) || str_ends(name, S("containerfile")))
        return true;
    if ((!str_starts(name, S("dockerfile")) && !str_starts(name, S("containerfile"))) ||
        str_ends(name, S("~")))
        return false;
    return !STR_IN(extension, ".dockerignore", ".md", ".txt", ".rst", ".html", ".json", ".yaml",
                   ".yml", ".j2", ".jinja", ".in", ".m4", ".tmpl", ".tpl", ".template", ".erb",
                   ".orig", ".bak", ".swp", ".go", ".py", ".sh", ".js", ".ts", ".rs", ".rb", ".c",
                   ".h", ".o", ".d", ".vim", ".tar", ".gz", ".png", ".svg");
}
