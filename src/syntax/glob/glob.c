/* Matches by carrying the set of reachable offsets through the pattern, so nothing backtracks. */
#include "syntax/glob/glob.h"

#include "base/core/effort.h"
#include "base/core/utf8.h"

typedef struct {
    Arena *arena;
    GlobDialect dialect;
    Str rest, name;
    bool malformed;
} Matcher;

static bool take(Matcher *m, char c)
{
    if (m->rest.len == 0 || m->rest.ptr[0] != c)
        return false;
    m->rest = str_drop(m->rest, 1);
    return true;
}

static uint32_t take_rune(Matcher *m)
{
    uint32_t rune = 0;
    take(m, '\\');
    if (m->rest.len == 0)
        m->malformed = true;
    else
        m->rest = str_drop(m->rest, utf8_decode(m->rest, &rune));
    return rune;
}

/* Reads a class from after its `[`. */
static bool take_class(Matcher *m, uint32_t rune)
{
    bool negated = take(m, m->dialect == GLOB_FILES ? '!' : '^'), found = false;
    if (take(m, ']'))
        m->malformed = true;
    while (!m->malformed && !take(m, ']')) {
        uint32_t low = take_rune(m), high = take(m, '-') ? take_rune(m) : low;
        found = found || (low <= rune && rune <= high);
    }
    return found != negated;
}

/* Reads an element that stands for one character. */
static bool take_single(Matcher *m, uint32_t rune)
{
    if (take(m, '?'))
        return rune != '/';
    return take(m, '[') ? take_class(m, rune) : take_rune(m) == rune;
}

static void step_single(Matcher *m, bool *reached)
{
    Str element = m->rest;
    reached[m->name.len] = false;
    for (size_t i = m->name.len; i-- > 0;) {
        if (!reached[i])
            continue;
        uint32_t rune;
        size_t width = utf8_decode(str_drop(m->name, i), &rune);
        reached[i] = false;
        m->rest = element;
        if (take_single(m, rune))
            reached[i + width] = true;
    }
    m->rest = element;
    take_single(m, 0);
}

static void step_star(Matcher *m, bool *reached)
{
    bool crosses = m->dialect == GLOB_FILES && take(m, '*');
    for (size_t i = 0; i < m->name.len; i++)
        if (reached[i] && (crosses || m->name.ptr[i] != '/'))
            reached[i + 1] = true;
}

static void step_sequence(Matcher *m, bool *reached, int depth);

static void step_choice(Matcher *m, bool *reached, int depth)
{
    size_t size = m->name.len + 1;
    const bool *before = arena_copy(m->arena, reached, size);
    bool *branch = arena_bytes(m->arena, size);
    memset(reached, 0, size);
    if (depth == GLOB_NESTING_LIMIT)
        m->malformed = true;
    do {
        memcpy(branch, before, size);
        step_sequence(m, branch, depth + 1);
        for (size_t i = 0; i < size; i++)
            reached[i] = reached[i] || branch[i];
    } while (take(m, ','));
    take(m, '}');
}

static void step_sequence(Matcher *m, bool *reached, int depth)
{
    while (m->rest.len && !m->malformed) {
        if (depth > 0 && (m->rest.ptr[0] == ',' || m->rest.ptr[0] == '}'))
            return;
        if (take(m, '*'))
            step_star(m, reached);
        else if (m->dialect == GLOB_FILES && take(m, '{'))
            step_choice(m, reached, depth);
        else
            step_single(m, reached);
    }
}

/* Helm reads `a**b` as "starts with a and ends with b", even where the two overlap. */
static bool matches_ends(Str pattern, Str name)
{
    size_t stars = str_find(pattern, S("**"));
    return stars != STR_NONE && str_starts(name, str_slice(pattern, 0, stars)) &&
           str_ends(name, str_drop(pattern, stars + 2));
}

static bool is_plain(char c)
{
    return (unsigned char)c < 0x80 && !strchr("*?[]{}\\", c);
}

/* Takes the plain text off both ends of the pattern and the name. False if they differ there. */
static bool strip_plain_ends(Str *pattern, Str *name)
{
    for (; pattern->len && is_plain(pattern->ptr[0]); *pattern = str_drop(*pattern, 1))
        if (!str_take_prefix(name, str_slice(*pattern, 0, 1)))
            return false;
    for (; pattern->len && is_plain(pattern->ptr[pattern->len - 1]); pattern->len--, name->len--)
        if (!str_ends(*name, str_drop(*pattern, pattern->len - 1)))
            return false;
    return true;
}

static bool may_be_malformed(Str pattern)
{
    return str_has_char(pattern, '[') || str_has_char(pattern, '{') || str_has_char(pattern, '\\');
}

GlobResult glob_match(Arena *scratch, GlobDialect dialect, Str pattern, Str name)
{
    if (dialect == GLOB_FILES && matches_ends(pattern, name))
        return GLOB_MATCH;
    effort_spend(pattern.len / 8 + 4, "matching patterns against names");
    if (!may_be_malformed(pattern) && !strip_plain_ends(&pattern, &name))
        return GLOB_MISMATCH;
    effort_spend((pattern.len + 4) * (name.len / 2 + 4), "matching patterns against names");
    ArenaMark mark = arena_mark(scratch);
    Matcher m = {.arena = scratch, .dialect = dialect, .rest = pattern, .name = name};
    bool *reached = NEW_ARRAY(scratch, bool, name.len + 1);
    reached[0] = true;
    step_sequence(&m, reached, 0);
    bool matched = reached[name.len];
    arena_rewind(scratch, mark);
    return m.malformed ? GLOB_MALFORMED : matched ? GLOB_MATCH : GLOB_MISMATCH;
}
