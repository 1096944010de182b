/* Every flag. Those that Helm has too are spelled as Helm's and mean the same. */
#include "cli/commands/flags.h"

#include "base/core/buf.h"

#define AT(field) offsetof(Arguments, field)
#define OPTION(field) offsetof(Arguments, options.field)

enum {
    CHECKING = FOR_LINT | FOR_CHECK,
    REPORTING = CHECKING | FOR_DIAGNOSE,
    RENDERING = CHECKING | FOR_RENDER,
    CONNECTING = FOR_CHECK | FOR_FACTS,
};

/* clang-format off */
#define SWITCH(name, letter, field, commands, help) \
    {name, letter, NULL, FLAG_SWITCH, field, commands, help, NULL}
#define VALUE(name, letter, value, kind, field, commands, help) \
    {name, letter, value, FLAG_##kind, field, commands, help, NULL}
#define CHOICE(name, value, choices, field, commands, help) \
    {name, 0, value, FLAG_TEXT, field, commands, help, choices}

static const Flag values_flags[] = {
    VALUE("values", 'f', "FILE", COMMA_LIST, OPTION(values.files), RENDERING | FOR_FACTS,
          "merge a values file over the chart's own"),
    VALUE("set", 0, "KEY=VALUE", LIST, OPTION(values.set), RENDERING | FOR_FACTS,
          "set values: a.b=1,c=x"),
    VALUE("set-string", 0, "KEY=VALUE", LIST, OPTION(values.set_string), RENDERING | FOR_FACTS,
          "set values as strings"),
    VALUE("set-json", 0, "KEY=JSON", LIST, OPTION(values.set_json), RENDERING | FOR_FACTS,
          "set values from JSON"),
    VALUE("set-file", 0, "KEY=FILE", LIST, OPTION(values.set_file), RENDERING | FOR_FACTS,
          "set values to the contents of files"),
    VALUE("set-literal", 0, "KEY=VALUE", LIST, OPTION(values.set_literal), RENDERING | FOR_FACTS,
          "set one value to exactly this string"),
};

static const Flag release_flags[] = {
    VALUE("release", 0, "NAME", TEXT, OPTION(release), RENDERING,
          "the release's name"),
    VALUE("namespace", 'n', "NAME", TEXT, OPTION(namespace), RENDERING | FOR_FACTS,
          "the release's namespace"),
    VALUE("kube-version", 0, "VERSION", TEXT, OPTION(kube_version), RENDERING,
          "the target Kubernetes version, such as 1.31"),
    VALUE("api-versions", 'a', "VERSION", COMMA_LIST, OPTION(api_versions), RENDERING,
          "add an API to .Capabilities.APIVersions"),
    CHOICE("helm-version", "MAJOR", "3 4", AT(helm_version), RENDERING,
           "the Helm to render as (default 3)"),
    SWITCH("is-upgrade", 0, OPTION(is_upgrade), RENDERING,
           "treat it as an upgrade, not a first install"),
    SWITCH("include-crds", 0, OPTION(include_crds), RENDERING,
           "print the chart's crds/ too (lint and check always read it)"),
    SWITCH("skip-crds", 0, OPTION(skip_crds), RENDERING,
           "the chart's crds/ will not be installed"),
    SWITCH("no-hooks", 0, OPTION(no_hooks), RENDERING,
           "leave out hooks"),
    SWITCH("skip-tests", 0, OPTION(skip_tests), RENDERING,
           "leave out test hooks"),
    SWITCH("skip-schema-validation", 0, OPTION(skip_schema_validation), RENDERING,
           "do not hold the values to values.schema.json"),
    SWITCH("create-namespace", 0, OPTION(create_namespace), RENDERING,
           "the namespace will be created if it is missing"),
    SWITCH("take-ownership", 0, OPTION(take_ownership), CHECKING,
           "objects of other releases will be taken over"),
    SWITCH("fetch-charts", 0, OPTION(fetch_charts), RENDERING,
           "download the charts and dependencies that are not in the repository"),
    CHOICE("load-restrictor", "RULE", "LoadRestrictionsRootOnly LoadRestrictionsNone",
           OPTION(load_restrictor), RENDERING,
           "whether a kustomization may read files outside its folder"),
    SWITCH("install", 0, OPTION(install.or_install), FOR_CHECK,
           "an upgrade if the release is there, else a first install"),
    SWITCH("reuse-values", 0, OPTION(install.reuse_values), FOR_CHECK,
           "upgrade with the release's values and its old chart's defaults"),
    SWITCH("reset-then-reuse-values", 0, OPTION(install.reset_then_reuse_values), FOR_CHECK,
           "upgrade with the release's values and this chart's defaults"),
    SWITCH("reset-values", 0, OPTION(install.reset_values), FOR_CHECK,
           "upgrade without the release's values, even if none are given"),
    SWITCH("replace", 0, OPTION(install.replace), FOR_CHECK,
           "the name of a failed or uninstalled release will be used again"),
    SWITCH("wait", 0, OPTION(install.wait), CHECKING,
           "Helm will wait for the pods before it runs the later hooks"),
    SWITCH("atomic", 0, OPTION(install.wait), CHECKING,
           "the same as --wait"),
    CHOICE("server-side", "WHEN", "true false auto", OPTION(install.server_side), CHECKING,
           "whether Helm 4 or kubectl applies on the server (default auto)"),
    SWITCH("force-conflicts", 0, OPTION(install.force_conflicts), FOR_CHECK,
           "fields will be taken from other field managers"),
    SWITCH("force-replace", 0, OPTION(install.force_replace), FOR_CHECK,
           "objects will be replaced, not patched"),
    SWITCH("force", 0, OPTION(install.force_replace), FOR_CHECK,
           "Helm 3's name for --force-replace"),
    VALUE("show-only", 's', "FILE", LIST, OPTION(show_only), FOR_RENDER,
          "print only this template"),
};

static const Flag cluster_flags[] = {
    VALUE("facts", 0, "FILE", LIST, OPTION(facts), CHECKING,
          "read the cluster and its hosts from a file, and contact nothing"),
    VALUE("crds", 0, "PATH", LIST, OPTION(crds), CHECKING,
          "CRDs that will be there; says nothing of others"),
    VALUE("schemas", 0, "DIR", LIST, OPTION(schemas), CHECKING,
          "JSON schemas of custom resources, laid out as for kubeconform"),
    CHOICE("assume", "KIND", "vm bare-metal", AT(assume), CHECKING,
           "what the nodes are, where no facts say"),
    VALUE("kubeconfig", 0, "FILE", TEXT, OPTION(cluster.kubeconfig), RENDERING | FOR_FACTS,
          "the kubeconfig to use (only check and facts contact a cluster)"),
    VALUE("kube-context", 0, "NAME", TEXT, OPTION(cluster.context), RENDERING | FOR_FACTS,
          "the context to use from it"),
    SWITCH("in-cluster", 0, OPTION(cluster.in_cluster), CONNECTING,
           "use the service account of the pod that this runs in"),
    SWITCH("installed", 0, OPTION(cluster.installed), FOR_CHECK,
           "check the workloads that are already in the cluster"),
    SWITCH("logs", 0, OPTION(cluster.logs), FOR_CHECK,
           "with --installed, look for causes in the logs of failed containers"),
    SWITCH("all-namespaces", 'A', OPTION(cluster.all_namespaces), CONNECTING,
           "read every namespace"),
};

static const Flag host_flags[] = {
    SWITCH("host", 0, AT(facts.host), FOR_FACTS,
           "describe this machine instead of a cluster"),
    VALUE("root", 0, "DIR", TEXT, AT(facts.root), FOR_FACTS,
          "with --host, where the machine's root folder is mounted"),
    VALUE("node", 0, "NAME", TEXT, AT(facts.node), FOR_FACTS,
          "with --host, the node's name (default: the host name)"),
    VALUE("path", 0, "PATH", LIST, AT(facts.paths), FOR_FACTS,
          "with --host or --collector, a further host path to look at"),
    SWITCH("collector", 0, AT(facts.collector), FOR_FACTS,
           "print a DaemonSet that reports the facts of every node"),
    VALUE("collector-image", 0, "REF", TEXT, AT(facts.collector_image), FOR_FACTS,
          "the image for that DaemonSet"),
};

static const Flag image_flags[] = {
    VALUE("image", 0, "REF=SOURCE", PAIRS, OPTION(images.sources), CHECKING,
          "read an image from a Dockerfile, an archive, an OCI layout or docker://NAME"),
    SWITCH("pull", 0, OPTION(images.pull), CHECKING,
           "fetch every image that the release names"),
    VALUE("platform", 0, "OS/ARCH", TEXT, OPTION(images.platform), CHECKING,
          "the build to read when no node says which"),
    VALUE("registry-ca", 0, "FILE", TEXT, OPTION(images.registry_ca), RENDERING,
          "trust this certificate authority for registries and Helm repositories"),
    VALUE("plain-http", 0, "HOST", LIST, OPTION(images.plain_http), RENDERING,
          "talk to this registry without TLS"),
    VALUE("cache-dir", 0, "DIR", TEXT, OPTION(images.cache_dir), RENDERING,
          "where to keep charts and the file lists of layers"),
    SWITCH("no-cache", 0, OPTION(images.no_cache), RENDERING,
           "neither read nor write that cache"),
    VALUE("max-layer-size", 0, "SIZE", BYTES, OPTION(images.max_layer_size), CHECKING,
          "the most that one layer may unpack to, such as 20G"),
    VALUE("target", 0, "STAGE", TEXT, OPTION(images.target), CHECKING,
          "the Dockerfile stage to check (default: the last)"),
    VALUE("build-arg", 0, "KEY=VALUE", LIST, OPTION(images.build_args), CHECKING,
          "set a Dockerfile's ARG"),
    VALUE("build-context", 0, "[NAME=]DIR", LIST, OPTION(images.build_contexts), CHECKING,
"the folder that a Dockerfile's COPY, or COPY --from=NAME, reads from"),
};

static const Flag rule_flags[] = {
    VALUE("rules", 0, "DIR", LIST, OPTION(rule_dirs), REPORTING | FOR_FACTS,
          "load your own rule packs too"),
    VALUE("enable", 0, "RULE", RULES, OPTION(enabled_rules), CHECKING,
          "switch on an opt-in rule"),
    VALUE("disable", 0, "RULE", RULES, AT(disabled_rules), CHECKING,
          "switch off a rule"),
    SWITCH("no-explore", 0, OPTION(no_explore), CHECKING,
           "render the given values only"),
    VALUE("operator-function", 0, "NAME=FUNCTION", PAIRS, OPTION(operator_functions), CHECKING,
          "an operator's template function does what this Helm function does"),
    SWITCH("fix", 0, OPTION(fix), CHECKING,
           "mend indentation faults in place"),
    SWITCH("diff", 0, OPTION(diff), CHECKING,
           "print what --fix would change, and write nothing"),
};

static const Flag gate_flags[] = {
    CHOICE("fail-on", "SEVERITY", "error warning note never", AT(fail_on), REPORTING,
           "the lowest severity that fails the run (default error)"),
    VALUE("baseline", 0, "FILE", TEXT, AT(baseline), CHECKING,
          "the findings to accept (lint finds .preflight-baseline.json by itself)"),
    SWITCH("write-baseline", 0, AT(write_baseline), CHECKING,
           "accept this run's findings, so that only new ones fail"),
    SWITCH("no-baseline", 0, AT(no_baseline), CHECKING,
           "show the accepted findings too"),
    VALUE("changed-since", 0, "REF", TEXT, AT(changed_since), CHECKING,
          "check only what changed since this Git ref, and the charts that depend on it"),
    SWITCH("changed-files", 0, OPTION(changed_files), CHECKING,
           "the paths are the files of a commit: check what they and its deletions can affect"),
    VALUE("shard", 0, "I/N", SHARD, AT(shard), CHECKING,
          "check part I of N, counting from 1"),
    VALUE("config", 0, "FILE", TEXT, AT(config), REPORTING,
          "the config (default: the nearest .preflight.yaml)"),
    SWITCH("no-config", 0, AT(no_config), REPORTING,
           "read no config"),
};

static const Flag output_flags[] = {
    CHOICE("format", "FORMAT", "text short json sarif github gitlab junit", AT(format), REPORTING,
           "the report's format"),
    CHOICE("format", "FORMAT", "text json markdown", AT(format), FOR_RULES,
           "the list's format"),
    CHOICE("format", "FORMAT", "roff markdown", AT(format), FOR_MAN,
           "the page's format"),
    VALUE("output", 'o', "FILE", TEXT, AT(output), REPORTING,
          "save the report in a file, and still print the text; a format's name means --format"),
    SWITCH("coverage", 0, OPTION(coverage), CHECKING,
           "list the template arms that were not taken, and why"),
    SWITCH("verbose", 'v', AT(verbose), REPORTING,
           "list all that was not checked, and do not shorten lists and tables"),
    CHOICE("color", "WHEN", "auto always never", AT(color),
           RENDERING | FOR_DIAGNOSE | FOR_RULES | FOR_EXPLAIN,
           "when to use colour"),
};

static const Flag general_flags[] = {
    VALUE("jobs", 'j', "N", COUNT, OPTION(jobs), RENDERING,
          "the threads to use (default: one for each core)"),
    SWITCH("help", 'h', AT(help), FOR_ALL,
           "show the help"),
    SWITCH("version", 0, AT(version), FOR_ALL,
           "show preflight's version"),
};
/* clang-format on */

const FlagGroup flag_groups[] = {
    {"Values", values_flags, COUNT(values_flags)},
    {"Release", release_flags, COUNT(release_flags)},
    {"Cluster", cluster_flags, COUNT(cluster_flags)},
    {"Hosts", host_flags, COUNT(host_flags)},
    {"Images", image_flags, COUNT(image_flags)},
    {"Rules and fixes", rule_flags, COUNT(rule_flags)},
    {"Hooks and CI", gate_flags, COUNT(gate_flags)},
    {"Output", output_flags, COUNT(output_flags)},
    {"General", general_flags, COUNT(general_flags)},
};

const size_t flag_group_count = COUNT(flag_groups);

Flags flags_for(Arena *a, unsigned command_bits, const FlagGroup *group)
{
    Flags flags = {0};
    for (const FlagGroup *each = flag_groups; each < flag_groups + flag_group_count; each++)
        for (size_t i = 0; i < each->count && (!group || each == group); i++)
            if (each->flags[i].commands & command_bits)
                VEC_PUSH(a, &flags, &each->flags[i]);
    return flags;
}

Str flag_synopsis(Arena *a, const Flag *flag)
{
    Buf out = {.arena = a};
    if (flag->letter)
        buf_printf(&out, "-%c, ", flag->letter);
    buf_printf(&out, "--%s", flag->name);
    if (flag->value)
        buf_printf(&out, " %s", flag->value);
    return buf_str(&out);
}

Str flag_choices_text(Arena *a, const char *choices)
{
    Buf out = {.arena = a};
    for (Str rest = str_from(choices), choice; str_next_word(&rest, &choice);) {
        if (out.len > 0)
            buf_add_cstr(&out, rest.len > 0 ? ", " : " or ");
        buf_add(&out, choice);
    }
    return buf_str(&out);
}

Str flag_description(Arena *a, const Flag *flag)
{
    if (!flag->choices)
        return str_from(flag->help);
    Str choices = flag_choices_text(a, flag->choices);
    return str_format(a, "%s: %.*s", flag->help, STR_ARG(choices));
}
