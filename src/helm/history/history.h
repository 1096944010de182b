/* What Helm has recorded of a release. Each revision is a Secret, or a ConfigMap: its labels give
 * the number and the status, and only its data the values and the manifest. */
#ifndef PREFLIGHT_HELM_HISTORY_HISTORY_H
#define PREFLIGHT_HELM_HISTORY_HISTORY_H

#include "cluster/facts/node.h"
#include "invocation/context.h"
#include "template/engine/value.h"

enum { HISTORY_RECORD_LIMIT = 100 << 20 }; /* bytes of one revision, unpacked */

typedef struct HelmHistory {
    Truth exists;
    Str why; /* that is unknown, or the record is not read */
    int64_t last_revision;
    Str last_status;  /* "deployed", "failed", "pending-upgrade", "uninstalled"... */
    bool has_current; /* there is a revision that an upgrade can start from */

    /* Of that revision, once history_read_record has read it. */
    bool is_read;
    bool was_server_side;
    Value given, defaults; /* the user's values, and the top chart's */
    Objects manifest;      /* without hooks; it holds the data of Secrets */

    const Object *record; /* private, as is the rest */
    Map by_identity;
} HelmHistory;

/* From the facts alone. */
HelmHistory *history_find(Arena *a, const Context *context);
/* Takes a live cluster, and the right to list Secrets. */
void history_read_record(Arena *a, const Context *context, HelmHistory *history);

/* The manifest's object of that kind and name, or NULL. `namespace` is the release's if the object
 * names none. */
const Object *history_object(Arena *a, const HelmHistory *history, const Object *object,
                             Str namespace);

#endif
