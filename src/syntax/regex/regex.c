/* Runs translated patterns. PCRE2's own limit starts afresh at each position of the text, so work
 * is counted here instead, by a callout before every item of the pattern. */
#define PCRE2_CODE_UNIT_WIDTH 8
#include "syntax/regex/regex.h"

#include <pcre2.h>
#include <stdlib.h>

#include "base/core/effort.h"
#include "base/core/guard.h"
#include "base/core/memory.h"
#include "base/core/utf8.h"
#include "syntax/regex/translate.h"

/* Backtracking that takes this long gives way to the DFA matcher, where only a verdict is needed.
 */
enum { QUICK_STEP_LIMIT = 200000, DFA_WORKSPACE_INTS = 8000, USUAL_HEAP_KIB = 4096 };

/* A pattern that reads its text a few times over is no effort. */
enum { EFFORT_PER_STEP = 4, FREE_STEPS_PER_BYTE = 8 };
#define MATCHING "matching regular expressions"

struct Regex {
    pcre2_code *code;
    StrVec group_names;
    bool is_empty;
    bool has_callouts; /* false when they made the pattern too large */
    uint64_t *meter;
};

/* One pass over one text. */
typedef struct {
    const Regex *regex;
    Str text;
    char *repaired; /* a copy of the text with its invalid bytes replaced, if it has any */
    pcre2_match_data *data;
    pcre2_match_context *context;
    GuardCleanup cleanup;
    uint64_t steps, step_limit;
    size_t last_position, heap_taken;
    size_t next;       /* where the next attempt starts */
    size_t start, end; /* of the last match */
    bool matched, over_limit;
} Search;

/* Returns PCRE2's error code if that leaves regex->code NULL. */
static int compile_translated(Regex *regex, Str pattern)
{
    const uint32_t options =
        PCRE2_UTF | PCRE2_NO_UTF_CHECK | PCRE2_DOLLAR_ENDONLY | PCRE2_ALT_CIRCUMFLEX;
    pcre2_compile_context *context = pcre2_compile_context_create(NULL);
    PCRE2_SPTR text = (PCRE2_SPTR)pattern.ptr;
    PCRE2_SIZE offset;
    int problem;

    if (!context)
        guard_out_of_memory();
    pcre2_set_newline(context, PCRE2_NEWLINE_LF);
    regex->code =
        pcre2_compile(text, pattern.len, options | PCRE2_AUTO_CALLOUT, &problem, &offset, context);
    regex->has_callouts = regex->code != NULL;
    if (!regex->code && problem == PCRE2_ERROR_PATTERN_TOO_LARGE)
        regex->code = pcre2_compile(text, pattern.len, options, &problem, &offset, context);
    pcre2_compile_context_free(context);
    if (!regex->code && problem == PCRE2_ERROR_HEAP_FAILED)
        guard_out_of_memory();
    return problem;
}

static void release_regex(void *regex)
{
    pcre2_code_free(((Regex *)regex)->code);
}

const Regex *regex_compile(Arena *a, Str pattern, Str *error)
{
    return regex_compile_metered(a, pattern, NULL, error);
}

const Regex *regex_compile_metered(Arena *a, Str pattern, uint64_t *meter, Str *error)
{
    Translation translation;

    pattern = str_copy(a, pattern);
    if (!regex_translate(a, pattern, &translation, error))
        return NULL;
    Regex *regex = NEW(a, Regex);
    arena_defer(a, release_regex, regex);
    regex->is_empty = pattern.len == 0;
    regex->group_names = translation.group_names;
    regex->meter = meter;
    int problem = compile_translated(regex, translation.pattern);
    if (regex->code) {
        size_t size = 0;
        pcre2_pattern_info(regex->code, PCRE2_INFO_SIZE, &size);
        memory_take_with(a, size);
        if (meter)
            *meter += size;
        return regex;
    }
    bool is_property = problem == PCRE2_ERROR_UNKNOWN_UNICODE_PROPERTY ||
                       problem == PCRE2_ERROR_MALFORMED_UNICODE_PROPERTY;
    *error = str_format(a, "error parsing regexp: %s: `%.*s`",
                        is_property ? "invalid character class range" : "expression too large",
                        STR_ARG(pattern));
    return NULL;
}

const Regex *regex_with_meter(Arena *a, const Regex *compiled, uint64_t *meter)
{
    Regex *regex = arena_copy(a, compiled, sizeof *regex);
    size_t size = 0;

    pcre2_pattern_info(regex->code, PCRE2_INFO_SIZE, &size);
    *meter += size;
    regex->meter = meter;
    return regex;
}

/* An item costs one step, and one more for each byte that the item before it consumed. */
static int count_step(pcre2_callout_block *block, void *context)
{
    Search *s = context;
    size_t position = block->current_position;

    s->steps += 1 + (position > s->last_position ? position - s->last_position : 0);
    s->last_position = position;
    return s->steps > s->step_limit ? PCRE2_ERROR_CALLOUT : 0;
}

