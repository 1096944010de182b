/* The manifests are read at the first question, and the code only at one that needs it. */
#include "input/resolve/repository.h"

#include "base/core/watch.h"
#include "base/os/path.h"
#include "cluster/packs/pattern.h"
#include "cluster/packs/recognise.h"
#include "input/discover/walk.h"
#include "input/resolve/clues.h"
#include "invocation/surroundings.h"
#include "kube/crd.h"

typedef enum { PART_MANIFESTS, PART_CODE, PART_COUNT } TreePart;

/* A component among the repository's images. */
typedef struct {
    const Component *component;
    const StrVec *files; /* that name the image */
} Labeller;

typedef struct {
    Repository answers; /* first, so that one can be cast to the other */
    Arena *arena;
    Str tree;
    pthread_mutex_t lock;
    TreePart reading;
    bool is_read[PART_COUNT];
    Clues clues;
    Map crds_of_file; /* to Objects */
    Map agreed;       /* "Kind.group/version" to its CRD, or to NULL */
    bool knows_labellers;
    VEC(Labeller) labellers;
} Index;

/* A question, with room for its answer. */
typedef struct {
    Index *index;
    const Packs *packs;
    Str key, group, version, kind;
    Str user;            /* the file that needs a label, or the test that reads `key` */
    const StrVec *files; /* that the answer rests on */
    const Object *crd;
    bool is_yes;
    Watch *watch; /* of the input that asks */
} Question;

static bool visit(void *data, Str path, FileKind kind)
{
    Index *index = data;
    bool is_for_manifests = index->reading == PART_MANIFESTS;
    Scratch scratch;
    Arena *a = scratch_open(&scratch);
    Str text, why;
    bool enters =
        kind == FILE_DIRECTORY && !walk_is_vendored(a, path) && !walk_test_data_language(a, path);
    bool is_wanted =
        kind == FILE_REGULAR && (is_for_manifests ? clues_is_manifest(path) : clues_is_code(path));
    if (is_wanted && file_read(a, path, REPOSITORY_FILE_LIMIT, &text, &why))
        (is_for_manifests ? clues_from_manifest : clues_from_code)(&index->clues, path, text);
    scratch_close(&scratch);
    return enters;
}

static void read_part(Index *index, TreePart part)
{
    Arena *a = index->arena;
    Report unwanted = {.arena = a};
    if (index->is_read[part])
        return;
    index->reading = part;
    index->is_read[part] = true;
    walk_folder(a, &(FolderWalk){.root = path_relative(a, dir_current(a), index->tree),
                                 .visit = visit,
                                 .data = index,
                                 .report = &unwanted});
}

/* Whichever input asks first must not be charged for the walk, or seem to depend on every file. */
static void ask(void (*answer)(void *question), Question *question)
{
    Index *index = question->index;
    GuardCleanup locked;
    GuardFailure failure;
    guard_lock(&locked, &index->lock);
    question->watch = watch_swap(NULL);
    bool finished = guard_run(answer, question, &failure);
    watch_swap(question->watch);
    if (!finished && failure.out_of_memory) {
        memset(index->is_read, 0, sizeof index->is_read);
        guard_raise(failure);
    }
    if (question->files)
        VEC_EACH (file, question->files)
            watch_note(ACCESS_READ, *file);
    guard_pop(&locked);
}

/* The answer also rests on the files that said so before a change, which are not among these. */
static const StrVec *files_that_say(const Question *q, const Map *clues, Str key)
{
    Watch *none = watch_swap(q->watch);
    watch_note(ACCESS_CLUE, key);
    watch_swap(none);
    return map_get(clues, key);
}

static void find_crd_files(void *data)
{
    Question *q = data;
    read_part(q->index, PART_MANIFESTS);
    Scratch scratch;
    Str name = str_join(scratch_open(&scratch), (Str[]){q->kind, q->group}, 2, S("."));
    q->files = files_that_say(q, &q->index->clues.crds, name);
    scratch_close(&scratch);
}

static Str crd_file(Repository *self, Str group, Str name)
{
    Question q = {(Index *)self, .group = group, .kind = name};
    ask(find_crd_files, &q);
    return q.files ? q.files->items[0] : (Str){0};
}

