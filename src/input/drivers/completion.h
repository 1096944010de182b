/* A custom resource may be completed on its way: by a patch of Flux's, or by a mutating webhook,
 * which has its turn before the server validates. */
#ifndef PREFLIGHT_INPUT_DRIVERS_COMPLETION_H
#define PREFLIGHT_INPUT_DRIVERS_COMPLETION_H

#include "invocation/input.h"
#include "lint/check.h"

/* Lowers to a warning each missing field that something in the repository may fill in. */
void completion_doubt_missing_fields(const Input *input, const Release *release, Diags *diags);

#endif
