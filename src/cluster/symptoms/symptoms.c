/* Tries every phrase, then keeps on each line only what tells the most. */
#include "cluster/symptoms/symptoms.h"

#include "cluster/symptoms/lines.h"
#include "diag/secrets/said.h"

typedef struct {
    const Symptom *symptom;
    Phrases match, given, unless;
} Prepared;

typedef struct {
    Phrases failure, success;
} PreparedRecovery;

struct Symptoms {
    Arena *arena;
    VEC(Prepared) list;
    VEC(PreparedRecovery) recoveries;
};

typedef struct {
    Arena *arena, *scratch;
    Symptoms *symptoms;
    Wording wording;
    Lines lines;
    SymptomLevel *best; /* of each line */
    Sightings found;    /* with their offsets in the wording */
} Search;

Symptoms *symptoms_new(Arena *a, const Packs *packs)
{
    Symptoms *symptoms = NEW(a, Symptoms);
    PackList list = packs_with(a, packs, "symptoms");
    symptoms->arena = a;
    VEC_EACH (pack, &list)
        VEC_EACH (each, &(*pack)->symptoms)
            VEC_PUSH(a, &symptoms->list,
                     (Prepared){each, phrases_read(a, &each->match), phrases_read(a, &each->given),
                                phrases_read(a, &each->unless)});
    list = packs_with(a, packs, "recoveries");
    VEC_EACH (pack, &list)
        VEC_EACH (each, &(*pack)->recoveries)
            VEC_PUSH(a, &symptoms->recoveries,
                     (PreparedRecovery){phrases_read(a, &each->failure),
                                        phrases_read(a, &each->success)});
    return symptoms;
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
        size_t line = lines_find(&s->lines, match.start);
        if (s->lines.is_over[line] || is_excepted(s, &prepared->unless, &match))
            continue;
        if (symptom->level == SYMPTOM_GENERAL && lines_is_calm(&s->lines, match.start))
            continue;
        s->best[line] = MIN(s->best[line], symptom->level);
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

static void read_lines(Search *s)
{
    s->lines = lines_of(s->scratch, &s->wording);
    VEC_EACH (each, &s->symptoms->recoveries)
        lines_mark_recovery(s->symptoms->arena, &s->lines, &each->failure, &each->success);
    s->best = NEW_ARRAY(s->scratch, SymptomLevel, s->lines.starts.len);
    for (size_t i = 0; i < s->lines.starts.len; i++)
        s->best[i] = SYMPTOM_STATE;
}

/* `permission denied` beside a known cause is most often its echo. Call it once `found` is sorted.
 */
static bool is_outdone(const Search *s, const Sighting *seen)
{
    SymptomLevel level = seen->symptom->level;
    if (level == SYMPTOM_GENERAL && s->found.items[0].symptom->level == SYMPTOM_CAUSE)
        return true;
    return s->best[lines_find(&s->lines, seen->start)] < level;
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
    read_lines(&s);
    VEC_EACH (prepared, &symptoms->list) {
        if (prepared->given.len && !phrases_occur(symptoms->arena, &prepared->given, &s.wording))
            continue;
        VEC_EACH (phrase, &prepared->match)
            search_phrase(&s, prepared, phrase);
    }
    sort_items(s.found.items, s.found.len, sizeof(Sighting), compare_sightings);

    Sightings kept = {0};
    Map causes = {0};
    VEC_EACH (seen, &s.found) {
        /* A hundred files that may not be read are one finding. */
        bool is_general = seen->symptom->level == SYMPTOM_GENERAL;
        Str cause = is_general ? seen->symptom->cause : seen->cause;
        if (is_outdone(&s, seen) || !map_add(s.scratch, &causes, cause))
            continue;
        seen->start = s.wording.origins[seen->start];
        seen->end = s.wording.origins[seen->end - 1] + 1;
        VEC_PUSH(a, &kept, *seen);
    }
    scratch_close(&scratch);
    return kept;
}
