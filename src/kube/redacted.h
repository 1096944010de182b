/* What a snapshot holds in place of text that may be a credential. A string that has it equals
 * anything. */
#ifndef PREFLIGHT_KUBE_REDACTED_H
#define PREFLIGHT_KUBE_REDACTED_H

#define KUBE_REDACTED "<redacted>"

#endif
