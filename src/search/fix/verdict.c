/* Checks rendered pages, and compares their meaning. */
#include "search/fix/verdict.h"

#include "lint/engine.h"
#include "lint/yaml/document.h"
#include "syntax/yaml/line.h"

enum { SHORTEST_CHECKSUM = 32 };

bool rule_is_about_layout(const char *rule)
{
    return check_of(rule)->fix == FIX_LAYOUT;
}

bool rule_may_have_fix(const char *rule, Severity severity)
{
    return severity == SEVERITY_ERROR && check_of(rule)->fix != FIX_NONE;
}

/* One scalar of the wrong type is wrong at any column. */
static bool is_one_scalar(Span span)
{
    YamlLine yaml = yaml_line_read(span_text(source_line_at(span.source, span.start)));
    return yaml.value.len && str_eq(yaml.value, span_text(span));
}

bool fault_is_structural(const Diag *fault)
{
    switch (check_of(fault->rule)->finds) {
    case FINDS_BAD_SYNTAX:
    case FINDS_BAD_LAYOUT:
    case FINDS_GLUED_LINES:
    case FINDS_MISPLACED_KEY:
    case FINDS_UNKNOWN_KEY:
        return true;
    case FINDS_WRONG_TYPE:
        return !is_one_scalar(fault->at);
    default:
        return rule_may_have_fix(fault->rule, fault->severity);
    }
}

bool fault_is_same(Arena *scratch, const Diag *a, const Diag *b)
{
    if (strcmp(a->rule, b->rule) != 0)
        return false;
    Span left = diag_blamed_span(a, scratch), right = diag_blamed_span(b, scratch);
    return str_eq(left.source->path, right.source->path) &&
           source_position(left.source, left.start).line ==
               source_position(right.source, right.start).line;
}

Verdict verdict_new(const FixSubject *subject, Arena *a, FixPage page)
{
    Verdict verdict = {.subject = subject, .arena = a, .failed = page.failed};
    Span rest = page.text ? source_span(page.text) : (Span){0}, text;
    while (page.text && (subject->next_document ? subject->next_document(subject, &rest, &text)
                                                : yaml_next_document(&rest, &text)))
        VEC_PUSH(a, &verdict.documents, (Document){.text = text});
    return verdict;
}

void document_judge(const FixSubject *subject, Arena *a, Document *document)
{
    Diags diags = {.arena = a};
    Lint *lint = lint_new(subject->context, subject->release, &diags);
    document->judged = true;
    document->parses = lint_document(lint, a, document->text, &document->objects);
    VEC_EACH (object, &document->objects)
        lint_object(lint, *object);
    /* An embedded file parses at many indentations, so the one edit that we tried and that keeps it
     * valid need not be the right one. */
    VEC_EACH (d, &diags.list)
        if ((*d)->severity >= SEVERITY_WARNING && (*d)->at.source &&
            !check_of((*d)->rule)->reads_embedded_text)
            VEC_PUSH(a, &document->faults, *d);
}

const Document *verdict_document(Verdict *verdict, size_t index)
{
    Document *document = &verdict->documents.items[index];
    if (!document->judged)
        document_judge(verdict->subject, verdict->arena, document);
    return document;
}

/* A checksum annotation follows the text of another file, whose own meaning is compared too. */
static bool is_checksum(const Node *node)
{
    Str text = node_text(node);
    for (size_t i = 0; i < text.len; i++)
        if (char_hex_value(text.ptr[i]) < 0)
            return false;
    return text.len >= SHORTEST_CHECKSUM;
}

static bool same_but_for_checksums(const Node *a, const Node *b)
{
    if (a->kind != b->kind || !node_count(a) || node_count(a) != node_count(b))
        return node_equal(a, b) || (is_checksum(a) && is_checksum(b));
    for (size_t i = 0; i < a->len; i++) {
        const Pair *left = node_pair_at(a, i), *right = node_pair_at(b, i);
        if (left && !node_equal(&left->key, &right->key))
            return node_equal(a, b);
        if (!same_but_for_checksums(left ? &left->value : &a->items[i],
                                    left ? &right->value : &b->items[i]))
            return false;
    }
    return true;
}

bool document_means_the_same(const Document *a, const Document *b)
{
    if (!a->parses || !b->parses || a->objects.len != b->objects.len)
        return false;
    for (size_t i = 0; i < a->objects.len; i++)
        if (!same_but_for_checksums(a->objects.items[i]->root, b->objects.items[i]->root))
            return false;
    return true;
}

size_t document_count_structural(const Document *document)
{
    size_t count = 0;
    VEC_EACH (fault, &document->faults)
        count += fault_is_structural(*fault);
    return count;
}

static size_t count_empty_keys(const Node *node)
{
    size_t count = 0;
    NODE_EACH_PAIR (pair, node)
        count += node_is_null(&pair->value) + count_empty_keys(&pair->value);
    NODE_EACH_ITEM (item, node)
        count += count_empty_keys(item);
    return count;
}

size_t document_count_empty_keys(const Document *document)
{
    size_t count = 0;
    VEC_EACH (object, &document->objects)
        count += count_empty_keys((*object)->root);
    return count;
}

static bool has_message(const Document *document, Str message)
{
    VEC_EACH (fault, &document->faults)
        if (str_eq((*fault)->message, message))
            return true;
    return false;
}

/* A render whose own values fit nowhere keeps a fault, though another, wherever they are moved. */
static bool is_harmless(const Document *before, const Document *after)
{
    if (!before->parses || document_means_the_same(before, after))
        return true;
    size_t had = document_count_structural(before), has = document_count_structural(after);
    if (!after->parses || has != had)
        return after->parses && has < had;
    VEC_EACH (fault, &before->faults)
        if (fault_is_structural(*fault) && !has_message(after, (*fault)->message))
            return true;
    return false;
}

static size_t count_in_page(Verdict *verdict)
{
    size_t count = 0;
    for (size_t i = 0; i < verdict->documents.len; i++)
        count += document_count_structural(verdict_document(verdict, i));
    return count;
}

bool verdict_is_harmless(Verdict *before, Verdict *after)
{
    if (before->failed || after->failed)
        return before->failed;
    if (before->documents.len != after->documents.len)
        return count_in_page(after) < count_in_page(before);
    for (size_t i = 0; i < before->documents.len; i++)
        if (!str_eq(span_text(before->documents.items[i].text),
                    span_text(after->documents.items[i].text)) &&
            !is_harmless(verdict_document(before, i), verdict_document(after, i)))
            return false;
    return true;
}
