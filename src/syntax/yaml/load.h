/* YAML and JSON text to Node trees, accepting what Helm and kubectl accept. */
#ifndef PREFLIGHT_SYNTAX_YAML_LOAD_H
#define PREFLIGHT_SYNTAX_YAML_LOAD_H

#include "syntax/yaml/node.h"

/* Past these, loading unwinds through guard_fail. */
enum {
    YAML_DEPTH_LIMIT = 1000,
    YAML_ALIAS_NODE_LIMIT = 1000000,  /* nodes that aliases stand for, in one document */
    YAML_ALIAS_BYTE_LIMIT = 64 << 20, /* and the text of their scalars */
};

typedef struct {
    Str problem; /* the parser's words, which are Helm's too */
    Span at;     /* where the parser noticed */
    Str context; /* "while parsing a block mapping"; may be empty */
    Span context_at;
    Span document; /* the text that was being read */
} YamlError;

/* A key written twice in one map. Only `kept` is in the tree. */
typedef struct {
    Pair lost, kept;
} YamlDuplicate;

typedef struct {
    const Node *root; /* never NULL; a NODE_NULL for an empty document */
    Span span;
    const YamlDuplicate *duplicates;
    size_t duplicate_count;
} YamlDocument;

typedef VEC(YamlDocument) YamlDocuments;

/* Keys seen lately. Starts zeroed, and must not outlive the trees that were loaded with it. */
typedef struct {
    Str slots[256][2];
} YamlKeyCache;

/* Trees point into the source's text and into `a`: both must outlive them. */

/* The first document in `range`; what follows it is not read, as in Helm's fromYaml. */
bool yaml_load_first(Arena *a, Span range, YamlDocument *out, YamlError *error);
/* Appends every document that is not empty. On false, those before the error were appended. */
bool yaml_load_all(Arena *a, Span range, YamlDocuments *out, YamlError *error);
/* The same for one of many ranges. Equal keys then share their bytes, so that a search of many
 * trees stays in the processor's cache. */
bool yaml_load_more(Arena *a, Span range, YamlKeyCache *keys, YamlDocuments *out, YamlError *error);
/* The first document of a whole source; NULL on a syntax error. */
const Node *yaml_load(Arena *a, const Source *source, YamlError *error);

/* Takes the next document's text off `*rest`, splitting at `---` lines as kubectl does, so that
 * one broken document does not hide the next. */
bool yaml_next_document(Span *rest, Span *document);

static inline Span source_span(const Source *source)
{
    return span_of(source, 0, source->text.len);
}

/* "path:line:column: problem", for files whose faults are not findings (facts, config). */
Str yaml_error_text(Arena *a, const YamlError *error);
/* The problem alone; in plain words where it comes from how the file was saved. */
Str yaml_error_cause(const YamlError *error);

/* The activity under which reading is charged; see effort_spend. */
extern const char yaml_reading[];

#endif
