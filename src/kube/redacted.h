/* What a snapshot holds in place of a string that may be a credential. It equals anything. */
#ifndef PREFLIGHT_KUBE_REDACTED_H
#define PREFLIGHT_KUBE_REDACTED_H

#define KUBE_REDACTED "<redacted>"

#endif
