/* Registry log-ins, from Docker's config file and its credential helpers. */
#ifndef PREFLIGHT_IMAGE_OCI_CREDENTIALS_H
#define PREFLIGHT_IMAGE_OCI_CREDENTIALS_H

#include "image/oci/reference.h"

/* All empty for an anonymous user. */
typedef struct {
    Str user, password;
    Str identity_token; /* traded for an access token */
    Str access_token;
} Credentials;

/* False if the config file or a helper is broken; having no log-in is no failure. */
bool credentials_find(Arena *a, const ImageRef *ref, Credentials *out, Str *why);

#endif
