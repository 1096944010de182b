/* The flags that BuildKit takes for each instruction. */
#ifndef PREFLIGHT_IMAGE_DOCKERFILE_FLAGS_H
#define PREFLIGHT_IMAGE_DOCKERFILE_FLAGS_H

#include "image/dockerfile/syntax.h"

/* True, with `*out`, if BuildKit would refuse one of the instruction's flags. */
bool dockerfile_flag_fault(Arena *a, const Instruction *in, SyntaxFault *out);

#endif
