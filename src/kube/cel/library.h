/* CEL with all the libraries that the API server offers, but for `authorizer`. */
#ifndef PREFLIGHT_KUBE_CEL_LIBRARY_H
#define PREFLIGHT_KUBE_CEL_LIBRARY_H

#include "syntax/cel/function.h"

extern const CelFunction cel_quantities[], cel_formats[];

CelEnvironment *kube_cel_environment(Arena *a);

#endif
