/* Finds the packs' symptoms in what a cluster, a container or an installer has said. */
#ifndef PREFLIGHT_CLUSTER_SYMPTOMS_SYMPTOMS_H
#define PREFLIGHT_CLUSTER_SYMPTOMS_SYMPTOMS_H

#include "cluster/packs/pack.h"

/* Of one phrase in one text, with different words. */
enum { SYMPTOMS_MOST_SIGHTINGS = 100 };

typedef struct {
    const Symptom *symptom;
    size_t start, end;        /* in the text */
    Str cause, help, confirm; /* with the words filled in */
    StrVec words;             /* that the phrase kept */
    bool names_pod;           /* one of them is `{pod}` */
    bool is_last;             /* the limit was reached, and more like it are left out */
} Sighting;

typedef VEC(Sighting) Sightings;

/* Belongs to one thread, and lives as long as `a`. */
typedef struct Symptoms Symptoms;
Symptoms *symptoms_new(Arena *a, const Packs *packs);

/* Each cause once: the most telling level first, and within a level in the order of the text. */
Sightings symptoms_find(Arena *a, Symptoms *symptoms, Str text);

/* What `diagnose` and `check --installed` know: objects with their status, and free text. */
typedef struct Evidence {
    Objects objects;
    VEC(Span) texts;
} Evidence;

#endif
