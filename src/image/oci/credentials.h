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

static inline bool credentials_exist(const Credentials *c)
{
    return c->user.len || c->identity_token.len || c->access_token.len;
}

/* False if the config file or a helper is broken; having no log-in is no failure. `first` is a file
 * of the same form to ask before Docker's, or empty. */
bool credentials_find(Arena *a, const ImageRef *ref, Str first, Credentials *out, Str *why);

#endif
