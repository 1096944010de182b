/* What the user asked for: the command line, with the config file folded in. */
#ifndef PREFLIGHT_INVOCATION_OPTIONS_H
#define PREFLIGHT_INVOCATION_OPTIONS_H

#include "diag/diag.h"

typedef enum { MODE_LINT, MODE_CHECK, MODE_RENDER, MODE_DIAGNOSE } Mode;
typedef enum { ASSUME_NOTHING, ASSUME_VM, ASSUME_BARE_METAL } Assumption;

/* Helm applies them in this order, whatever the order on the command line. */
typedef struct {
    StrVec files, set_json, set, set_string, set_file, set_literal;
} ValuesOptions;

typedef struct {
    StrVec sources; /* --image REF=SOURCE */
    bool pull;
    Str platform;      /* os/arch[/variant] */
    StrVec plain_http; /* registry hosts */
    Str registry_ca;
    Str cache_dir;
    bool no_cache;
    uint64_t max_layer_size; /* 0: the default */
    Str target;              /* a Dockerfile's stage */
    StrVec build_args;
    StrVec build_contexts; /* DIR, or NAME=SOURCE */
} ImageOptions;

typedef struct {
    Str kubeconfig, context;
    bool in_cluster, installed, logs, all_namespaces;
} ClusterOptions;

/* The flags of `helm install` and `helm upgrade` that change how a chart is installed. */
typedef struct {
    bool or_install; /* an upgrade if the release is there, as with `helm upgrade --install` */
    bool reuse_values, reset_values, reset_then_reuse_values;
    bool wait, replace, force_replace, force_conflicts;
    Str server_side; /* "true", "false", "auto", or empty */
    /* The chart is only rendered by Helm, and another program applies it, as Argo CD does. */
    bool is_template_only;
} InstallOptions;

typedef struct Options {
    Mode mode;
    StrVec paths;
    StrVec skip; /* absolute globs of paths that a walk leaves out */
    /* The paths come from a hook: each counts as found in a walk, and may have been deleted. */
    bool changed_files;

    ValuesOptions values;
    Str release, namespace, kube_version; /* empty when not given */
    StrVec api_versions;
    int helm_version; /* 3 or 4 */
    bool include_crds, is_upgrade, create_namespace, take_ownership;
    bool skip_crds, no_hooks, skip_tests, skip_schema_validation;
    InstallOptions install;
    bool fetch_charts;         /* only ever from the command line */
    Str load_restrictor;       /* as kubectl spells it; empty when not given */
    StrVec show_only;          /* render: templates to print */
    StrVec operator_functions; /* NAME=HELM_FUNCTION */

    StrVec facts, crds, schemas, rule_dirs;
    Assumption assume;
    ImageOptions images;
    ClusterOptions cluster;

    StrVec enabled_rules; /* opt-in rules */
    Severity fail_on;
    bool no_explore, coverage, fix, diff;
    size_t jobs; /* 0: one for each core */
} Options;

#endif
