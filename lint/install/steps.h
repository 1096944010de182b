/* An install as the steps that the installer takes. Rules keep no order of their own: they ask when
 * an object is needed, and whether what it needs is there by then.
 *
 *     Moment by = install_needs_running(lint, job);
 *     if (install_provides(lint, config_map, by) != IN_TIME) ...
 */
#ifndef PREFLIGHT_LINT_INSTALL_STEPS_H
#define PREFLIGHT_LINT_INSTALL_STEPS_H

#include "lint/check.h"

/* kubectl has only STEP_APPLY. */
typedef enum {
    STEP_CRDS,    /* crds/ is created, on a first install only */
    STEP_RESOLVE, /* the chart is rendered; each object but the hooks has its kind looked up */
    STEP_RECORD,  /* the release is stored in its namespace */
    STEP_PRE_HOOKS,
    STEP_APPLY,
    STEP_WAIT, /* with --wait, for the pods of what was applied */
    STEP_POST_HOOKS,
    STEP_AFTERWARDS,
    STEP_NEVER, /* it takes no part: a test, a delete hook, crds/ on an upgrade */
} InstallStep;

typedef struct {
    InstallStep step;
    const Object *turn; /* whose turn it is within the step; NULL for the step's end */
} Moment;

/* From a chart, or from piped `helm template` output. */
bool install_is_by_helm(const Lint *lint, const Object *object);
bool install_in_crds_folder(const Object *object);
/* Whether objects are sent by server-side apply, as Helm 4 does unless it is told otherwise. */
bool install_is_server_side(const Lint *lint);

/* An upgrade does so only if the install did, and the release's record may not have been read. */
bool install_may_be_client_side(const Lint *lint);

/* Equal for objects that are one and the same to the server. */
Str install_identity(const Lint *lint, const Object *object);

/* When the object is first sent to the server. */
Moment install_sends(const Lint *lint, const Object *object);
/* When the server must know the object's kind. */
Moment install_needs_kind(const Lint *lint, const Object *object);
/* When the installer waits for a workload's pods; STEP_AFTERWARDS if it does not. */
Moment install_needs_running(const Lint *lint, const Object *workload);
/* The same if --wait were given, as Flux and most pipelines give it. */
Moment install_would_wait(const Lint *lint, const Object *workload);

bool moment_is_before(const Lint *lint, Moment first, Moment second);

typedef enum {
    IN_TIME,
    TOO_LATE,
    NOT_SENT,
    DELETED_BY_THEN, /* a hook that its delete policy has removed again */
} Timing;

/* Whether an object of the release is in the cluster at that moment, by this install's doing. */
Timing install_provides(const Lint *lint, const Object *provider, Moment by);
/* For a label on the provider: "this hook runs later", "Helm does not install `crds/` on an..." */
const char *install_why_absent(const Lint *lint, const Object *provider, Timing timing);

/* Whether a CRD that the cluster has stays as it is, though the release ships one of that name. */
bool install_keeps_present_crd(const Lint *lint, const Object *shipped);

/* Whether a hook runs both before and after the rest, and its object is still there the second
 * time. */
bool install_meets_itself(const Lint *lint, const Object *hook);
/* Whether Helm deletes what has the hook's name before it creates the hook. */
bool install_clears_way_for(const Object *hook);

#endif
