/* Finds Helm's files as Helm does. */
#include "input/fetch/helm_config.h"

#include "base/os/file.h"
#include "base/os/path.h"
#include "base/os/process.h"
#include "syntax/yaml/load.h"

static Str config_folder(Arena *a)
{
    Str own = process_env("HELM_CONFIG_HOME"), base = process_env("XDG_CONFIG_HOME");
    if (own.len || base.len)
        return str_or(own, path_join(a, base, S("helm")));
    Str on_a_mac = path_join(a, process_env("HOME"), S("Library/Preferences/helm"));
    if (file_info(on_a_mac).kind == FILE_DIRECTORY)
        return on_a_mac;
    return path_join(a, str_or(process_env("HOME"), S("/")), S(".config/helm"));
}

Str helm_config_registry_logins(Arena *a)
{
    return str_or(process_env("HELM_REGISTRY_CONFIG"),
                  path_join(a, config_folder(a), S("registry/config.json")));
}

static Str without_slash(Str url)
{
    return str_strip_suffix(url, S("/"));
}

static HelmRepository read_entry(const Node *entry)
{
    return (HelmRepository){
        .url = without_slash(node_text_at(entry, "url")),
        .user = node_text_at(entry, "username"),
        .password = node_text_at(entry, "password"),
        .ca_file = node_text_at(entry, "caFile"),
        .certificate_file = node_text_at(entry, "certFile"),
        .key_file = node_text_at(entry, "keyFile"),
        .skips_verification = node_is_true(node_get(entry, "insecure_skip_tls_verify")),
    };
}

HelmRepository helm_config_repository(Arena *a, Str address)
{
    HelmRepository found = {.url = without_slash(address)};
    Str name = address, why;
    bool is_alias = str_take_prefix(&name, S("@")) || str_take_prefix(&name, S("alias:"));
    if (str_starts(address, S("oci://")))
        return found;
    Str path = str_or(process_env("HELM_REPOSITORY_CONFIG"),
                      path_join(a, config_folder(a), S("repositories.yaml")));
    const Source *source = file_load(a, path, &why);
    YamlError error;
    const Node *root = source ? yaml_load(a, source, &error) : NULL;
    const Node *entries = node_get(root, "repositories");
    NODE_EACH_ITEM (entry, entries) {
        HelmRepository listed = read_entry(entry);
        if (is_alias ? str_eq(node_text_at(entry, "name"), name) : str_eq(listed.url, found.url))
            return listed;
    }
    if (source && !root)
        found.problem = str_format(a, "Helm's %.*s does not parse", STR_ARG(path));
    else if (is_alias)
        found.problem =
            str_format(a, "Helm knows no repository `%.*s`: run `helm repo add %.*s URL`",
                       STR_ARG(name), STR_ARG(name));
    return found;
}
