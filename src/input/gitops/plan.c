/* The catalog covers the whole tree, so that a part of it gets the same verdict when it is checked
 * alone. It is made only if a file that was asked for has one of Flux's or Argo CD's objects. */
#include "input/gitops/plan.h"

#include "base/os/file.h"
#include "base/os/path.h"
#include "input/discover/discover.h"
#include "input/gitops/catalog.h"
#include "input/resolve/kustomizations.h"
#include "kube/kustomize/kustomize.h"

enum { GITOPS_FILE_LIMIT = 8 << 20 }; /* a larger file is not searched for them beforehand */

typedef struct {
    Arena *arena;
    const Catalog *catalog;
    Input like;    /* what the tree's inputs have in common */
    StrVec walked; /* the real folders that were asked for */
    Map files;     /* the real paths of those found, to how they were spelled */
    Map roots;     /* by real folder */
    Map taken;     /* the real paths of the files that the new inputs read */
    Map covered;   /* those of them whose input reports on its whole build */
} Plan;

static bool holds_objects(const Input *input)
{
    return input->kind == INPUT_MANIFESTS || input->kind == INPUT_KUSTOMIZATION;
}

static bool mentions_gitops(const Input *input)
{
    bool is_mentioned = false;
    for (size_t i = 0; holds_objects(input) && i < input->files.len && !is_mentioned; i++) {
        Scratch scratch;
        Str text, why;
        is_mentioned = file_read(scratch_open(&scratch), input->files.items[i], GITOPS_FILE_LIMIT,
                                 &text, &why) &&
                       gitops_is_mentioned(text);
        scratch_close(&scratch);
    }
    return is_mentioned;
}

static Str real_path(Arena *a, Str path)
{
    file_real_path(a, path, &path);
    return path;
}

static Inputs whole_tree(Plan *p, const Options *options, Str tree, const Inputs *resolved)
{
    Arena *a = p->arena;
    Inputs inputs = {0};
    if (strvec_has(&p->walked, tree)) {
        VEC_EACH (input, resolved)
            if (str_eq(input->tree, tree))
                VEC_PUSH(a, &inputs, *input);
        return inputs;
    }
    Options walk = {.skip = options->skip};
    VEC_PUSH(a, &walk.paths, path_relative(a, dir_current(a), tree));
    Watch *watch = watch_swap(NULL);
    inputs = discover_inputs(a, &walk, &(Report){.arena = a});
    inputs = kustomizations_find_roots(a, &walk, &inputs);
    watch_swap(watch);
    return inputs;
}

static bool was_walked(const Plan *p, Str real)
{
    VEC_EACH (folder, &p->walked)
        if (path_within(real, *folder))
            return true;
    return false;
}

static void add_deployment(Plan *p, const Deployment *deployment, Inputs *out)
{
    Arena *a = p->arena;
    Str real = real_path(a, deployment->dir);
    const Input *root = map_get(&p->roots, real);
    Input input = root ? *root : p->like;
    bool is_whole = root ? !root->named_paths.len : was_walked(p, real);
    input.path = root ? root->path : deployment->dir;
    input.deployment = deployment;
    input.files = (StrVec){0};
    VEC_EACH (file, &deployment->files) {
        const Str *spelled = map_get(&p->files, *file);
        if (spelled)
            VEC_PUSH(a, &input.files, *spelled);
    }
    /* Nothing of it was asked for, or the config excludes all of it. */
    if (!input.files.len && (deployment->files.len || !is_whole))
        return;
    input.named_paths = is_whole ? (StrVec){0} : input.files;
    VEC_EACH (file, &deployment->files) {
        map_add(a, &p->taken, *file);
        if (is_whole)
            map_add(a, &p->covered, *file);
    }
    VEC_PUSH(a, out, input);
}

/* False if nothing is left of it. */
static bool give_way(const Plan *p, Input *input)
{
    Arena *a = p->arena;
    if (input->kind == INPUT_KUSTOMIZATION)
        return !map_has(input->named_paths.len ? &p->taken : &p->covered,
                        real_path(a, kustomize_file_in(a, input->path)));
    StrVec left = {0};
    VEC_EACH (file, &input->files)
        if (!map_has(&p->taken, real_path(a, *file)))
            VEC_PUSH(a, &left, *file);
    input->files = left;
    return left.len > 0;
}

static Inputs plan_tree(Plan *p, const Options *options, Str tree, const Inputs *inputs,
                        Report *report)
{
    Arena *a = p->arena;
    Inputs all = whole_tree(p, options, tree, inputs), deployed = {0}, out = {0};
    p->catalog = catalog_new(a, tree, &all, report);
    VEC_EACH (input, inputs) {
        if (!holds_objects(input) || !str_eq(input->tree, tree))
            continue;
        input->catalog = p->catalog;
        p->like = (Input){INPUT_KUSTOMIZATION, .tree = tree, .charts = input->charts,
                          .repository = input->repository, .catalog = p->catalog};
        if (input->kind == INPUT_KUSTOMIZATION)
            map_put(a, &p->roots, real_path(a, input->path), input);
        VEC_EACH (file, &input->files)
            map_put(a, &p->files, real_path(a, *file), file);
    }
    VEC_EACH (deployment, &p->catalog->deployments)
        add_deployment(p, *deployment, &deployed);
    VEC_EACH (input, inputs) {
        Input rest = *input;
        if (rest.catalog != p->catalog || give_way(p, &rest))
            VEC_PUSH(a, &out, rest);
    }
    VEC_APPEND(a, &out, &deployed);
    return out;
}

static void list_helmfiles(const Input *input, Report *report)
{
    VEC_EACH (file, &input->files) {
        if (str_starts(path_base(*file), S("helmfile.")) ||
            str_is(path_base(path_dir(*file)), "helmfile.d"))
            report_unchecked(report, *file,
                             "helmfile's releases are not read; pipe `helmfile template` to "
                             "`preflight lint -`");
    }
}

Inputs gitops_plan(Arena *a, const Options *options, const Inputs *found, const Inputs *resolved,
                   Report *report)
{
    Inputs inputs = *resolved;
    StrVec trees = {0}, walked = {0};
    VEC_EACH (input, found) {
        if (input->kind == INPUT_MANIFESTS && !input->named)
            VEC_PUSH(a, &walked, real_path(a, input->path));
        list_helmfiles(input, report);
    }
    VEC_EACH (input, resolved)
        if (input->tree.len && !strvec_has(&trees, input->tree) && mentions_gitops(input))
            VEC_PUSH(a, &trees, input->tree);
    VEC_EACH (tree, &trees)
        inputs = plan_tree(&(Plan){a, .walked = walked}, options, *tree, &inputs, report);
    return inputs;
}