/* The documents that parse: a chart's template may have some that do. */
static const Objects *crds_in(Index *index, Str path)
{
    Arena *a = index->arena;
    Objects *crds = map_get(&index->crds_of_file, path);
    if (crds)
        return crds;
    crds = MAP_ENSURE(a, &index->crds_of_file, path, Objects);
    Str why;
    const Source *source = file_load(a, path, &why);
    if (!source)
        return crds;
    for (Span rest = source_span(source), text; yaml_next_document(&rest, &text);) {
        YamlDocument document;
        YamlError error;
        if (str_contains(span_text(text), S("CustomResourceDefinition")) &&
            yaml_load_first(a, text, &document, &error))
            objects_from_document(a, &document, crds);
    }
    return crds;
}

/* A repository may keep the CRDs of its old releases too, and then none is known to apply. */
static const Object *agreed_crd(const Question *q)
{
    const Object *found = NULL;
    VEC_EACH (file, q->files) {
        const Object *crd = crd_find(crds_in(q->index, *file), q->group, q->kind);
        const Node *schema = crd_schema(crd, q->version).json;
        if (!crd || (found && !node_equal(crd_schema(found, q->version).json, schema)))
            return NULL;
        found = crd;
    }
    return found;
}

static void find_crd(void *data)
{
    Question *q = data;
    Index *index = q->index;
    find_crd_files(q);
    if (!q->files)
        return;
    if (!map_has(&index->agreed, q->key))
        map_put(index->arena, &index->agreed, str_copy(index->arena, q->key), agreed_crd(q));
    q->crd = map_get(&index->agreed, q->key);
}

static const Object *crd(Repository *self, Str group, Str version, Str kind)
{
    Scratch scratch;
    Str key = str_join(scratch_open(&scratch), (Str[]){kind, group, version}, 3, S("/"));
    Question q = {(Index *)self, .key = key, .group = group, .version = version, .kind = kind};
    ask(find_crd, &q);
    scratch_close(&scratch);
    return q.crd;
}

static void find_mutator(void *data)
{
    Question *q = data;
    const Clues *clues = &q->index->clues;
    read_part(q->index, PART_MANIFESTS);
    Scratch scratch;
    Str name = str_join(scratch_open(&scratch), (Str[]){q->kind, q->group}, 2, S("."));
    const StrVec *plurals = map_get(&clues->plurals, name);
    scratch_close(&scratch);
    const StrVec *for_group = files_that_say(q, &clues->mutated, q->group);
    if (!plurals || !for_group)
        return;
    q->files = files_that_say(q, &clues->mutated, plurals->items[0]);
    const StrVec *for_all = files_that_say(q, &clues->mutated, S("*"));
    if (!q->files && for_all && strvec_has(for_all, for_group->items[0]))
        q->files = for_group;
}

static Str mutated_by(Repository *self, Str group, Str kind)
{
    Question q = {(Index *)self, .group = group, .kind = kind};
    ask(find_mutator, &q);
    return q.files ? q.files->items[0] : (Str){0};
}

/* What a test installs or labels is there only for that test, and not for whoever installs
 * deploy/agent.yaml. */
static bool reaches_user(const Question *q, const StrVec *files)
{
    Scratch scratch;
    Arena *a = scratch_open(&scratch);
    Str here = dir_current(a), tree = q->index->tree, user = path_resolve(a, here, q->user);
    bool reaches = false;
    for (size_t i = 0; files && i < files->len && !reaches; i++) {
        Str tests = walk_tests_around(tree, path_resolve(a, here, files->items[i]));
        reaches = !tests.len || path_within(user, tests);
    }
    scratch_close(&scratch);
    return reaches;
}

static bool offers_label(const Component *component, Str key)
{
    VEC_EACH (offer, &component->provides->labels)
        if (pattern_match_any(&offer->keys, key) && !offer->pci)
            return true;
    return false;
}

/* The packs say which labels the repository's images set. */
static bool image_sets_label(Question *q)
{
    Index *index = q->index;
    if (!index->knows_labellers)
        MAP_EACH (image, &index->clues.images) {
            Components found = recognise_image(index->arena, q->packs, image->key);
            VEC_EACH (component, &found)
                VEC_PUSH(index->arena, &index->labellers, (Labeller){*component, image->value});
        }
    index->knows_labellers = true;
    VEC_EACH (labeller, &index->labellers)
        if (offers_label(labeller->component, q->key) && reaches_user(q, labeller->files))
            return true;
    return false;
}

