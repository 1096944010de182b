/* Looks a registry up as the docker command does: its own helper, the default helper, `auths`. */
#include "image/oci/credentials.h"

#include "base/core/encoding.h"
#include "base/core/utf8.h"
#include "base/os/file.h"
#include "base/os/path.h"
#include "base/os/process.h"
#include "syntax/json/read.h"

enum { CONFIG_SIZE_LIMIT = 8 << 20, HELPER_SECONDS = 30 };

static Str config_path(Arena *a)
{
    Str file = process_env("REGISTRY_AUTH_FILE"), folder = process_env("DOCKER_CONFIG");
    Str home = process_env("HOME");
    if (file.len)
        return file;
    if (folder.len)
        return path_join(a, folder, S("config.json"));
    return home.len ? path_join(a, home, S(".docker/config.json")) : (Str){0};
}

/* Keys are hosts or URLs; Podman's may also name a part of the registry. */
static bool key_matches(Str key, const ImageRef *ref)
{
    Str bare = str_strip_prefix(str_strip_prefix(key, S("https://")), S("http://")), host, path;
    str_cut(bare, '/', &host, &path);
    if (STR_IN(host, "index.docker.io", "registry-1.docker.io"))
        host = S("docker.io");
    return str_eq_nocase(host, ref->registry) &&
           (bare.len < key.len || !path.len || path_within(ref->repository, path));
}

static const cJSON *entry_for(const cJSON *table, const ImageRef *ref)
{
    const cJSON *best = NULL;
    JSON_EACH (entry, table) {
        if (key_matches(str_from(entry->string), ref) &&
            (!best || strlen(entry->string) > strlen(best->string)))
            best = entry;
    }
    return best;
}

static bool ask_helper(Arena *a, Str helper, const ImageRef *ref, Credentials *out, Str *why)
{
    Str program = str_concat(a, S("docker-credential-"), helper),
        cause = S("its name holds a slash");
    Command command = {
        .input =
            str_is(ref->registry, "docker.io") ? S("https://index.docker.io/v1/") : ref->registry,
        .timeout_seconds = HELPER_SECONDS,
    };
    VEC_PUSH(a, &command.argv, program);
    VEC_PUSH(a, &command.argv, S("get"));
    CommandResult result;
    if (str_contains(helper, S("/")) || !process_run(a, &command, &result, &cause)) {
        *why = str_format(a, "the credential helper `%s` could not be run: %.*s", program.ptr,
                          STR_ARG(cause));
        return false;
    }
    if (result.status && str_contains(result.output, S("credentials not found")))
        return true;
    const cJSON *reply = result.status ? NULL : json_read(a, result.output);
    if (!reply) {
        *why = str_format(a, "the credential helper `%s` gave no log-in (exit status %d)",
                          program.ptr, result.status);
        return false;
    }
    Str user = json_read_text(reply, "Username"), secret = json_read_text(reply, "Secret");
    *out = str_is(user, "<token>") ? (Credentials){.identity_token = secret}
                                   : (Credentials){.user = user, .password = secret};
    return true;
}

static bool read_entry(Arena *a, const cJSON *entry, Credentials *out)
{
    *out = (Credentials){.user = json_read_text(entry, "username"),
                         .password = json_read_text(entry, "password"),
                         .identity_token = json_read_text(entry, "identitytoken"),
                         .access_token = json_read_text(entry, "registrytoken")};
    Str encoded = json_read_text(entry, "auth"), pair;
    return !encoded.len || (base64_decode(a, encoded, &pair, NULL) &&
                            str_cut(pair, ':', &out->user, &out->password));
}

static bool find_in(Arena *a, Str path, const ImageRef *ref, Credentials *out, Str *why)
{
    *out = (Credentials){0};
    Str text, cause = S("it is not JSON");
    if (!path.len || file_info(path).kind == FILE_MISSING)
        return true;
    const cJSON *config = NULL;
    if (file_read(a, path, CONFIG_SIZE_LIMIT, &text, &cause))
        config = json_read(a, str_trim(text).len ? text_decode(a, text, NULL) : S("{}"));
    if (!config) {
        *why = str_format(a, "%.*s cannot be read: %.*s", STR_ARG(path), STR_ARG(cause));
        return false;
    }
    const cJSON *own = entry_for(cJSON_GetObjectItem(config, "credHelpers"), ref);
    Str helper = own ? str_from(cJSON_GetStringValue(own)) : json_read_text(config, "credsStore");
    if (helper.len && !ask_helper(a, helper, ref, out, why))
        return false;
    if (out->user.len || out->identity_token.len ||
        read_entry(a, entry_for(cJSON_GetObjectItem(config, "auths"), ref), out))
        return true;
    *why = str_format(a, "in %.*s, `auth` for %.*s is not user:password in base64", STR_ARG(path),
                      STR_ARG(ref->registry));
    return false;
}

bool credentials_find(Arena *a, const ImageRef *ref, Str first, Credentials *out, Str *why)
{
    if (!find_in(a, first, ref, out, why))
        return false;
    return credentials_exist(out) || find_in(a, config_path(a), ref, out, why);
}
