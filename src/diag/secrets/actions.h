/* Secrets in a template. An action is code and stays readable, but for the literals in it that may
 * become a secret value: `password: {{ .Values.x | default "..." }}`, `{{ $token := "..." }}`. */
#ifndef PREFLIGHT_DIAG_SECRETS_ACTIONS_H
#define PREFLIGHT_DIAG_SECRETS_ACTIONS_H

#include "diag/secrets/marks.h"

typedef struct {
    Str name, body;
} HelperText;

/* All strings are views of the text. */
typedef struct {
    Marks marks;
    StrVec literals;       /* that are hidden */
    StrVec compared;       /* constants of `eq`, `ne` and `has`, which never are */
    StrVec secret_fields;  /* printed where a secret stands: `.Values.db.login` */
    StrVec secret_helpers; /* included there */
    VEC(HelperText) helpers;
} TemplateSecrets;

/* scan_text, for text that may be a template. It need not parse. */
TemplateSecrets actions_scan(Arena *a, Str text);

#endif
