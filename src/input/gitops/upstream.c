/* Git's remotes say so if there are any that fit. In a fork, a mirror or an unpacked archive there
 * are none, and then a source is this tree if most of the paths that are asked of it are here. */
#include "input/gitops/upstream.h"

#include "base/os/file.h"
#include "base/os/git.h"
#include "base/os/path.h"
#include "syntax/semver/semver.h"

typedef struct {
    Map paths;
    size_t found;
} Tally;

enum { CLEAR_LEAD = 4 }; /* times as many paths */

/* `owner/name`, which is the same over SSH and HTTPS. */
static Str repository_name(Arena *a, Str url)
{
    Str path = str_strip_suffix(str_strip_suffix(url, S("/")), S(".git"));
    path = path_clean(a, str_replace(a, str_lower(a, path), S(":"), S("/")));
    return path_join(a, path_base(path_dir(path)), path_base(path));
}

static Str side_branch(Str revision)
{
    revision = str_strip_prefix(revision, S("refs/heads/"));
    return STR_IN(revision, "HEAD", "main", "master") ? S("") : revision;
}

/* Argo CD has one field for branches, tags, ranges and commits. */
static bool is_tag_or_commit(Arena *a, Str revision)
{
    SemverConstraint range = {0};
    Str why;
    bool is_hex = revision.len >= 7;
    for (size_t i = 0; i < revision.len; i++)
        is_hex &= char_hex_value(revision.ptr[i]) >= 0;
    return is_hex || str_starts(revision, S("refs/tags/")) ||
           (revision.len && semver_constraint_parse(a, revision, &range, &why));
}

Upstream upstream_of_argo(Arena *a, const Node *source)
{
    Upstream upstream = {.url = node_text_at(source, "repoURL"),
                         .revision = side_branch(node_text_at(source, "targetRevision"))};
    upstream.name =
        str_join(a, (Str[]){repository_name(a, upstream.url), upstream.revision}, 2, S("@"));
    upstream.is_pinned = is_tag_or_commit(a, upstream.revision);
    upstream.is_packed = str_starts(upstream.url, S("oci://"));
    return upstream;
}

Upstream upstream_of_flux(Arena *a, const Node *reference, const Node *spec)
{
    const Node *ref = node_get(spec, "ref");
    Str kind = node_text_at(reference, "kind");
    bool is_git = str_is(kind, "GitRepository");
    Upstream upstream = {
        .url = is_git ? node_text_at(spec, "url") : S(""),
        .revision = side_branch(str_or(node_text_at(ref, "name"), node_text_at(ref, "branch"))),
        .is_packed = !is_git || node_get(spec, "include") || node_get(spec, "recurseSubmodules")};
    upstream.is_pinned = node_get(ref, "commit") || node_get(ref, "semver") ||
                         node_get(ref, "digest") || (is_git && node_get(ref, "tag")) ||
                         is_tag_or_commit(a, str_or(upstream.revision, node_text_at(ref, "tag")));
    upstream.name = str_join(a, (Str[]){kind, node_text_at(reference, "name")}, 2, S(" "));
    return upstream;
}

Upstreams upstreams_new(Arena *a, Str tree)
{
    Upstreams upstreams = {.root = path_relative(a, dir_current(a), tree)};
    Str lines, line, key, url, why;
    if (file_link_info(path_join(a, tree, S(".git"))).kind == FILE_MISSING ||
        !GIT(a, tree, &lines, &why, "config", "--get-regexp", "^remote\\..*\\.url$"))
        return upstreams;
    while (str_next_line(&lines, &line))
        if (str_cut(line, ' ', &key, &url))
            VEC_PUSH(a, &upstreams.remotes, repository_name(a, url));
    return upstreams;
}

static bool is_a_remote(Arena *a, const Upstreams *upstreams, const Upstream *upstream)
{
    return upstream->url.len && strvec_has(&upstreams->remotes, repository_name(a, upstream->url));
}

void upstreams_note_path(Arena *a, Upstreams *upstreams, const Upstream *upstream, Str path)
{
    upstreams->has_remote_source |= is_a_remote(a, upstreams, upstream);
    path = str_drop(path_join(a, S("/"), path), 1);
    /* Every repository has a top folder. */
    if (!path.len || str_has_char(path, '$'))
        return;
    Tally *tally = MAP_ENSURE(a, &upstreams->tallies, upstream->name, Tally);
    if (map_add(a, &tally->paths, path))
        tally->found += file_link_info(path_join(a, upstreams->root, path)).kind != FILE_MISSING;
    if (tally->found > upstreams->leader_found) {
        upstreams->leader_found = tally->found;
        upstreams->leader_url = upstream->url;
    }
}

/* A private repository may be laid out as the public one is, so the one or two paths that are
 * asked of it are here too. But so are dozens of another source. */
static bool is_outdone(Arena *a, const Upstreams *upstreams, const Upstream *upstream,
                       const Tally *tally)
{
    return upstream->url.len && tally->found * CLEAR_LEAD < upstreams->leader_found &&
           !str_eq(repository_name(a, upstream->url), repository_name(a, upstreams->leader_url));
}

UpstreamPlace upstreams_place(Arena *a, const Upstreams *upstreams, const Upstream *upstream)
{
    const Tally *tally = map_get(&upstreams->tallies, upstream->name);
    bool is_remote = is_a_remote(a, upstreams, upstream);
    bool is_other = !is_remote && upstream->url.len && upstreams->has_remote_source;
    bool has_most = tally && tally->found && tally->found * 2 >= tally->paths.len &&
                    !is_outdone(a, upstreams, upstream, tally);
    if (upstream->is_pinned || is_other || !(is_remote || has_most))
        return UPSTREAM_ELSEWHERE;
    return upstream->revision.len || upstream->is_packed ? UPSTREAM_LIKE_HERE : UPSTREAM_HERE;
}