/* That no image sets the label may be so only since a change took one away. */
static void note_possible_labellers(const Question *q)
{
    if (!q->watch)
        return;
    Scratch scratch;
    PackList list = packs_with(scratch_open(&scratch), q->packs, "components");
    Watch *none = watch_swap(q->watch);
    VEC_EACH (pack, &list)
        VEC_EACH (component, &(*pack)->components) {
            if (!offers_label(component, q->key))
                continue;
            VEC_EACH (match, &component->condition.when)
                VEC_EACH (pattern, &match->image)
                    watch_note(ACCESS_IMAGE, *pattern);
        }
    watch_swap(none);
    scratch_close(&scratch);
}

static void find_labeller(void *data)
{
    Question *q = data;
    const Clues *clues = &q->index->clues;
    read_part(q->index, PART_MANIFESTS);
    q->is_yes = image_sets_label(q);
    if (q->is_yes)
        return;
    note_possible_labellers(q);
    read_part(q->index, PART_CODE);
    q->files = files_that_say(q, &clues->set_labels, q->key);
    if (!reaches_user(q, q->files) &&
        reaches_user(q, files_that_say(q, &clues->habits, HABIT_EDITS_NODES)))
        q->files = files_that_say(q, &clues->label_keys, q->key);
    q->is_yes = reaches_user(q, q->files);
}

static bool sets_label(Repository *self, const Packs *packs, Str key, Str user)
{
    Question q = {(Index *)self, packs, key, .user = user};
    ask(find_labeller, &q);
    return q.is_yes;
}

static void find_replacer(void *data)
{
    Question *q = data;
    read_part(q->index, PART_CODE);
    q->files = files_that_say(q, &q->index->clues.replaced, q->key);
}

static bool replaces(Repository *self, Str text)
{
    Question q = {(Index *)self, .key = text};
    ask(find_replacer, &q);
    return q.files != NULL;
}

static void find_loader(void *data)
{
    Question *q = data;
    const Clues *clues = &q->index->clues;
    read_part(q->index, PART_CODE);
    Scratch scratch;
    Arena *a = scratch_open(&scratch);
    Str here = dir_current(a), path = path_relative(a, here, path_resolve(a, here, q->key));
    q->files = files_that_say(q, &clues->named_files, path_base(path));
    for (; !q->files && !STR_IN(path_base(path), ".", "..", "/"); path = path_dir(path))
        q->files = files_that_say(q, &clues->embedded, path);
    scratch_close(&scratch);
}

static Str loaded_by(Repository *self, Str path)
{
    Question q = {(Index *)self, .key = path};
    ask(find_loader, &q);
    return q.files ? q.files->items[0] : (Str){0};
}

/* A test's inputs lie below it, or in the same folder of tests: test/inputs/a.yaml may be one of
 * test/e2e/agent_test.go, but not of pkg/agent_test.go, which means another a.yaml. */
static bool may_be_input_of(Str tree, Str file, Str test)
{
    return path_within(file, str_or(walk_tests_around(tree, test), path_dir(test)));
}

/* A test that names the file or the folder `named`, which is `file` or lies around it. */
static void find_near_tester(Arena *a, Question *q, Str file, Str named)
{
    const StrVec *tests = files_that_say(q, &q->index->clues.tested_files, path_base(named));
    for (size_t i = 0; tests && i < tests->len && !q->user.len; i++)
        if (may_be_input_of(q->index->tree, file, path_resolve(a, dir_current(a), tests->items[i])))
            q->user = tests->items[i];
    q->files = q->user.len ? tests : NULL;
}

/* One that lies elsewhere, and spells out the way: "../test/inputs/a.json". */
static void find_far_tester(Question *q, Str file)
{
    for (Str first; !q->files && str_cut(file, '/', &first, &file) && str_has_char(file, '/');)
        q->files = files_that_say(q, &q->index->clues.tested_files, file);
    q->user = q->files ? q->files->items[0] : S("");
}

static void find_tester(void *data)
{
    Question *q = data;
    Scratch scratch;
    Arena *a = scratch_open(&scratch);
    Str file = path_resolve(a, dir_current(a), q->key);
    Str tests = walk_tests_around(q->index->tree, file);
    if (tests.len) {
        read_part(q->index, PART_CODE);
        find_far_tester(q, file);
        for (Str named = file; !q->files && named.len >= tests.len; named = path_dir(named))
            find_near_tester(a, q, file, named);
    }
    scratch_close(&scratch);
}

