/* Reads what one file tells about its repository. It goes by lines, so templates will do too. A
 * clue can only excuse a finding, or point to a file that is then parsed. */
#ifndef PREFLIGHT_INPUT_RESOLVE_CLUES_H
#define PREFLIGHT_INPUT_RESOLVE_CLUES_H

#include "base/core/map.h"

/* Each map leads to the files that say so, a StrVec. `Clues clues = {.arena = a};` */
typedef struct {
    Arena *arena;
    Map crds;         /* "Kind.group", "plural.group" and ".group" */
    Map plurals;      /* "Kind.group" to its plurals, in place of files */
    Map mutated;      /* the groups and resources that mutating webhooks name */
    Map images;       /* the references that manifests name */
    Map given_values; /* "charts/web:host": the keys that Applications give to a chart's folder */
    Map label_keys;   /* that a program spells out */
    Map set_labels;   /* that a script sets with `kubectl label` */
    Map replaced;     /* what sed and its like look for */
    Map named_files;  /* the base names of the manifests that code loads or patches with */
    Map tested_files; /* the ends of the paths that a test names, or of the folders it searches */
    Map set_fields;   /* "a.yaml:replicas": what scripts assign, by the file's base name */
    Map made_files;   /* the ends of the paths that scripts write to; "a/b/" for all of a folder */
    Map copied;       /* the ends of the paths of kustomizations that scripts copy elsewhere */
    Map embedded;     /* the files, folders and patterns of `//go:embed`, as paths */
    Map habits;       /* those below */
    size_t kustomizations;
} Clues;

#define HABIT_EDITS_NODES S("a role may patch or update nodes")
#define HABIT_LIFTS_RESTRICTOR S("Kustomize may load files from any folder")

/* By its name, whether a file is for the one reader below, or the other. It may be for both. */
bool clues_is_manifest(Str path);
bool clues_is_code(Str path);

/* Both copy what they keep. */
void clues_from_manifest(Clues *clues, Str path, Str text);
void clues_from_code(Clues *clues, Str path, Str text);

#endif
