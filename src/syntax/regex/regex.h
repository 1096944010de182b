/* Regular expressions with the syntax and the results of Go's regexp package, run by PCRE2. */
#ifndef PREFLIGHT_SYNTAX_REGEX_REGEX_H
#define PREFLIGHT_SYNTAX_REGEX_REGEX_H

#include "base/core/str.h"

/* One call may take this many matching steps, plus REGEX_STEPS_PER_BYTE for each byte of text. */
enum {
    REGEX_STEP_LIMIT = 20000000,
    REGEX_STEPS_PER_BYTE = 64,
    REGEX_MAX_NESTING = 200,    /* groups inside each other */
    REGEX_MAX_HEAP_KIB = 262144 /* for backtracking */
};

/* Read-only once compiled, so threads may share it. */
typedef struct Regex Regex;

typedef enum { REGEX_NO_MATCH, REGEX_MATCH, REGEX_OVER_LIMIT } RegexResult;

/* The result lives as long as `a`. NULL, with Go's message in `*error`, for a pattern that Go
 * rejects (lookaround, backreferences). Compiling takes a few microseconds. */
const Regex *regex_compile(Arena *a, Str pattern, Str *error);

/* The same for one thread: compiling and every search add the steps that they take to `*meter`. */
const Regex *regex_compile_metered(Arena *a, Str pattern, uint64_t *meter, Str *error);
/* What that gives for the pattern of `compiled`, which must outlive it. */
const Regex *regex_with_meter(Arena *a, const Regex *compiled, uint64_t *meter);

/* Whether it matches anywhere in `text`. Treat REGEX_OVER_LIMIT as unknown. */
RegexResult regex_match(const Regex *regex, Str text);
/* The same, and adds the steps that it took to `*steps`. */
RegexResult regex_match_counting(const Regex *regex, Str text, size_t *steps);

/* The first match and its groups, as views into `text`: groups[0] is the whole match, and a group
 * that took no part has a NULL `ptr`. */
RegexResult regex_find(const Regex *regex, Str text, Str *groups, size_t group_count);

/* Go's FindAllString, Split and ReplaceAll(Literal)String. A negative `most` means all.
 * False when over the limit. */
bool regex_find_all(Arena *a, const Regex *regex, Str text, int64_t most, StrVec *out);
bool regex_split(Arena *a, const Regex *regex, Str text, int64_t most, StrVec *out);
bool regex_replace(Arena *a, const Regex *regex, Str text, Str replacement, bool expand, Str *out);

/* A pattern that matches exactly `text`. */
Str regex_quote(Arena *a, Str text);

/* Compiles each pattern once. Thread-safe; released with `a`. */
typedef struct RegexCache RegexCache;
RegexCache *regex_cache_new(Arena *a);
/* As regex_compile; the result and `*error` live as long as the cache. */
const Regex *regex_cache_get(RegexCache *cache, Str pattern, Str *error);

#endif
