/* Tries every phrase, then keeps on each line only what tells the most. */
#include "cluster/symptoms/symptoms.h"

#include "cluster/symptoms/phrase.h"
#include "diag/secrets/said.h"

typedef VEC(Phrase) Phrases;

typedef struct {
    const Symptom *symptom;
    Phrases match, given, unless;
} Prepared;

struct Symptoms {
    Arena *arena;
    VEC(Prepared) list;
};

typedef struct {
    Arena *arena, *scratch;
    Symptoms *symptoms;
    Wording wording;
    VEC(size_t) line_starts; /* in the wording */
    SymptomLevel *best;      /* of each line */
    Sightings found;         /* with their offsets in the wording */
} Search;

static Phrases read_phrases(Arena *a, const StrVec *written)
{
    Phrases phrases = {0};
    VEC_EACH (each, written)
        VEC_PUSH(a, &phrases, phrase_read(a, *each));
    return phrases;
}

Symptoms *symptoms_new(Arena *a, const Packs *packs)
{
    Symptoms *symptoms = NEW(a, Symptoms);
    PackList list = packs_with(a, packs, "symptoms");
    symptoms->arena = a;
    VEC_EACH (pack, &list)
        VEC_EACH (each, &(*pack)->symptoms)
            VEC_PUSH(a, &symptoms->list,
                     (Prepared){each, read_phrases(a, &each->match), read_phrases(a, &each->given),
                                read_phrases(a, &each->unless)});
    return symptoms;
}

static bool any_occurs(Search *s, Phrases *phrases)
{
    PhraseMatch match;
    VEC_EACH (phrase, phrases)
        if (phrase_next(s->symptoms->arena, phrase, &s->wording, &(size_t){0}, &match))
            return true;
    return false;
}

static size_t line_of(const Search *s, size_t offset)
{
    return COUNT_WHILE(i, s->line_starts.len, s->line_starts.items[i] <= offset) - 1;
}

static bool is_excepted(Search *s, Phrases *unless, const PhraseMatch *match)
{
    enum { NEAR = 600 };
    size_t start = match->start - MIN(match->start, NEAR), end = match->end + NEAR;
    Wording near = {str_slice(s->wording.text, start, end),
                    str_slice(s->wording.folded, start, end)};
    PhraseMatch other;
    VEC_EACH (phrase, unless)
        for (size_t from = 0; phrase_next(s->symptoms->arena, phrase, &near, &from, &other);)
            if (start + other.start < match->end && match->start < start + other.end)
                return true;
    return false;
}

static Sighting describe(Arena *a, const Symptom *symptom, const Phrase *phrase,
                         const PhraseMatch *match)
{
    Sighting seen = {symptom,       match->start,
                     match->end,    symptom->cause,
                     symptom->help, str_or(symptom->confirm, S("check --installed -A --logs"))};
    for (size_t i = 0; i < phrase->names.len; i++) {
        Str gap = str_format(a, "{%.*s}", STR_ARG(phrase->names.items[i]));
        Str word = said_mask(a, match->words[i], SAID_BY_KUBERNETES, S("*"));
        seen.cause = str_replace(a, seen.cause, gap, word);
        /* People paste our commands, so no word of a stranger's log may mean anything to a shell.
         */
        Str inert = str_is_alnum_or(word, "/._-:@=") ? word : S("NAME");
        seen.help = str_replace(a, seen.help, gap, inert);
        seen.confirm = str_replace(a, seen.confirm, gap, inert);
        seen.names_pod |= str_is(gap, "{pod}");
        VEC_PUSH(a, &seen.words, word);
    }
    return seen;
}

static void search_phrase(Search *s, Prepared *prepared, Phrase *phrase)
{
    const Symptom *symptom = prepared->symptom;
    Map met = {0};
    PhraseMatch match;
    for (size_t from = 0; phrase_next(s->symptoms->arena, phrase, &s->wording, &from, &match);) {
        if (is_excepted(s, &prepared->unless, &match))
            continue;
        SymptomLevel *best = &s->best[line_of(s, match.start)];
        *best = MIN(*best, symptom->level);
        if (met.len > SYMPTOMS_MOST_SIGHTINGS)
            continue;
        Str words = str_join(s->scratch, match.words, phrase->names.len, S(" "));
        if (!map_add(s->scratch, &met, words))
            continue;
        if (met.len > SYMPTOMS_MOST_SIGHTINGS)
            s->found.items[s->found.len - 1].is_last = true;
        else
            VEC_PUSH(s->scratch, &s->found, describe(s->arena, symptom, phrase, &match));
    }
}

static void index_lines(Search *s)
{
    VEC_PUSH(s->scratch, &s->line_starts, 0);
    for (size_t i = 0; i < s->wording.text.len; i++)
        if (s->wording.text.ptr[i] == '\n')
            VEC_PUSH(s->scratch, &s->line_starts, i + 1);
    s->best = NEW_ARRAY(s->scratch, SymptomLevel, s->line_starts.len);
    for (size_t i = 0; i < s->line_starts.len; i++)
        s->best[i] = SYMPTOM_STATE;
}

static int compare_sightings(const void *left, const void *right)
{
    const Sighting *l = left, *r = right;
    if (l->symptom->level != r->symptom->level)
        return l->symptom->level < r->symptom->level ? -1 : 1;
    return (l->start > r->start) - (l->start < r->start);
}

Sightings symptoms_find(Arena *a, Symptoms *symptoms, Str text)
{
    Scratch scratch;
    Search s = {a, scratch_open(&scratch), symptoms};
    s.wording = wording_of(s.scratch, text);
    index_lines(&s);
    VEC_EACH (prepared, &symptoms->list) {
        if (prepared->given.len && !any_occurs(&s, &prepared->given))
            continue;
        VEC_EACH (phrase, &prepared->match)
            search_phrase(&s, prepared, phrase);
    }
    sort_items(s.found.items, s.found.len, sizeof(Sighting), compare_sightings);

    Sightings kept = {0};
    Map causes = {0};
    VEC_EACH (seen, &s.found) {
        bool is_outdone = s.best[line_of(&s, seen->start)] < seen->symptom->level;
        if (is_outdone || !map_add(s.scratch, &causes, seen->cause))
            continue;
        seen->start = s.wording.origins[seen->start];
        seen->end = s.wording.origins[seen->end - 1] + 1;
        VEC_PUSH(a, &kept, *seen);
    }
    scratch_close(&scratch);
    return kept;
}
