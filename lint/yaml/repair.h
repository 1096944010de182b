/* Searches for the lines whose indentation breaks a document. A parser only notices that two
 * lines disagree; which of them is wrong shows by moving each and checking the result. */
#ifndef PREFLIGHT_LINT_YAML_REPAIR_H
#define PREFLIGHT_LINT_YAML_REPAIR_H

#include "lint/check.h"
#include "syntax/yaml/outline.h"

typedef enum {
    MOVE_BESIDE,    /* to line up with the line `anchor` */
    MOVE_UNDER,     /* to become the value of `anchor` */
    MOVE_ABOVE,     /* to become the parent of `anchor`, a later line */
    MOVE_INTO_TEXT, /* to stay in the block scalar that `anchor` is part of */
} MoveKind;

typedef struct {
    size_t first, end; /* lines */
    int columns;
    MoveKind kind;
    size_t anchor;
    size_t cost;
    size_t faults;        /* that are left, if the document then parses */
    bool strands_its_key; /* the first line is a key, and its new map has no such field */
} Move;

typedef VEC(Move) Moves;

/* The moves that get the parser past `line`, where it failed. The likeliest comes first. */
Moves repair_search(const Lint *lint, Arena *a, Span document, const OutlineLines *lines,
                    size_t line);

/* The text that a move shifts, as whole lines. */
Span repair_span(const OutlineLines *lines, const Move *move);

#endif
