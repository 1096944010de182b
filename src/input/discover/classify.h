/* Tells Kubernetes manifests from the other YAML and JSON in a repository. */
#ifndef PREFLIGHT_INPUT_DISCOVER_CLASSIFY_H
#define PREFLIGHT_INPUT_DISCOVER_CLASSIFY_H

#include "cluster/packs/pack.h"
#include "syntax/yaml/load.h"

/* By extension: .yaml, .yml, .json. */
bool classify_is_data_file(Str path);

/* By name, files with values still to be filled in: pod.yaml.in, Dockerfile.template. */
bool classify_is_data_template(Str path);
bool classify_is_dockerfile_template(Str path);
/* By extension: Jinja and ERB. */
bool classify_is_for_another_engine(Str path);

/* A quick test, which spares parsing most of a repository's other YAML and JSON. */
bool classify_may_hold_object(Str text);

/* From the text alone, for a file that may not parse: does it have a top-level `kind`, and an
 * `apiVersion` or `metadata`? */
bool classify_mentions_object(Str text);

/* Whether the text is for a template engine (Go, Jinja, ERB, ytt) to turn into YAML. `failed_at`
 * is where it did not parse, or NULL. */
bool classify_is_template(Str text, const Span *failed_at);

#define WHY_FOREIGN_TEMPLATE \
    "it is a template for another tool; render it and pipe the result to `preflight lint -`"

typedef enum {
    DOCUMENT_OTHER,      /* nothing suggests Kubernetes */
    DOCUMENT_FRAGMENT,   /* has some of an object's fields */
    DOCUMENT_OBJECT,     /* meant for a cluster */
    DOCUMENT_ENCRYPTED,  /* by SOPS */
    DOCUMENT_TOOL_INPUT, /* of an object's form, but read by a tool: a Kustomization, our facts */
} DocumentClass;

/* The packs say which API groups only tools read. */
DocumentClass classify_document(const Packs *packs, const Node *root);

#endif
