/* What `helm repo add` and `helm registry login` have stored. */
#ifndef PREFLIGHT_INPUT_FETCH_HELM_CONFIG_H
#define PREFLIGHT_INPUT_FETCH_HELM_CONFIG_H

#include "base/core/str.h"

typedef struct {
    Str url; /* without a final slash */
    Str user, password;
    Str ca_file, certificate_file, key_file;
    bool skips_verification;
    Str problem; /* why nothing can be fetched from it */
} HelmRepository;

/* `address` is a URL, or a repository's name as `@stable` or `alias:stable`. */
HelmRepository helm_config_repository(Arena *a, Str address);

/* The path of a file in the form of Docker's config.json. It need not exist. */
Str helm_config_registry_logins(Arena *a);

#endif
