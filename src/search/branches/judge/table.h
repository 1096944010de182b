/* What a fault is worth when only other values show it. This table alone sets the severity of such
 * a finding; the rest of the judge collects the facts that it asks for. */
#ifndef PREFLIGHT_SEARCH_BRANCHES_JUDGE_TABLE_H
#define PREFLIGHT_SEARCH_BRANCHES_JUDGE_TABLE_H

#include "lint/check.h"

/* Why we believe that a user would write one setting. The weakest comes first. */
typedef enum {
    EVIDENCE_GUESSED, /* another type than the default, an emptied default, a long-gone version */
    EVIDENCE_UNUSUAL, /* it can be right, but the template may not be meant for it */
    EVIDENCE_TYPED,   /* made up, with the default's type, and the field that it fills takes it */
    EVIDENCE_OFFERED, /* a switch, a constant that it is compared with, an enum, an example */
} Evidence;

typedef enum {
    ROW_OWN_TEXT,      /* the template fails, or puts text where it cannot be */
    ROW_BETWEEN_PARTS, /* a mount without its volume, one name twice */
    ROW_REPEATED_KEY,
    ROW_VALUE, /* what a field says, or that it is missing */
    ROW_COUNT
} Row;

/* What is known of a fault and its smallest witness. */
typedef struct {
    Row row;
    Evidence weakest;    /* of the witness's settings */
    bool is_independent; /* it takes settings of which none is the guard of another */
    bool is_in_refusal;  /* it only spoils the message with which the chart refuses the values */
    /* It goes away once we fill in: */
    bool needs_blank;     /* a value that values.yaml leaves blank, and that is printed */
    bool needs_companion; /* any other value */
} Circumstances;

typedef struct {
    bool is_reported;
    Severity severity; /* at most; a rule's own may be lower */
    const char *doubt; /* for the user: why it is no error. NULL if it is one. */
} Ruling;

Row table_row(Finds finds);
Ruling table_rule(Circumstances known);

#endif
