/* What the user asked for: the command line, with the config file folded in. */
#ifndef PREFLIGHT_RUN_OPTIONS_H
#define PREFLIGHT_RUN_OPTIONS_H

#include "diag/diag.h"

typedef enum { MODE_LINT, MODE_CHECK, MODE_RENDER } Mode;
typedef enum { ASSUME_NOTHING, ASSUME_VM, ASSUME_BARE_METAL } Assumption;

/* Helm applies them in this order, whatever the order on the command line. */
typedef struct {
    StrVec files, set_json, set, set_string, set_file, set_literal;
} ValuesOptions;

typedef struct {
    StrVec sources; /* --image REF=SOURCE */
    bool pull, plain_http;
    Str registry_ca;
    Str target; /* a Dockerfile's stage */
    StrVec build_args;
} ImageOptions;

typedef struct {
    Str kubeconfig, context;
    bool in_cluster, installed, all_namespaces;
} ClusterOptions;

typedef struct {
    Mode mode;
    StrVec paths;
    StrVec skip; /* absolute globs of paths that a walk leaves out */

    ValuesOptions values;
    Str release, namespace, kube_version; /* empty when not given */
    StrVec api_versions;
    int helm_version; /* 3 or 4 */
    bool include_crds, is_upgrade, create_namespace;

    StrVec facts, crds, rule_dirs;
    Assumption assume;
    ImageOptions images;
    ClusterOptions cluster;

    StrVec enabled_rules; /* opt-in rules */
    Severity fail_on;
    bool no_explore, coverage, fix, diff;
    size_t jobs; /* 0: one for each core */

    const struct Config *config; /* NULL without a config file */
} Options;

#endif
