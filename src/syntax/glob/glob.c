/* Matches by carrying the set of reachable offsets through the pattern, so nothing backtracks. */
#include "syntax/glob/glob.h"

#include "base/core/effort.h"
#include "base/core/utf8.h"

#define MATCHING "matching patterns against names"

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
    bool is_shell = m->dialect == GLOB_SHELL, found = false;
    bool negated =
        (m->dialect != GLOB_IGNORE && take(m, '!')) || (m->dialect != GLOB_FILES && take(m, '^'));
    /* To a shell, the `]` of `[]a]` and the `-` of `[a-]` are members. */
    if (!is_shell && take(m, ']'))
        m->malformed = true;
    do {
        uint32_t low = take_rune(m), high = low;
        bool dash_is_member = is_shell && str_starts(m->rest, S("-]"));
        if (!dash_is_member && take(m, '-'))
            high = take_rune(m);
        found |= low <= rune && rune <= high;
    } while (!m->malformed && !take(m, ']'));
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

/* Each piece between two stars takes its first occurrence. */
bool glob_match_stars(Str pattern, Str text)
{
    Str piece, rest;
    if (!str_cut(pattern, '*', &piece, &rest))
        return str_eq(pattern, text);
    if (!str_take_prefix(&text, piece))
        return false;
    while (str_cut(rest, '*', &piece, &rest)) {
        size_t at = piece.len ? str_find(text, piece) : 0;
        if (at == STR_NONE)
            return false;
        text = str_drop(text, at + piece.len);
    }
    return str_ends(text, piece);
}

static bool has_only_stars(Str pattern)
{
    for (size_t i = 0; i < pattern.len; i++)
        if (strchr("?[{\\", pattern.ptr[i]))
            return false;
    return true;
}

GlobResult glob_match(GlobDialect dialect, Str pattern, Str name)
{
    if (dialect == GLOB_FILES && matches_ends(pattern, name))
        return GLOB_MATCH;
    effort_spend(4 + pattern.len / 8 + name.len / 32, MATCHING);
    /* Most patterns are like `*.bak`, and need no more than this unless a star may meet a slash. */
    if (has_only_stars(pattern)) {
        if (!glob_match_stars(pattern, name))
            return GLOB_MISMATCH;
        if (!str_has_char(name, '/'))
            return GLOB_MATCH;
    }
    effort_spend((pattern.len + 4) * (name.len / 2 + 4), MATCHING);
    Scratch scratch;
    Matcher m = {
        .arena = scratch_open(&scratch), .dialect = dialect, .rest = pattern, .name = name};
    bool *reached = NEW_ARRAY(m.arena, bool, name.len + 1);
    reached[0] = true;
    step_sequence(&m, reached, 0);
    bool matched = reached[name.len];
    scratch_close(&scratch);
    if (m.malformed)
        return GLOB_MALFORMED;
    return matched ? GLOB_MATCH : GLOB_MISMATCH;
}

/* Goes name by name. Only the latest `**` is ever retried, so no pattern takes exponential time. */
bool glob_match_path(Str pattern, Str path)
{
    Str star_pattern = {0}, star_path = {0}, wanted, name, pattern_rest, path_rest;
    bool starred = false;
    while (path.len) {
        str_cut(pattern, '/', &wanted, &pattern_rest);
        str_cut(path, '/', &name, &path_rest);
        effort_spend(1, MATCHING);
        if (str_is(wanted, "**")) {
            starred = true;
            pattern = star_pattern = pattern_rest;
            star_path = path;
        } else if (pattern.len && glob_match(GLOB_SHELL, wanted, name) == GLOB_MATCH) {
            pattern = pattern_rest;
            path = path_rest;
        } else if (starred) {
            str_cut(star_path, '/', &name, &star_path);
            pattern = star_pattern;
            path = star_path;
        } else {
            return false;
        }
    }
    return pattern.len == 0;
}