static Str tested_by(Repository *self, Str path)
{
    Question q = {(Index *)self, .key = path};
    ask(find_tester, &q);
    return q.user;
}

static void find_field_setter(void *data)
{
    Question *q = data;
    read_part(q->index, PART_CODE);
    q->files = files_that_say(q, &q->index->clues.set_fields, q->key);
}

static Str field_set_by(Repository *self, Str path, Str key)
{
    Scratch scratch;
    Str field = str_join(scratch_open(&scratch), (Str[]){path_base(path), key}, 2, S(":"));
    Question q = {(Index *)self, .key = field};
    ask(find_field_setter, &q);
    scratch_close(&scratch);
    return q.files ? q.files->items[0] : (Str){0};
}

/* A script may run in any folder, so what it names is matched with each end of the path. */
static void find_by_end(Question *q, const Map *ends)
{
    read_part(q->index, PART_CODE);
    Str end = q->key, first;
    do
        q->files = files_that_say(q, ends, end);
    while (!q->files && str_cut(end, '/', &first, &end));
}

static void find_maker(void *data)
{
    Question *q = data;
    find_by_end(q, &q->index->clues.made_files);
}

static void find_copier(void *data)
{
    Question *q = data;
    find_by_end(q, &q->index->clues.copied);
}

static Str copied_by(Repository *self, Str path)
{
    Question q = {(Index *)self, .key = path};
    ask(find_copier, &q);
    return q.files ? q.files->items[0] : (Str){0};
}

static Str made_by(Repository *self, Str path)
{
    Question q = {(Index *)self, .key = path};
    ask(find_maker, &q);
    return q.files ? q.files->items[0] : (Str){0};
}

static void find_giver(void *data)
{
    Question *q = data;
    read_part(q->index, PART_MANIFESTS);
    q->files = files_that_say(q, &q->index->clues.given_values, q->key);
}

static bool gives_value(Repository *self, Str chart, Str key)
{
    Index *index = (Index *)self;
    Scratch scratch;
    Arena *a = scratch_open(&scratch);
    Str folder = path_relative(a, index->tree, path_resolve(a, dir_current(a), chart));
    Question q = {index, .key = str_join(a, (Str[]){folder, key}, 2, S(":"))};
    ask(find_giver, &q);
    scratch_close(&scratch);
    return q.files != NULL;
}

static void find_lifter(void *data)
{
    Question *q = data;
    read_part(q->index, PART_CODE);
    q->files = files_that_say(q, &q->index->clues.habits, HABIT_LIFTS_RESTRICTOR);
}

static bool lifts_restrictor(Repository *self)
{
    Question q = {(Index *)self};
    ask(find_lifter, &q);
    return q.files != NULL;
}

/* An operator's own config/ has about a dozen. The answer rests on no one of them. */
static void count_kustomizations(void *data)
{
    enum { MANY = 40 };
    Question *q = data;
    read_part(q->index, PART_MANIFESTS);
    q->is_yes = q->index->clues.kustomizations >= MANY;
}

static bool has_many_installs(Repository *self)
{
    Question q = {(Index *)self};
    ask(count_kustomizations, &q);
    return q.is_yes;
}

static Repository *repository_new(Arena *a, Str tree)
{
    Index *index = NEW(a, Index);
    Arena *own = arena_child(a);
    *index = (Index){{crd_file, crd, mutated_by, sets_label, replaces, loaded_by, tested_by,
                      field_set_by, made_by, copied_by, gives_value, lifts_restrictor,
                      has_many_installs},
                     own,
                     tree,
                     .clues = {.arena = own}};
    pthread_mutex_init(&index->lock, NULL);
    return &index->answers;
}

/* Manifests that the user names are the whole install. Outside Git, the folder around any other
 * named file may be anything, such as /tmp. */
static bool has_surroundings(Arena *a, const Input *input)
{
    if (!input->tree.len)
        return false;
    if (!input->named)
        return true;
    return input->kind != INPUT_MANIFESTS && walk_repository(a, input->tree).len;
}

void repository_attach(Arena *a, Inputs *inputs)
{
    Map by_tree = {0};
    VEC_EACH (input, inputs) {
        if (!has_surroundings(a, input))
            continue;
        MapEntry *entry = map_entry(a, &by_tree, input->tree);
        if (!entry->value)
            entry->value = repository_new(a, input->tree);
        input->repository = entry->value;
    }
}
