/* One source of an Application, as Argo CD's repository server hands it to `helm template`. */
#include "base/os/file.h"
#include "base/os/path.h"
#include "input/gitops/deployment.h"
#include "input/gitops/install.h"

static bool has_sync_option(const Object *application, const char *option)
{
    const Node *list = node_at(application->root, "spec.syncPolicy.syncOptions");
    NODE_EACH_ITEM (item, list)
        if (str_is(node_text(item), option))
            return true;
    return false;
}

static void read_settings(Install *install)
{
    Arena *a = install->scope->arena;
    const Object *application = install->owner;
    const Node *helm = node_get(install->source, "helm"), *apis = node_get(helm, "apiVersions");
    Options *options = &install->options;
    options->release = str_or(node_text_at(helm, "releaseName"), application->name);
    options->namespace = str_or(node_text_at(helm, "namespace"),
                                node_text_at(application->root, "spec.destination.namespace"));
    options->kube_version = str_or(node_text_at(helm, "kubeVersion"), options->kube_version);
    options->create_namespace = has_sync_option(application, "CreateNamespace=true");
    options->skip_crds = node_is_true(node_get(helm, "skipCrds"));
    options->skip_schema_validation = node_is_true(node_get(helm, "skipSchemaValidation"));
    options->skip_tests = true; /* Argo CD never runs them */
    options->install.is_template_only = true;
    options->api_versions = strvec_copy(a, &options->api_versions);
    NODE_EACH_ITEM (api, apis)
        VEC_PUSH(a, &options->api_versions, node_text(api));
}

/* A registry is written `ghcr.io/owner` with a `chart`, or `oci://ghcr.io/owner/chart` with none.
 */
static bool read_published(Install *install)
{
    const Node *source = install->source, *name = node_get(source, "chart");
    Str url = str_strip_suffix(node_text_at(source, "repoURL"), S("/"));
    Str version = node_text_at(source, "targetRevision");
    if (node_text(name).len) {
        install->at = name->span;
        if (!str_contains(url, S("://")))
            url = str_concat(install->scope->arena, S("oci://"), url);
        install->request =
            (ChartRequest){node_text(name), str_is(version, "HEAD") ? S("") : version, url};
    } else if (str_starts(url, S("oci://")) && node_get(source, "helm")) {
        install->at = node_get(source, "repoURL")->span;
        install->request = (ChartRequest){path_base(url), version,
                                          str_slice(url, 0, str_find_last_char(url, '/'))};
    }
    return install->request.name.len > 0;
}

static void list_source(const Install *install, const SourcePath *folder, const char *why)
{
    Arena *a = install->scope->arena;
    report_unchecked(install->scope->report,
                     str_format(a, "`%.*s` of %.*s", STR_ARG(folder->path),
                                STR_ARG(object_title(a, install->owner))),
                     "%s", why);
}

static bool holds_jsonnet(Arena *a, Str dir)
{
    DirEntries entries = {0};
    Str why;
    dir_list(a, dir, &entries, &why);
    VEC_EACH (entry, &entries)
        if (path_has_extension(entry->name, ".jsonnet"))
            return true;
    return false;
}

