/* From a document's text to its objects, with the faults that show on the way. */
#include "lint/yaml/document.h"

#include "lint/yaml/syntax.h"

bool lint_document(Lint *lint, Arena *a, Span text, Objects *out)
{
    YamlDocuments documents = {0};
    YamlError error;
    bool ok = yaml_load_all(a, text, &documents, &error);
    lint_focus(lint, NULL);
    if (!ok) {
        syntax_report_error(lint, &error);
        return false;
    }
    VEC_EACH (document, &documents)
        ok &= lint_parsed_document(lint, a, document, out);
    return ok;
}

bool lint_parsed_document(Lint *lint, Arena *a, const YamlDocument *document, Objects *out)
{
    size_t before = out->len;
    lint_focus(lint, NULL);
    if (!node_is_map(document->root)) {
        syntax_report_not_an_object(lint, document->root);
        return false;
    }
    YamlDocument last = *document;
    last.root = syntax_last_object(a, document);
    objects_from_document(a, &last, out);
    if (out->len == before + 1)
        lint_focus(lint, out->items[before]);
    syntax_report_duplicates(lint, document);
    lint_focus(lint, NULL);
    return true;
}
