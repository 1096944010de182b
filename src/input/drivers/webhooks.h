/* The server validates a custom resource only after the mutating webhooks have had their turn. */
#ifndef PREFLIGHT_INPUT_DRIVERS_WEBHOOKS_H
#define PREFLIGHT_INPUT_DRIVERS_WEBHOOKS_H

#include "lint/check.h"

/* Lowers to a warning each missing field that a webhook of the repository may fill in. */
void webhooks_doubt_missing_fields(const Context *context, const Release *release, Diags *diags);

#endif