bool argo_read_source(Install *install)
{
    Arena *a = install->scope->arena;
    const Node *source = install->source;
    read_settings(install);
    if (read_published(install))
        return true;
    SourcePath folder = application_folder(a, install->owner, source);
    Str dir;
    PathState state = folder.written ? scope_locate(install->scope, &folder, &dir) : PATH_MISSING;
    if (state == PATH_MISSING)
        return false;
    install->at = folder.written->span;
    if (state == PATH_UNKNOWN && node_get(source, "helm")) {
        install->why_not = S(WHY_ELSEWHERE);
        return true;
    }
    if (state == PATH_UNKNOWN || node_get(source, "plugin")) {
        list_source(install, &folder,
                    state == PATH_UNKNOWN ? WHY_ELSEWHERE : "a plugin renders it, and none is run");
        return false;
    }
    bool is_chart = file_info(path_join(a, dir, S("Chart.yaml"))).kind == FILE_REGULAR;
    bool is_other = node_get(source, "kustomize") || node_get(source, "directory");
    if (!is_chart && !is_other && node_count(node_get(source, "helm")))
        scope_fault(install->scope, GITOPS_MISSING_PATH, install->owner, install->at,
                    "`%.*s` has no Chart.yaml, and `helm` makes Argo CD take it for a chart",
                    STR_ARG(folder.path));
    if (!is_chart && holds_jsonnet(a, dir))
        list_source(install, &folder, "its Jsonnet files are not evaluated");
    install->path = dir;
    /* Argo CD lays this file's settings over the Application's. */
    Str overrides[] = {S(".argocd-source.yaml"),
                       str_format(a, ".argocd-source-%.*s.yaml", STR_ARG(install->owner->name))};
    for (size_t i = 0; i < COUNT(overrides); i++)
        if (file_link_info(path_join(a, dir, overrides[i])).kind != FILE_MISSING)
            install->unknown_values = overrides[i];
    return is_chart && !is_other;
}

static void add_value_file(Install *install, const Node *name, bool is_optional)
{
    Arena *a = install->scope->arena;
    Str text = node_text(name);
    SourcePath file = application_file(a, install->owner, install->source, name);
    file.is_optional = is_optional;
    bool is_pattern = str_has_char(text, '*') || str_has_char(text, '?') || str_has_char(text, '[');
    bool is_referred = str_starts(text, S("$")) && !text_is_open(text);
    if (is_pattern || str_contains(text, S("://"))) {
        install->unknown_values = is_pattern ? S("a pattern of files") : S("a URL");
    } else if (is_referred && str_has_char(file.path, '$')) {
        GitopsFault *fault =
            scope_fault(install->scope, GITOPS_MISSING_PATH, install->owner, name->span,
                        "no source of this Application has `ref: %.*s`",
                        STR_ARG(str_slice(text, 1, str_find_char(text, '/'))));
        fault->help = S("give the source that holds this file that `ref`, under `sources`");
        install->unknown_values = str_format(a, "`%.*s`", STR_ARG(text));
    } else if (!is_referred && install->request.name.len) {
        install_add_chart_file(install, name, is_optional);
    } else {
        install_add_file(install, &file);
    }
}

/* Argo CD escapes the commas of a parameter, unless it is a list: `{a,b}`. */
static Str escape_commas(Arena *a, Str value)
{
    if (str_starts(value, S("{")) && str_ends(value, S("}")))
        return value;
    return str_replace(a, str_replace(a, value, S("\\,"), S(",")), S(","), S("\\,"));
}

static void add_parameters(Install *install, const Node *list, bool as_strings)
{
    NODE_EACH_ITEM (item, list) {
        const Node *name = node_get(item, "name"), *value = node_get(item, "value");
        if (node_text(name).len && node_is_true(node_get(item, "forceString")) == as_strings)
            install_set(install, as_strings ? SET_STRING : SET_TYPED, name,
                        escape_commas(install->scope->arena, node_text(value)),
                        value ? value->span : name->span);
    }
}

void argo_gather_values(Install *install)
{
    const Node *helm = node_get(install->source, "helm"), *files = node_get(helm, "valueFiles");
    const Node *object = node_get(helm, "valuesObject"), *text = node_get(helm, "values");
    const Node *from_files = node_get(helm, "fileParameters");
    NODE_EACH_ITEM (name, files)
        if (node_text(name).len)
            add_value_file(install, name, node_is_true(node_get(helm, "ignoreMissingValueFiles")));
    /* With both, `values` is not read. */
    if (!node_is_null(object))
        install_add_values(install, object);
    else if (node_is_string(text))
        install_add_text(install, text);
    add_parameters(install, node_get(helm, "parameters"), false);
    add_parameters(install, node_get(helm, "parameters"), true);
    NODE_EACH_ITEM (item, from_files)
        if (node_text_at(item, "name").len)
            install_set(install, SET_STRING, node_get(item, "name"), UNKNOWN_VALUE, item->span);
}