static void release_search(void *context)
{
    Search *s = context;

    if (s->regex->meter)
        *s->regex->meter += s->steps;
    pcre2_match_data_free(s->data);
    pcre2_match_context_free(s->context);
    free(s->repaired);
    if (s->heap_taken)
        memory_give_back(s->heap_taken);
}

/* Go reads an invalid byte as one character; a stand-in of one byte keeps every offset. */
static void repair_text(Search *s)
{
    size_t at = utf8_find_invalid(s->text);

    if (at == STR_NONE)
        return;
    if (!(s->repaired = malloc(s->text.len)))
        guard_out_of_memory();
    memcpy(s->repaired, s->text.ptr, s->text.len);
    while (at < s->text.len) {
        uint32_t rune;
        size_t size = utf8_decode(str_drop(s->text, at), &rune);
        if (size == 1 && rune == UTF8_REPLACEMENT)
            s->repaired[at] = '\x1a';
        at += size;
    }
}

/* Without callouts, all that can be done is to share the steps out among the starting positions. */
static void allow_steps(Search *s, uint64_t base)
{
    s->step_limit = base + REGEX_STEPS_PER_BYTE * (uint64_t)s->text.len;
    if (s->regex->has_callouts)
        return;
    pcre2_set_match_limit(s->context, (uint32_t)(s->step_limit / (s->text.len + 1)));
    s->steps = s->step_limit / 2;
}

/* End it with guard_pop(&s->cleanup). */
static void search_begin(Search *s, const Regex *regex, Str text)
{
    *s = (Search){.regex = regex,
                  .text = text.ptr ? text : S(""),
                  .data = pcre2_match_data_create_from_pattern(regex->code, NULL),
                  .context = pcre2_match_context_create(NULL)};
    guard_push(&s->cleanup, release_search, s);
    if (!s->data || !s->context)
        guard_out_of_memory();
    pcre2_set_callout(s->context, count_step, s);
    pcre2_set_heap_limit(s->context, USUAL_HEAP_KIB);
    allow_steps(s, REGEX_STEP_LIMIT);
    repair_text(s);
}

static PCRE2_SPTR search_subject(const Search *s)
{
    return (PCRE2_SPTR)(s->repaired ? s->repaired : s->text.ptr);
}

static RegexResult result_of(int status)
{
    if (status == PCRE2_ERROR_NOMEMORY)
        guard_out_of_memory();
    if (status >= 0)
        return REGEX_MATCH;
    return status == PCRE2_ERROR_NOMATCH ? REGEX_NO_MATCH : REGEX_OVER_LIMIT;
}

static RegexResult search_attempt(Search *s)
{
    int status = pcre2_match(s->regex->code, search_subject(s), s->text.len, s->next,
                             PCRE2_NO_UTF_CHECK, s->data, s->context);
    size_t most = (size_t)REGEX_MAX_HEAP_KIB << 10;
    if (status != PCRE2_ERROR_HEAPLIMIT || s->heap_taken == most)
        return result_of(status);
    /* More than the usual goes on the process's account, or many threads could each take it. */
    size_t heap = MIN(4 * MAX(s->heap_taken, (size_t)USUAL_HEAP_KIB << 10), most);
    effort_spend(heap / 4, MATCHING);
    memory_take(heap - s->heap_taken);
    s->heap_taken = heap;
    pcre2_set_heap_limit(s->context, (uint32_t)(heap >> 10));
    return search_attempt(s);
}

static Str search_group(const Search *s, size_t group)
{
    const PCRE2_SIZE *offsets = pcre2_get_ovector_pointer(s->data);

    if (group > s->regex->group_names.len || offsets[2 * group] == PCRE2_UNSET)
        return (Str){0};
    return str_slice(s->text, offsets[2 * group], offsets[2 * group + 1]);
}

/* Go's rule for successive matches: an empty one right after another match does not count. */
static bool search_next(Search *s)
{
    while (s->next <= s->text.len) {
        RegexResult result = search_attempt(s);
        if (result != REGEX_MATCH) {
            s->over_limit = result == REGEX_OVER_LIMIT;
            return false;
        }
        const PCRE2_SIZE *offsets = pcre2_get_ovector_pointer(s->data);
        bool is_empty = offsets[0] == offsets[1];
        bool counts = !(is_empty && s->matched && offsets[0] == s->end);
        uint32_t rune;

        s->start = offsets[0];
        s->next = s->end = offsets[1];
        s->matched = true;
        if (is_empty)
            s->next += s->end < s->text.len ? utf8_decode(str_drop(s->text, s->end), &rune) : 1;
        if (counts)
            return true;
    }
    return false;
}

RegexResult regex_match(const Regex *regex, Str text)
{
    return regex_match_counting(regex, text, &(size_t){0});
}

