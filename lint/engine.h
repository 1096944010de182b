/* Runs the checks. The stages are separate so that the explorer can cache the first. */
#ifndef PREFLIGHT_LINT_ENGINE_H
#define PREFLIGHT_LINT_ENGINE_H

#include "lint/check.h"

/* Every check, sorted by id. Generated from the `const Check check_...` definitions. */
extern const Check *const lint_checks[];
extern const size_t lint_check_count;

/* NULL for an unknown id. */
const Check *lint_find_check(Str id);

/* Diagnostics, and the results of lint_shared, go into `diags->arena`. To keep shared results
 * for longer (converted CRD schemas), point `shared` and `shared_arena` at a cache of your own. */
Lint *lint_new(const Context *context, const Release *release, Diags *diags);
/* The same for a release that may be huge: a check that reports nothing leaves no memory behind. */
Lint *lint_new_frugal(const Context *context, const Release *release, Diags *diags);

/* Each of these runs the hook of its name. */
void lint_yaml_error(Lint *lint, const YamlError *error);
void lint_chart_error(Lint *lint, const struct HelmError *error);
void lint_kustomize_fault(Lint *lint, const struct KustomizeFault *fault);
/* Returns the first diagnostic that it added. */
Diag *lint_template_error(Lint *lint, const struct TemplateError *error);
void lint_gitops_fault(Lint *lint, const struct GitopsFault *fault);
void lint_chart(Lint *lint, const struct ChartRun *chart);
void lint_values(Lint *lint, const struct ChartRun *chart, const struct HelmRelease *release);
void lint_template(Lint *lint, const struct ChartRun *chart, const struct Template *template);
void lint_reads(Lint *lint, const struct ChartRun *chart, const struct FieldReads *reads);
/* `object` is the one object of the document, or NULL. */
void lint_whole_document(Lint *lint, const YamlDocument *document, const Object *object);
void lint_dropped_object(Lint *lint, const Object *object);
void lint_unused_suppression(Lint *lint, Span rule);

/* on_object, on_schema, on_pod and on_container. */
void lint_object(Lint *lint, const Object *object);
void lint_release(Lint *lint);
void lint_environment(Lint *lint, Report *report);
void lint_dockerfile(Lint *lint, const struct Dockerfile *dockerfile);
void lint_evidence(Lint *lint, const struct Evidence *evidence);
void lint_image(Lint *lint, const struct Image *image);

/* lint_object on each object, lint_release and lint_environment. */
void lint_all(Lint *lint, Report *report);

/* A release with the context's namespace, target and upgrade flag, and no objects yet. */
Release release_new(const Context *context);
void release_add(Arena *a, Release *release, Object *object);

#endif
