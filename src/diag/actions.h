/* Secrets in a template. An action is code and stays readable, but for the literals in it that may
 * become a secret value: `password: {{ .Values.x | default "..." }}`, `{{ $token := "..." }}`. */
#ifndef PREFLIGHT_DIAG_ACTIONS_H
#define PREFLIGHT_DIAG_ACTIONS_H

#include "base/core/str.h"

/* secrets_find, for text that may be a template, and need not parse. */
const uint8_t *actions_find_secrets(Arena *a, Str text);
/* The text of each such literal. */
StrVec actions_secret_literals(Arena *a, Str text);

#endif
