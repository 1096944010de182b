/* A test's files look like manifests, but many are patterns to match, or are wrong on purpose. */
#include "input/drivers/test_suites.h"

#include "base/os/file.h"
#include "base/os/path.h"
#include "input/discover/walk.h"
#include "lint/engine.h"

/* In rising order: a file that one step installs and another asserts is installed. */
typedef enum { USE_UNKNOWN, USE_NOT_INSTALLED, USE_MERGED, USE_INSTALLED } Use;

typedef struct {
    TestSuites *suites;
    Str folder;
} Test;

static Str path_of(const Test *test, const Node *name)
{
    return path_resolve(test->suites->arena, test->folder, node_text(name));
}

static bool is_own_file(const Test *test, const Node *name)
{
    Str way = path_clean(test->suites->arena, node_text(name));
    return !str_starts(way, S("../")) && !path_is_absolute(way);
}

static void note_use(const Test *test, const Node *name, Use use)
{
    if (!node_text(name).len)
        return;
    Use *known = MAP_ENSURE(test->suites->arena, &test->suites->uses, path_of(test, name), Use);
    *known = MAX(*known, use);
}

/* `apply` patches an object that is there, such as one that the operator has made. A file from
 * outside the test, such as ../../config/samples/a.yaml, is for others to install too. */
static Use chainsaw_use(const Test *test, Str operation, const Node *settings)
{
    bool may_be_refused = node_get(settings, "expect");
    if (may_be_refused || STR_IN(operation, "assert", "error", "delete"))
        return USE_NOT_INSTALLED;
    bool merges = str_is(operation, "apply") && is_own_file(test, node_get(settings, "file"));
    return merges || str_is(operation, "patch") ? USE_MERGED : USE_INSTALLED;
}

/* try: [{assert: {file: ready.yaml}}] */
static void read_chainsaw_step(const Test *test, const Node *step)
{
    NODE_EACH_PAIR (block, step)
        NODE_EACH_ITEM (item, &block->value)
            NODE_EACH_PAIR (operation, item)
                note_use(test, node_get(&operation->value, "file"),
                         chainsaw_use(test, node_text(&operation->key), &operation->value));
}

/* The spec of a StepTemplate is one step. */
static void read_chainsaw(const Test *test, const Node *spec)
{
    const Node *steps = node_get(spec, "steps");
    read_chainsaw_step(test, spec);
    NODE_EACH_ITEM (step, steps)
        read_chainsaw_step(test, step);
}

static void read_kuttl_step(const Test *test, const Node *root)
{
    NODE_EACH_PAIR (pair, root)
        if (STR_IN(node_text(&pair->key), "assert", "error"))
            NODE_EACH_ITEM (name, &pair->value)
                note_use(test, name, USE_NOT_INSTALLED);
}

/* These tools have no cluster: they hold samples against a policy. The policy is a real manifest,
 * and so may be a sample from outside the test's folder. */
static void read_samples(const Test *test, const Node *node, bool names_samples)
{
    if (names_samples && is_own_file(test, node))
        note_use(test, node, USE_NOT_INSTALLED);
    NODE_EACH_ITEM (item, node)
        read_samples(test, item, names_samples);
    NODE_EACH_PAIR (pair, node)
        read_samples(test, &pair->value,
                     STR_IN(node_text(&pair->key), "resources", "targetResources",
                            "patchedResource", "patchedResources", "generatedResource",
                            "cloneSourceResource", "object", "inventory"));
}

TestSuites test_suites_new(Arena *a, Str tree)
{
    return (TestSuites){a, dir_current(a), tree};
}

/* Tests share files through links and variables, as with tests/common/ready.yaml. So all below a
 * folder of tests counts as one. */
static Str suite_of(const TestSuites *suites, Str path)
{
    Str file = path_resolve(suites->arena, suites->here, path);
    return str_or(walk_tests_around(suites->tree, file), path_dir(file));
}

/* KUTTL needs no file that defines the test, and knows these by name: 00-assert.yaml,
 * 01-errors.yaml. Outside a folder of tests, 02-errors-pages.yaml is as likely a web server's. */
static bool is_assertion(const TestSuites *suites, Str path)
{
    Str number, rest;
    uint64_t step;
    if (!str_cut(path_base(path), '-', &number, &rest) || !str_to_u64(number, &step))
        return false;
    if (str_starts(rest, S("assert.")) || str_starts(rest, S("assert-")) ||
        str_starts(rest, S("errors.")))
        return true;
    Str file = path_resolve(suites->arena, suites->here, path);
    return str_starts(rest, S("errors-")) && walk_tests_around(suites->tree, file).len;
}

void test_suites_read(TestSuites *suites, Str path, const Node *root)
{
    Str group, version, kind = node_text_at(root, "kind");
    Test test = {suites, path_dir(path)};
    str_cut(node_text_at(root, "apiVersion"), '/', &group, &version);
    bool is_chainsaw = str_is(group, "chainsaw.kyverno.io") && STR_IN(kind, "Test", "StepTemplate");
    bool is_kuttl = str_is(group, "kuttl.dev") && STR_IN(kind, "TestStep", "TestAssert");
    /* Kyverno's CLI keeps its samples there, and some outlive their test. */
    bool is_kyverno_sample = str_is(path_base(test.folder), ".kyverno-test");
    if (is_chainsaw || is_kuttl || is_kyverno_sample || is_assertion(suites, path))
        map_add(suites->arena, &suites->folders, suite_of(suites, path));
    if (is_chainsaw)
        read_chainsaw(&test, node_get(root, "spec"));
    else if (is_kuttl)
        read_kuttl_step(&test, root);
    else if (STR_IN(group, "cli.kyverno.io", "test.gatekeeper.sh"))
        read_samples(&test, root, false);
}

/* A file among tests that do not name it is a step of KUTTL's, or a script or a pattern of
 * names brings it in. */
static Use use_of(const TestSuites *suites, const Source *file)
{
    const Use *use = map_get(&suites->uses, path_clean(suites->arena, file->path));
    if (use)
        return *use;
    return map_has(&suites->folders, suite_of(suites, file->path)) ? USE_MERGED : USE_UNKNOWN;
}

static bool is_left_out(const TestSuites *suites, const Source *file, Report *report)
{
    if (!file || use_of(suites, file) != USE_NOT_INSTALLED)
        return false;
    report_unchecked(report, file->path,
                     "a test only compares with it, or expects it to be refused");
    return true;
}

void test_suites_apply(TestSuites *suites, Release *release, Diags *diags, Report *report)
{
    if (!suites->uses.len && !suites->folders.len)
        return;
    Objects all = release->objects;
    release->objects.len = release->crds.len = 0;
    VEC_EACH (each, &all) {
        Object *object = *each;
        if (is_left_out(suites, object->document.source, report))
            continue;
        object->partial |= use_of(suites, object->document.source) == USE_MERGED;
        release_add(diags->arena, release, object);
    }
    size_t kept = 0;
    VEC_EACH (d, &diags->list)
        if (!is_left_out(suites, (*d)->at.source, report))
            diags->list.items[kept++] = *d;
    diags->list.len = kept;
}
