/* What lies on disk around a release, and is read only when a rule asks. Both can be asked from
 * any thread. src/input/resolve has the answers. */
#ifndef PREFLIGHT_INVOCATION_SURROUNDINGS_H
#define PREFLIGHT_INVOCATION_SURROUNDINGS_H

#include "kube/object.h"

struct Packs;

/* The rest of the repository that holds the input. */
typedef struct Repository Repository;
struct Repository {
    /* The file that defines a custom resource, by its kind or plural, or with no name any of that
     * group; empty if none does. */
    Str (*crd_file)(Repository *self, Str group, Str name);
    /* Its CRD, if that parses and all copies of it agree on this version's schema; else NULL. */
    const Object *(*crd)(Repository *self, Str group, Str version, Str kind);
    /* A file with a mutating webhook for this custom resource; or empty. */
    Str (*mutated_by)(Repository *self, Str group, Str kind);
    /* Whether the repository's own operator, or a script of it, sets a label on nodes for the
     * workload in the file `user`. */
    bool (*sets_label)(Repository *self, const struct Packs *packs, Str key, Str user);
    /* Whether a script or program replaces this very text, as `sed s/teststorage/5Gi/` does. */
    bool (*replaces)(Repository *self, Str text);
    /* A program that names or embeds this file, or a script that patches with it; or empty. */
    Str (*loaded_by)(Repository *self, Str path);
    /* For a file in a folder of tests, a test that names it or searches its folder; or empty. */
    Str (*tested_by)(Repository *self, Str path);
    /* A script that assigns to this key in that file, or to a key just below; or empty. */
    Str (*field_set_by)(Repository *self, Str path, Str key);
    /* A script or Makefile that writes a file of this path, or fills the folder of a path that
     * ends in `/`; or empty. */
    Str (*made_by)(Repository *self, Str path);
    /* One that copies the kustomization of this path to another folder; or empty. */
    Str (*copied_by)(Repository *self, Str path);
    /* Whether an Application gives a value with this key to the chart in that folder. */
    bool (*gives_value)(Repository *self, Str chart, Str key);
    /* Whether a script, or Argo CD's settings, let Kustomize load files from any folder. */
    bool (*lifts_restrictor)(Repository *self);
    /* Whether it has so many kustomizations that it is a catalogue of them, and not one product. */
    bool (*has_many_installs)(Repository *self);
};

/* The folders of --schemas. */
typedef struct SchemaFolders SchemaFolders;
struct SchemaFolders {
    /* The JSON schema of a custom resource, or NULL. One that cannot be read ends the input. */
    const Node *(*find)(SchemaFolders *self, Str group, Str version, Str kind);
};

#endif