RegexResult regex_match_counting(const Regex *regex, Str text, size_t *steps)
{
    Search s;

    search_begin(&s, regex, text);
    allow_steps(&s, QUICK_STEP_LIMIT);
    RegexResult result = search_attempt(&s);
    if (result == REGEX_OVER_LIMIT && regex->has_callouts) {
        int workspace[DFA_WORKSPACE_INTS];
        allow_steps(&s, REGEX_STEP_LIMIT);
        result = result_of(pcre2_dfa_match(regex->code, search_subject(&s), text.len, 0,
                                           PCRE2_NO_UTF_CHECK | PCRE2_DFA_SHORTEST, s.data,
                                           s.context, workspace, COUNT(workspace)));
    }
    *steps += s.steps;
    guard_pop(&s.cleanup);
    effort_spend(EFFORT_PER_STEP * (s.steps - MIN(s.steps, FREE_STEPS_PER_BYTE * text.len)),
                 MATCHING);
    return result;
}

RegexResult regex_find(const Regex *regex, Str text, Str *groups, size_t group_count)
{
    Search s;

    search_begin(&s, regex, text);
    RegexResult result = search_attempt(&s);
    for (size_t i = 0; i < group_count; i++)
        groups[i] = result == REGEX_MATCH ? search_group(&s, i) : (Str){0};
    guard_pop(&s.cleanup);
    return result;
}

bool regex_find_all(Arena *a, const Regex *regex, Str text, int64_t most, StrVec *out)
{
    Search s;

    *out = (StrVec){0};
    search_begin(&s, regex, text);
    while ((int64_t)out->len != most && search_next(&s))
        VEC_PUSH(a, out, search_group(&s, 0));
    guard_pop(&s.cleanup);
    return !s.over_limit;
}

bool regex_split(Arena *a, const Regex *regex, Str text, int64_t most, StrVec *out)
{
    size_t piece_start = 0, piece_end = 0;
    Search s;

    *out = (StrVec){0};
    if (most == 0)
        return true;
    search_begin(&s, regex, text);
    while ((int64_t)out->len + 1 != most && search_next(&s)) {
        piece_end = s.start;
        if (s.end != 0)
            VEC_PUSH(a, out, str_slice(text, piece_start, piece_end));
        piece_start = s.end;
    }
    if (piece_end != text.len || (text.len == 0 && !regex->is_empty))
        VEC_PUSH(a, out, str_drop(text, piece_start));
    guard_pop(&s.cleanup);
    return !s.over_limit;
}

static Str named_group(const Search *s, Str name)
{
    const StrVec *names = &s->regex->group_names;
    uint64_t number;

    if (str_to_u64(name, &number) && (name.len == 1 || name.ptr[0] != '0'))
        return search_group(s, (size_t)number);
    for (size_t i = 0; i < names->len; i++)
        if (str_eq(names->items[i], name) && search_group(s, i + 1).ptr)
            return search_group(s, i + 1);
    return (Str){0};
}

/* $1, $name, ${name} and $$. A name is as long as it can be, so $1x is the group "1x". */
static void expand_replacement(Buf *out, const Search *s, Str rest)
{
    Str before;

    while (str_cut(rest, '$', &before, &rest)) {
        size_t braces = str_starts(rest, S("{")), end = braces;

        buf_add(out, before);
        while (end < rest.len && (char_is_alnum(rest.ptr[end]) || rest.ptr[end] == '_'))
            end++;
        if (end > braces && (!braces || str_starts(str_drop(rest, end), S("}")))) {
            buf_add(out, named_group(s, str_slice(rest, braces, end)));
            rest = str_drop(rest, end + braces);
        } else {
            buf_add_char(out, '$');
            rest = str_strip_prefix(rest, S("$"));
        }
    }
    buf_add(out, before);
}

bool regex_replace(Arena *a, const Regex *regex, Str text, Str replacement, bool expand, Str *out)
{
    Buf result = {.arena = a};
    size_t copied = 0;
    Search s;

    search_begin(&s, regex, text);
    while (search_next(&s)) {
        buf_add(&result, str_slice(text, copied, s.start));
        if (expand)
            expand_replacement(&result, &s, replacement);
        else
            buf_add(&result, replacement);
        s.steps += replacement.len / 4;
        copied = s.end;
    }
    buf_add(&result, str_drop(text, copied));
    guard_pop(&s.cleanup);
    *out = buf_str(&result);
    return !s.over_limit;
}

Str regex_quote(Arena *a, Str text)
{
    Buf out = {.arena = a};

    for (size_t i = 0; i < text.len; i++) {
        if (text.ptr[i] && strchr("\\.+*?()|[]{}^$", text.ptr[i]))
            buf_add_char(&out, '\\');
        buf_add_char(&out, text.ptr[i]);
    }
    return buf_str(&out);
}
