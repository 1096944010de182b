/* Each changed file is read as it was and as it is, by the readers that a run uses. */
#include "cli/filter/changed_losses.h"

#include "base/core/utf8.h"
#include "base/os/file.h"
#include "base/os/path.h"
#include "cluster/packs/recognise.h"
#include "input/resolve/clues.h"
#include "kube/gitops.h"
#include "kube/kustomize/kustomize.h"
#include "syntax/yaml/load.h"

enum { FILES_RECALLED = 500 }; /* each takes a run of git */

/* What one version of a file says of the rest of the repository. */
typedef struct {
    Clues clues;
    StrVec paths;
} Said;

typedef struct {
    Changes *changes;
    Arena *scratch;
    Str file;
    StrVec released;
} Search;

static void add_deployed_path(const Search *s, const Node *source, Said *said)
{
    Str path = node_text_at(source, "path");
    if (path.len)
        VEC_PUSH(s->scratch, &said->paths,
                 path_clean(s->scratch, path_join(s->scratch, s->changes->root, path)));
}

static void read_paths(const Search *s, Str text, Said *said)
{
    Arena *a = s->scratch;
    bool is_kustomization = kustomize_is_file_name(path_base(s->file));
    YamlDocuments documents = {0};
    YamlError error;
    if (is_kustomization || gitops_is_mentioned(text))
        yaml_load_all(a, source_span(source_new(a, s->file, text_decode(a, text, NULL))),
                      &documents, &error);
    VEC_EACH (document, &documents) {
        const Node *spec = node_get(document->root, "spec");
        if (is_kustomization && !spec) {
            StrVec named = kustomize_paths_named(a, path_dir(s->file), document->root);
            VEC_APPEND(a, &said->paths, &named);
        }
        add_deployed_path(s, spec, said);
        add_deployed_path(s, node_get(spec, "source"), said);
        NODE_EACH_ITEM (source, node_get(spec, "sources"))
            add_deployed_path(s, source, said);
    }
}

static Said read_version(const Search *s, Str text)
{
    Said said = {.clues.arena = s->scratch};
    Str path = path_relative(s->scratch, s->changes->working_dir, s->file);
    if (clues_is_manifest(path))
        clues_from_manifest(&said.clues, path, text);
    if (clues_is_code(path))
        clues_from_code(&said.clues, path, text);
    read_paths(s, text, &said);
    return said;
}

static void add_lost_keys(Changes *changes, const Map *before, const Map *now)
{
    MAP_EACH (entry, before)
        if (!map_has(now, entry->key))
            map_add(changes->arena, &changes->lost_clues, str_copy(changes->arena, entry->key));
}

/* Another tag of an image sets the same labels. */
static void add_lost_images(const Search *s, const Map *before, const Map *now)
{
    Arena *a = s->changes->arena;
    Map kept = {0};
    MAP_EACH (image, now)
        map_add(s->scratch, &kept, image_repository(image->key));
    MAP_EACH (image, before)
        if (!map_has(&kept, image_repository(image->key)))
            map_add(a, &s->changes->lost_images, str_copy(a, image_repository(image->key)));
}

/* A chart does not know which keys it will ask about until it is rendered, so for
 * "charts/web:host" the clue is its folder. */
static void add_lost_values(Changes *changes, const Map *before, const Map *now)
{
    MAP_EACH (entry, before) {
        Str folder = str_slice(entry->key, 0, str_find_char(entry->key, ':'));
        if (!map_has(now, entry->key))
            map_add(changes->arena, &changes->lost_clues, str_copy(changes->arena, folder));
    }
}

static void compare_versions(void *search)
{
    Search *s = search;
    Changes *changes = s->changes;
    Str earlier, text = {0}, why;
    if (changes_earlier_text(changes, s->file, &earlier) != EARLIER_KNOWN)
        return;
    if (file_link_info(s->file).kind == FILE_REGULAR)
        file_read(s->scratch, s->file, FILE_SIZE_LIMIT, &text, &why);
    Said before = read_version(s, earlier), now = read_version(s, text);
    add_lost_keys(changes, &before.clues.crds, &now.clues.crds);
    add_lost_keys(changes, &before.clues.mutated, &now.clues.mutated);
    add_lost_keys(changes, &before.clues.habits, &now.clues.habits);
    add_lost_keys(changes, &before.clues.label_keys, &now.clues.label_keys);
    add_lost_keys(changes, &before.clues.set_labels, &now.clues.set_labels);
    add_lost_keys(changes, &before.clues.replaced, &now.clues.replaced);
    add_lost_keys(changes, &before.clues.named_files, &now.clues.named_files);
    add_lost_keys(changes, &before.clues.tested_files, &now.clues.tested_files);
    add_lost_keys(changes, &before.clues.set_fields, &now.clues.set_fields);
    add_lost_keys(changes, &before.clues.made_files, &now.clues.made_files);
    add_lost_keys(changes, &before.clues.copied, &now.clues.copied);
    add_lost_keys(changes, &before.clues.embedded, &now.clues.embedded);
    add_lost_values(changes, &before.clues.given_values, &now.clues.given_values);
    add_lost_images(s, &before.clues.images, &now.clues.images);

    Map still_used = {0};
    VEC_EACH (path, &now.paths)
        map_add(s->scratch, &still_used, *path);
    VEC_EACH (path, &before.paths)
        if (!map_has(&still_used, *path) && path_within(*path, changes->root))
            VEC_PUSH(changes->arena, &s->released, str_copy(changes->arena, *path));
}

static StrVec files_to_recall(const Changes *changes)
{
    StrVec files = {0};
    MAP_EACH (entry, &changes->files) {
        Str file = entry->key;
        if (clues_is_manifest(file) || clues_is_code(file) ||
            kustomize_is_file_name(path_base(file)))
            VEC_PUSH(changes->arena, &files, file);
    }
    return files;
}

StrVec changed_losses_find(Changes *changes)
{
    Search search = {changes, arena_child(changes->arena)};
    StrVec files = changes->base.len ? files_to_recall(changes) : (StrVec){0};
    bool is_known = files.len <= FILES_RECALLED;
    for (size_t i = 0; is_known && i < files.len; i++) {
        GuardFailure failure;
        search.file = files.items[i];
        is_known = guard_run(compare_versions, &search, &failure);
        arena_reset(search.scratch);
    }
    if (!is_known)
        VEC_PUSH(changes->arena, &search.released, changes->root);
    return search.released;
}
