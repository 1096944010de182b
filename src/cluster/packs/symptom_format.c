/* A symptom is refused if it could match anything, or would print a `{name}` unfilled. */
#include "cluster/packs/sections.h"

enum { FEWEST_LETTERS = 4, MOST_NAMES = 6 };

static const char *const levels[] = {"cause", "broad", "general", "state", NULL};

/* Takes the next `{name}` off `*rest`, with its braces. */
static bool next_name(Str *rest, Str *name)
{
    for (size_t open; (open = str_find_char(*rest, '{')) != STR_NONE;) {
        Str from = str_drop(*rest, open), inside, after;
        *rest = str_drop(from, 1);
        if (str_cut(*rest, '}', &inside, &after) && inside.len && str_is_alnum_or(inside, "")) {
            *name = str_slice(from, 0, inside.len + 2);
            return true;
        }
    }
    return false;
}

static bool fills(Str phrase, Str text)
{
    for (Str name; next_name(&text, &name);)
        if (!str_contains(phrase, name))
            return false;
    return true;
}

static const char *verify_phrase(const Symptom *symptom, Str phrase)
{
    size_t literal = phrase.len - str_count_char(phrase, '*') - str_count_char(phrase, ' ');
    size_t names = 0;
    for (Str rest = phrase, name; next_name(&rest, &name); names++)
        literal -= name.len;
    if (literal < FEWEST_LETTERS)
        return "takes phrases that spell out at least four characters";
    if (names > MOST_NAMES)
        return "takes at most six `{name}`s in a phrase";
    if (!fills(phrase, symptom->cause) || !fills(phrase, symptom->help) ||
        !fills(phrase, symptom->confirm))
        return "may use a `{name}` only if each phrase of `match` has it";
    return NULL;
}

static const char *verify_symptom(const void *record)
{
    const Symptom *symptom = record;
    const char *fault = symptom->match.len ? NULL : "needs at least one phrase under `match`";
    VEC_EACH (phrase, &symptom->match)
        fault = fault ? fault : verify_phrase(symptom, *phrase);
    return fault;
}

static const RecordField fields[] = {
    RECORD_FIELD(Symptom, "match", match, RECORD_TEXTS, .required = true),
    RECORD_FIELD(Symptom, "given", given, RECORD_TEXTS),
    RECORD_FIELD(Symptom, "unless", unless, RECORD_TEXTS),
    RECORD_FIELD(Symptom, "level", level, RECORD_CHOICE, .choices = levels),
    RECORD_FIELD(Symptom, "cause", cause, RECORD_TEXT, .required = true),
    RECORD_FIELD(Symptom, "help", help, RECORD_TEXT, .required = true),
    RECORD_FIELD(Symptom, "fields", fields, RECORD_TEXTS),
    RECORD_FIELD(Symptom, "confirm", confirm, RECORD_TEXT),
    RECORD_FIELD(Symptom, "foreseenBy", foreseen_by, RECORD_TEXTS),
    {0},
};

const RecordType symptom_type = {"a symptom", sizeof(Symptom), fields, verify_symptom};

static const RecordField recovery_fields[] = {
    RECORD_FIELD(Recovery, "failure", failure, RECORD_TEXTS, .required = true),
    RECORD_FIELD(Recovery, "success", success, RECORD_TEXTS, .required = true),
    {0},
};

const RecordType recovery_type = {"a recovery", sizeof(Recovery), recovery_fields};
