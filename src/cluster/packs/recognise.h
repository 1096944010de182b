/* Which of the packs' components a container, an image or a Dockerfile is. */
#ifndef PREFLIGHT_CLUSTER_PACKS_RECOGNISE_H
#define PREFLIGHT_CLUSTER_PACKS_RECOGNISE_H

#include "base/core/map.h"
#include "cluster/packs/pack.h"

/* A container with the command line that it will run. */
typedef struct {
    const Container *container;
    Str repository, tag;
    StrVec words;    /* its command and arguments, split at spaces and `;`, with $(VAR) expanded */
    StrVec commands; /* the base names of the programs among them */
    Map env;         /* name to its literal value, a Node */
    const StrVec *config_files; /* the texts in its pod's ConfigMaps; NULL outside a survey */
} Program;

/* One container as one component. A container may be several. */
typedef struct {
    const Component *component;
    Program *program;
} Part;

typedef VEC(Part) Parts;

/* Init containers that end, and containers that only sleep, are no component. */
Parts recognise_pod(Arena *a, const Packs *packs, const Pod *pod);
/* By the reference alone, as if it ran with its own entry point. */
Components recognise_image(Arena *a, const Packs *packs, Str reference);
/* By the paths that a Dockerfile or image holds, and its text (or environment). */
Components recognise_contents(Arena *a, const Packs *packs, const StrVec *paths, Str text);

/* The reference without its tag and digest. */
Str image_repository(Str reference);
bool container_is_privileged(const Container *container);
/* In its command, its arguments or the values of its environment. */
bool container_mentions(const Container *container, Str text);
bool program_meets(const Program *program, const ContainerCondition *condition);
/* The value of `-name=value`, `--name=value` or `--name value`; empty when there is none. */
Str program_flag(const Program *program, Str name);

#endif
