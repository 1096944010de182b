/* The table of evidence. docs/branches.md shows it to users. */
#include "search/branches/judge/table.h"

typedef enum { DROPPED, NOTE, WARNING, ERROR } Cell;

typedef struct {
    Cell rows[ROW_COUNT];
    const char *doubt;
} Column;

/* Each has a cell for: own text, between parts, a repeated key, a value. */
static const Column plain = {{ERROR, ERROR, ERROR, WARNING},
                             "other values that go with these may put it right"};
static const Column independent = {{ERROR, WARNING, NOTE, DROPPED},
                                   "these settings may not be meant to go together"};
static const Column companion = {{WARNING, WARNING, NOTE, DROPPED},
                                 "it goes away when another value is set too"};
static const Column unusual = {{WARNING, DROPPED, DROPPED, DROPPED},
                               "the template may not be meant for such values"};
static const Column refusal = {{WARNING, DROPPED, DROPPED, DROPPED},
                               "`fail` would refuse these values anyway; only its message is lost"};
static const Column blank = {{DROPPED, DROPPED, DROPPED, DROPPED}};
static const Column guessed = {{DROPPED, DROPPED, DROPPED, DROPPED}};

Row table_row(Finds finds)
{
    switch (finds) {
    case FINDS_CRASH:
    case FINDS_BAD_SYNTAX:
    case FINDS_BAD_LAYOUT:
    case FINDS_GLUED_LINES:
    case FINDS_MISPLACED_KEY:
    case FINDS_UNKNOWN_KEY:
    case FINDS_WRONG_TYPE:
    case FINDS_LOST_SETTING:
        return ROW_OWN_TEXT;
    case FINDS_MISSING_VOLUME:
    case FINDS_BROKEN_REFERENCE:
    case FINDS_REPEATED_NAME:
        return ROW_BETWEEN_PARTS;
    case FINDS_REPEATED_KEY:
        return ROW_REPEATED_KEY;
    case FINDS_BAD_VALUE:
    case FINDS_MISSING_FIELD:
        break;
    }
    return ROW_VALUE;
}

/* Of all the columns that apply, the one with the mildest cell decides. */
Ruling table_rule(Circumstances known)
{
    const Column *applying[] = {known.is_independent ? &independent : NULL,
                                known.needs_companion ? &companion : NULL,
                                known.is_in_refusal ? &refusal : NULL,
                                known.needs_blank ? &blank : NULL,
                                known.weakest == EVIDENCE_UNUSUAL ? &unusual : NULL,
                                known.weakest == EVIDENCE_GUESSED ? &guessed : NULL};
    const Column *mildest = &plain;
    for (size_t i = 0; i < COUNT(applying); i++)
        if (applying[i] && applying[i]->rows[known.row] < mildest->rows[known.row])
            mildest = applying[i];

    switch (mildest->rows[known.row]) {
    case ERROR:
        return (Ruling){true, SEVERITY_ERROR, NULL};
    case WARNING:
        return (Ruling){true, SEVERITY_WARNING, mildest->doubt};
    case NOTE:
        return (Ruling){true, SEVERITY_NOTE, mildest->doubt};
    case DROPPED:
        break;
    }
    return (Ruling){0};
}
