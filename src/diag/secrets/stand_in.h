/* Settings with a stand-in for each secret, so that a command that repeats them still runs. `***`
 * would not do: YAML reads it as an alias. */
#ifndef PREFLIGHT_DIAG_SECRETS_STAND_IN_H
#define PREFLIGHT_DIAG_SECRETS_STAND_IN_H

#include "diag/secrets/inventory.h"

typedef enum {
    ASSIGNMENT_LIST,    /* --set and --set-string: `a=1,b={2,3}` */
    ASSIGNMENT_JSON,    /* --set-json */
    ASSIGNMENT_LITERAL, /* --set-literal: one key, and the rest is its value */
} AssignmentSyntax;

/* The argument of such a flag, with its syntax and its other settings kept. */
Str stand_in_assignments(Inventory *inventory, AssignmentSyntax syntax, Str argument);

/* The values of a witness or a remedy, as one JSON object. `json` itself if it has no secret. With
 * `leave_out`, a key that holds one is dropped instead, for a caller that names their file. */
Str stand_in_values(Inventory *inventory, Str json, bool leave_out);

#endif
