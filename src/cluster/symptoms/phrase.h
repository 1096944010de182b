/* A symptom's phrase: literal words, `{name}` for one word that is kept, and `*` for a stretch of
 * one line. Case, quotes and the width of white space do not count. */
#ifndef PREFLIGHT_CLUSTER_SYMPTOMS_PHRASE_H
#define PREFLIGHT_CLUSTER_SYMPTOMS_PHRASE_H

#include "cluster/symptoms/wording.h"
#include "syntax/regex/regex.h"

enum { PHRASE_MOST_NAMES = 6 };

typedef struct {
    Str anchor;  /* its longest literal part, folded: looking for that first is what is fast */
    Str pattern; /* as a regular expression */
    StrVec literals, names;
    bool starts_with_name;
    const Regex *regex; /* compiled when the anchor is first met */
} Phrase;

typedef VEC(Phrase) Phrases;

typedef struct {
    size_t start, end; /* in the wording */
    Str words[PHRASE_MOST_NAMES];
} PhraseMatch;

Phrase phrase_read(Arena *a, Str written);
/* The first match at or after `*from`, which moves past it. `a` must live as long as the phrase. */
bool phrase_next(Arena *a, Phrase *phrase, const Wording *wording, size_t *from, PhraseMatch *out);

Phrases phrases_read(Arena *a, const StrVec *written);
/* Whether any of them is anywhere in the wording. */
bool phrases_occur(Arena *a, Phrases *phrases, const Wording *wording);

#endif
