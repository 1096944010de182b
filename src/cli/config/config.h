/* .preflight.yaml. It may be a stranger's, so it can name only files inside its own folder, and
 * nothing that uses the network or runs a program. docs/preflight.schema.json describes it too. */
#ifndef PREFLIGHT_CLI_CONFIG_CONFIG_H
#define PREFLIGHT_CLI_CONFIG_CONFIG_H

#include "base/core/map.h"
#include "diag/report.h"

#define CONFIG_FILE_NAME ".preflight.yaml"
#define CONFIG_OTHER_FILE_NAME ".preflight.yml"

enum {
    CONFIG_VERSION = 1,
    CONFIG_LIST_LIMIT = 1000,   /* items under one key */
    CONFIG_VERSIONS_LIMIT = 32, /* target versions of one chart */
};

typedef struct {
    Str glob; /* absolute */
    StrVec values, kube_versions, api_versions;
    Str release, namespace, helm_version;
} ChartConfig;

typedef struct {
    const char *rule;
    bool off;
    Severity severity;
} SeverityOverride;

/* Paths are as reached from the working directory. Texts are empty when not set, and otherwise
 * spelled as their flags take them. A zeroed Config sets nothing. */
typedef struct {
    Str file;
    Str dir;        /* real and absolute */
    StrVec exclude; /* absolute globs */
    Str fail_on, assume, helm_version, kube_version, namespace, baseline;
    StrVec api_versions, facts, crds, schemas, rule_dirs;
    StrVec images, operator_functions; /* KEY=VALUE */
    VEC(SeverityOverride) severities;
    StrVec enabled_rules; /* those given a severity */
    VEC(ChartConfig) charts;
} Config;

/* On false, `report` has a failure that names the line. */
bool config_load(Arena *a, Str path, Config *out, Report *report);
bool config_parse(Arena *a, const Source *source, Config *out, Report *report);

#endif
