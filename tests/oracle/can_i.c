/* can_i QUESTIONS RELEASE [FACTS]: prints yes, no or unknown for each question of a YAML list. */
#include <stdio.h>

#include "base/os/file.h"
#include "cluster/access/access.h"

static YamlDocuments load(Arena *a, const char *path)
{
    Str why;
    YamlError error;
    YamlDocuments documents = {0};
    const Source *source = file_load(a, str_from(path), &why);
    if (source)
        yaml_load_all(a, source_span(source), &documents, &error);
    return documents;
}

static const char *answer(Access *access, const Node *question)
{
    const char *const words[] = {
        [TRUTH_UNKNOWN] = "unknown", [TRUTH_NO] = "no", [TRUTH_YES] = "yes"};
    Account account = {node_text_at(question, "home"), node_text_at(question, "account")};
    Action action = {node_text_at(question, "verb"), node_text_at(question, "group"),
                     node_text_at(question, "resource"), node_text_at(question, "name"),
                     node_text_at(question, "namespace")};
    return words[access_allows(access, account, action)];
}

int main(int argc, char **argv)
{
    Arena arena = {0};
    Facts *facts = facts_new(&arena);
    if (argc < 3 ||
        (argc > 3 && !facts_add_file(facts, str_from(argv[3]), &(Report){.arena = &arena})))
        return 2;
    facts_finish(facts);
    YamlDocuments questions = load(&arena, argv[1]), documents = load(&arena, argv[2]);
    Objects release = {0};
    VEC_EACH (document, &documents)
        objects_from_document(&arena, document, &release);
    Access *access = access_new(&arena, &release, S(""), facts->given ? facts : NULL);
    VEC_EACH (document, &questions)
        NODE_EACH_ITEM (question, document->root)
            puts(answer(access, question));
    arena_release(&arena);
    return 0;
}
