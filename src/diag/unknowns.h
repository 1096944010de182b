/* Reasons for "not checked" that say nothing about the input: they hold on every run that is given
 * no more than files. A check gives one of these as its `why`, and the text report folds them into
 * one line. */
#ifndef PREFLIGHT_DIAG_UNKNOWNS_H
#define PREFLIGHT_DIAG_UNKNOWNS_H

#define WHY_NO_CLUSTER "the cluster is not known; run `preflight check` against it, or pass --facts"
#define WHY_NOT_LIVE "facts do not hold that; run `preflight check` against the cluster"
#define WHY_NO_NAMESPACE "the namespace is not known; pass -n"
#define WHY_NO_HOSTS \
    "the hosts are not known; pass what `preflight facts --host` prints with --facts"
#define WHY_NO_IMAGES "none was read; use --pull, or --image REF=SOURCE"
#define WHY_NO_BASE_IMAGE "what it holds is unknown; give it with --image REF=SOURCE"

#endif
