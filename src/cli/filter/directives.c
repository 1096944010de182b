/* One pass over the lines. A directive waits for the line that it is about, and then stays open
 * until a line comes that is no longer inside that one. */
#include "cli/filter/directives.h"

#include "syntax/yaml/nesting.h"

#define MARKER "preflight:"
#define ANNOTATION "preflight/ignore"

/* The directives from `first` up to `end`, which cover the block that starts at `head`. */
typedef struct {
    size_t first, end;
    YamlLevel head;
    bool is_document;
} Block;

typedef struct {
    Arena *arena;
    const Source *source;
    Directives found;
    VEC(Block) open;
    size_t waiting; /* directives from this index on have no line yet */
    uint32_t line, document_line;
    size_t document_first; /* the first directive of the current document */
    bool document_has_content, continued;
} Scanner;

bool directives_next_rule(Str *rest, Str *rule)
{
    size_t start = 0;
    while (start < rest->len && (char_is_space(rest->ptr[start]) || rest->ptr[start] == ','))
        start++;
    size_t end = start;
    while (end < rest->len && (char_is_alnum(rest->ptr[end]) || rest->ptr[end] == '_' ||
                               (rest->ptr[end] == '-' && end > start)))
        end++;
    *rule = str_slice(*rest, start, end);
    *rest = str_drop(*rest, end);
    return rule->len > 0;
}

static void add_directive(Scanner *s, DirectiveKind kind, Str rule)
{
    size_t start = (size_t)(rule.ptr - s->source->text.ptr);
    uint32_t first_line = kind == DIRECTIVE_FILE         ? 0
                          : kind == DIRECTIVE_ANNOTATION ? s->document_line
                                                         : s->line;
    VEC_PUSH(s->arena, &s->found,
             (Directive){.kind = kind,
                         .rule = span_of(s->source, start, start + rule.len),
                         .first_line = first_line,
                         .last_line = UINT32_MAX});
}

/* Returns what stands on the line before the comment; the whole line if it has no directive. */
static Str scan_comment(Scanner *s, Str line)
{
    size_t at = str_find(line, S(MARKER));
    if (at == STR_NONE)
        return line;
    Str before = str_trim_right(str_slice(line, 0, at)),
        rest = str_drop(line, at + sizeof MARKER - 1), verb, rule;
    bool in_template = str_ends(before, S("/*"));
    if ((!in_template && !str_ends(before, S("#"))) || !directives_next_rule(&rest, &verb) ||
        !STR_IN(verb, "ignore", "ignore-file"))
        return line;

    DirectiveKind kind = str_is(verb, "ignore") ? DIRECTIVE_COMMENT : DIRECTIVE_FILE;
    size_t count = s->found.len;
    while (directives_next_rule(&rest, &rule))
        add_directive(s, kind, rule);
    if (s->found.len == count)
        add_directive(s, kind, str_drop(verb, verb.len));

    /* Without the comment's own opening. */
    while (before.len > 0 && str_has_char(S("#/*{- \t"), before.ptr[before.len - 1]))
        before.len--;
    return before;
}

static Str skip_any(Str text, Str characters)
{
    while (text.len > 0 && str_has_char(characters, text.ptr[0]))
        text = str_drop(text, 1);
    return text;
}

static void scan_annotation(Scanner *s, Str line)
{
    size_t at = str_find(line, S(ANNOTATION));
    if (at == STR_NONE || str_has_char(str_slice(line, 0, at), '#'))
        return;
    Str rest = skip_any(str_drop(line, at + sizeof ANNOTATION - 1), S("\"' ")), rule;
    if (!str_starts(rest, S(":")))
        return;
    rest = skip_any(rest, S(":\"' "));
    /* In a flow map, the next key may follow an unquoted value. */
    while (directives_next_rule(&rest, &rule) && skip_any(rest, S(":/.")).len == rest.len)
        add_directive(s, DIRECTIVE_ANNOTATION, rule);
}

static void end_directives(Scanner *s, size_t first, size_t end, DirectiveKind kind)
{
    for (size_t i = first; i < end; i++)
        if (s->found.items[i].kind == kind)
            s->found.items[i].last_line = s->line - 1;
}

static void close_block(Scanner *s)
{
    Block *block = &s->open.items[--s->open.len];
    end_directives(s, block->first, block->end, DIRECTIVE_COMMENT);
}

static void start_document(Scanner *s)
{
    while (s->open.len > 0)
        close_block(s);
    end_directives(s, s->document_first, s->found.len, DIRECTIVE_ANNOTATION);
    s->document_first = s->found.len;
    s->document_line = s->line;
    s->document_has_content = false;
}

static bool block_holds(const Block *block, const Block *line)
{
    return block->is_document ||
           yaml_level_holds(&block->head, line->head.column, line->head.is_item);
}

static void scan_content(Scanner *s, Str line)
{
    Str text = str_trim(line);
    /* An action is indented to taste, so it ends no block. */
    bool is_action = str_starts(text, S("{{"));
    Block block = {
        .first = s->waiting,
        .end = s->found.len,
        .head.column = line.len - str_trim_left(line).len,
        .head.is_item = yaml_line_read(line).item,
        .is_document = !s->document_has_content &&
                       (str_starts(line, S("apiVersion:")) || str_starts(line, S("kind:"))),
    };
    while (!is_action && !s->continued && s->open.len > 0 &&
           !block_holds(&s->open.items[s->open.len - 1], &block))
        close_block(s);
    if (block.first < block.end)
        VEC_PUSH(s->arena, &s->open, block);
    s->waiting = s->found.len;
    s->document_has_content |= !is_action;
    s->continued = str_ends(text, S("\\"));
}

Directives directives_scan(Arena *a, const Source *source)
{
    Scanner s = {.arena = a, .source = source};
    for (Str rest = source->text, line; str_next_line(&rest, &line);) {
        s.line++;
        if (str_starts(line, S("---"))) {
            start_document(&s);
            scan_comment(&s, line);
            continue;
        }
        Str content = scan_comment(&s, line), text = str_trim(content);
        if (text.len > 0 && text.ptr[0] != '#') {
            scan_annotation(&s, content);
            scan_content(&s, content);
        }
    }
    return s.found;
}
