/* The collector's DaemonSet. It has no token, no capabilities and no root user, and sees the host
 * read-only. An init container reports once; the main one only keeps the pod, and its log, alive.
 */
#include "cluster/client/collector.h"

#include "syntax/yaml/quote.h"

/* clang-format off */
static const char namespace_form[] =
    "apiVersion: v1\n"
    "kind: Namespace\n"
    "metadata:\n"
    "  name: " COLLECTOR_NAME "\n"
    "  labels:\n"
    "    # Pod Security allows hostPath at no other level.\n"
    "    pod-security.kubernetes.io/enforce: privileged\n"
    "---\n";

static const char daemonset_form[] =
    "apiVersion: apps/v1\n"
    "kind: DaemonSet\n"
    "metadata:\n"
    "  name: " COLLECTOR_NAME "\n"
    "  namespace: %.*s\n"
    "spec:\n"
    "  selector:\n"
    "    matchLabels: {app.kubernetes.io/name: " COLLECTOR_NAME "}\n"
    "  template:\n"
    "    metadata:\n"
    "      labels: {app.kubernetes.io/name: " COLLECTOR_NAME "}\n"
    "    spec:\n"
    "      automountServiceAccountToken: false\n"
    "      enableServiceLinks: false\n"
    "      terminationGracePeriodSeconds: 1\n"
    "      nodeSelector: {kubernetes.io/os: linux}\n"
    "      tolerations:\n"
    "        - operator: Exists\n"
    "      securityContext:\n"
    "        runAsNonRoot: true\n"
    "        runAsUser: 65534\n"
    "        runAsGroup: 65534\n"
    "        seccompProfile: {type: RuntimeDefault}\n"
    "      volumes:\n"
    "        - name: host\n"
    "          hostPath: {path: /, type: Directory}\n"
    "      containers:\n"
    "        - name: wait\n"
    "%.*s"
    "          command: [sleep, infinity]\n"
    "      initContainers:\n"
    "        - name: facts\n"
    "%.*s"
    "          volumeMounts:\n"
    "            - {name: host, mountPath: /host, readOnly: true}\n"
    "          env:\n"
    "            - name: NODE_NAME\n"
    "              valueFrom: {fieldRef: {fieldPath: spec.nodeName}}\n"
    "          command: [preflight, facts, --host, --root, /host, --node, $(NODE_NAME)]\n";

static const char container_form[] =
    "          image: %.*s\n"
    "          resources:\n"
    "            requests: {cpu: 1m, memory: 8Mi}\n"
    "            limits: {memory: 64Mi}\n"
    "          securityContext:\n"
    "            allowPrivilegeEscalation: false\n"
    "            readOnlyRootFilesystem: true\n"
    "            capabilities: {drop: [ALL]}\n";
/* clang-format on */

Str collector_manifests(Arena *a, Str namespace, Str image, const StrVec *paths)
{
    Buf out = {.arena = a};
    /* A namespace of the user's is not ours to relabel. */
    if (!namespace.len)
        buf_add_cstr(&out, namespace_form);
    namespace = yaml_quoted(a, str_or(namespace, S(COLLECTOR_NAME)));
    image = yaml_quoted(a, image);
    Str container = str_format(a, container_form, STR_ARG(image));
    buf_printf(&out, daemonset_form, STR_ARG(namespace), STR_ARG(container), STR_ARG(container));
    if (paths->len)
        buf_add(&out, S("          args:\n"));
    VEC_EACH (path, paths) {
        buf_add(&out, S("            - "));
        yaml_add_quoted(&out, str_concat(a, S("--path="), str_replace(a, *path, S("$"), S("$$"))));
        buf_add_char(&out, '\n');
    }
    return buf_str(&out);
}
