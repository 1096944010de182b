/* Private to src/fix: what the checks say of a rendered page, and how two renders of it compare. */
#ifndef PREFLIGHT_SEARCH_FIX_VERDICT_H
#define PREFLIGHT_SEARCH_FIX_VERDICT_H

#include "search/fix/fix.h"

typedef struct {
    Span text;
    bool judged;
    bool parses;
    Objects objects;
    VEC(const Diag *) faults; /* errors and warnings */
} Document;

/* A page's documents; each is checked when first asked for. */
typedef struct {
    const FixSubject *subject;
    Arena *arena;
    bool failed;
    VEC(Document) documents;
} Verdict;

/* Parses and checks the text of a document. */
void document_judge(const FixSubject *subject, Arena *a, Document *document);

Verdict verdict_new(const FixSubject *subject, Arena *a, FixPage page);
const Document *verdict_document(Verdict *verdict, size_t index);

/* Whether the rule's findings can come from lines at the wrong column. */
bool rule_is_about_layout(const char *rule);
/* An error of those, or a key that is repeated because a `-` or `---` was glued to the line above.
 * What is only a warning may be as its author wants it. */
bool rule_may_have_fix(const char *rule, Severity severity);
/* Whether the fault shows that the document's structure is not what its author meant. */
bool fault_is_structural(const Diag *fault);

/* Whether the same rule speaks of the same template line. */
bool fault_is_same(Arena *scratch, const Diag *a, const Diag *b);

size_t document_count_structural(const Document *document);
/* Keys with no value. */
size_t document_count_empty_keys(const Document *document);
bool document_means_the_same(const Document *a, const Document *b);

/* Whether each document means what it meant `before`, unless it had a layout fault and is now
 * better. */
bool verdict_is_harmless(Verdict *before, Verdict *after);

#endif
