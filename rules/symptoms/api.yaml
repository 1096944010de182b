# What the API server answers: admission, RBAC, and kinds that it does not serve.
apiVersion: preflight/v1
kind: RulePack
name: symptoms-api

symptoms:
- match: 'violates PodSecurity {level}:'
  cause: 'the namespace''s Pod Security level `{level}` refuses the pods'
  help: >-
    node software needs a namespace with the label `pod-security.kubernetes.io/enforce=privileged`
  fields: [privileged, hostPath, hostNetwork, securityContext]
  foreseenBy: [pod-security]
- match: 'unable to validate against any security context constraint'
  cause: no SecurityContextConstraints that the service account may use allows the pods
  help: 'grant it one that does: `oc adm policy add-scc-to-user`'
  fields: [serviceAccountName]
  foreseenBy: [no-security-constraint]
- match:
  - 'unable to validate against any pod security policy'
  - 'PodSecurityPolicy: unable to admit pod'
  cause: no PodSecurityPolicy allows the pods
  help: let the service account `use` one that does
  fields: [serviceAccountName]
- match: 'insufficient quota to match these scopes'
  cause: the pods' critical priority class needs a ResourceQuota in this namespace, as on GKE
  help: add a ResourceQuota that is scoped to that class, or install into kube-system
  fields: [priorityClassName]
  foreseenBy: [missing-priority-quota]
- match: 'exceeded quota: {name}'
  cause: 'the ResourceQuota `{name}` has no room'
  help: raise it, or request less
  fields: [resources]
  foreseenBy: [quota-exceeded]
- match: 'failed quota: {name}: must specify'
  cause: 'the ResourceQuota `{name}` demands requests or limits that the pod does not set'
  help: set them, or add a LimitRange with defaults
  fields: [resources]
  foreseenBy: [quota-exceeded]
- match: 'usage per {what} is *, but * is'
  cause: a LimitRange refuses the pod's requests or limits
  help: bring them within its range
  fields: [resources]
  foreseenBy: [outside-limit-range]
- match: 'serviceaccount {name} not found'
  cause: 'the ServiceAccount `{name}` does not exist'
  help: create it in the pod's namespace, or correct the name
  fields: [serviceAccountName]
  foreseenBy: [missing-reference]
- match: 'no PriorityClass with name {name} was found'
  cause: 'the PriorityClass `{name}` does not exist'
  help: create it, or correct the name
  fields: [priorityClassName]
  foreseenBy: [missing-reference]
- match: 'RuntimeClass {name} not found'
  cause: 'the RuntimeClass `{name}` does not exist'
  help: create it, or correct the name
  fields: [runtimeClassName]
  foreseenBy: [missing-reference]
- match: 'failed calling webhook {name}'
  unless: 'failed calling webhook *x509:'
  cause: >-
    the admission webhook `{name}` does not answer: its pods are not ready or cannot be reached
    from the API server, or it was left behind by an uninstall
  help: wait for its pods, open its port to the control plane, or delete its stale configuration
  confirm: check CHART
  foreseenBy: [unreachable-webhook]
- match: 'failed calling webhook {name}*x509:'
  cause: 'the API server does not trust the certificate of the webhook `{name}`'
  help: renew the certificate, and the `caBundle` of its configuration
- match: 'admission webhook {name} denied the request'
  level: broad
  cause: 'the admission webhook `{name}` refuses the object'
  help: the rest of that message is its reason
  confirm: check CHART
- match: 'ValidatingAdmissionPolicy {name} with binding'
  level: broad
  cause: 'the admission policy `{name}` refuses the object'
  help: the rest of that message is its reason
  confirm: check CHART
  foreseenBy: [admission-policy]
- match: 'User {user} cannot {verb} resource {resource} in API group'
  cause: '`{user}` may not {verb} `{resource}`'
  help: >-
    add that to a role of the account, and see that the binding names the account's real namespace
  fields: [serviceAccountName]
  foreseenBy: [missing-permission, leader-election-denied]
- match:
  - '403 Client Error: Forbidden for url: */api/v1/nodes'
  - '403 Client Error: Forbidden for url: */api/v1/namespaces'
  - '403 Client Error: Forbidden for url: */api/v1/pods'
  - 'kubernetes.client.*ApiException: (403)'
  - 'the server does not allow access to the requested resource'
  - 'is forbidden: User {user} cannot '
  level: broad
  cause: the API server refuses the program's account a request
  help: >-
    give the pod the vendor's service account and role, and see that the binding names the account's
    real namespace
  fields: [serviceAccountName]
  foreseenBy: [missing-permission]
- match: 'is attempting to grant RBAC permissions not currently held'
  cause: the installer grants permissions that it does not have itself
  help: install as a user who has them, or may `escalate` and `bind`
  confirm: check CHART
- match: 'no matches for kind {kind} in version {version}'
  cause: >-
    the cluster does not serve `{kind}` at `{version}`: its CRD is not installed yet, or that
    version was removed
  help: install the CRD in an earlier step, or move to a version that is served
  confirm: check CHART
- match: 'could not find the requested resource ({verb} {resource}'
  level: broad
  cause: 'the cluster does not serve `{resource}`: its CRD is not installed'
  help: >-
    install the CRD; Helm installs `crds/` only on a first install, and some charts need a value
    switched on
  foreseenBy: [missing-crd]
- match: '{resource}: the server could not find the requested resource'
  given:
  - 'failed to list'
  - 'failed to watch'
  unless: 'requested resource ('
  level: broad
  cause: >-
    the cluster does not serve `{resource}`: its CRD is missing, or the program uses an API version
    that was removed
  help: install the CRD, or a release of the program that fits this Kubernetes
  foreseenBy: [missing-crd]
- match: 'metadata.annotations: Too long'
  cause: an object is too large for the annotation in which `kubectl apply` keeps a copy
  help: use `kubectl apply --server-side`, or Argo CD's `ServerSideApply=true`
  confirm: lint FILE
- match:
  - 'field is immutable'
  - 'updates to statefulset spec for fields other than'
  cause: the upgrade changes a field that cannot be changed
  help: keep the old value, or delete the object and install again
  confirm: check CHART --is-upgrade
- match:
  - 'unknown field {field}'
  - '{field}: field not declared in schema'
  given:
  - 'not declared in schema'
  - 'error validating'
  - 'strict decoding error'
  - 'ValidationError'
  level: broad
  cause: >-
    an object has the field `{field}`, which its schema does not: it is misspelt or misplaced, or
    the CRD is older than the chart
  help: correct it, or upgrade the CRDs first
  confirm: check CHART
- match: 'namespaces {name} not found'
  unless: 'namespaces kube-system'
  cause: 'the namespace `{name}` does not exist'
  help: create it, or pass `--create-namespace`
  confirm: check CHART
- match: 'provided port is already allocated'
  cause: another Service has that node port
  help: choose another, or leave `nodePort` out
  confirm: check CHART
- match:
  - 'dial tcp {address}:443: i/o timeout'
  - 'dial tcp {address}:443: connect: no route to host'
  - 'dial tcp {address}:443: connect: connection refused'
  - 'dial tcp {address}:443: connect: network is unreachable'
  given: '.0.1:443'
  unless:
  - 'pull image *dial tcp'
  - 'failed calling webhook *dial tcp'
  level: broad
  cause: >-
    the pod cannot reach `{address}`; if that is the API server's Service, kube-proxy or the pod
    network does not work on this node
  help: >-
    check kube-proxy and the firewall, and that the pod range does not overlap the nodes'; without
    kube-proxy, set KUBERNETES_SERVICE_HOST
- match: 'serviceaccount/token: no such file or directory'
  cause: the program needs the API, and the pod has no token
  help: 'set `automountServiceAccountToken: true`'
  fields: [automountServiceAccountToken, serviceAccountName]
- match:
  - '{kind} {name} is invalid: {field}: Required value'
  - '{kind} {name} is invalid: [{field}: Required value'
  - 'missing required field {field} in'
  level: broad
  cause: 'the API server refuses an object that lacks `{field}`'
  help: set it; for a custom resource, see that the CRD is of the chart's version
  confirm: check CHART
- match:
  - '{kind} {name} is invalid: *: Invalid value'
  - '{kind} {name} is invalid: *: Unsupported value'
  - '{kind} {name} is invalid: *: Forbidden'
  - '{kind} {name} is invalid: *: Duplicate value'
  - '{kind} {name} is invalid: *: Not found'
  - '{kind} {name} is invalid: *: Required value'
  level: general
  cause: 'the API server refuses a field of the {kind} `{name}`'
  help: the rest of that message names the field and the reason
  confirm: check CHART
- match:
  - 'ValidationError({field}): invalid type for'
  - 'unknown object type nil in {field}'
  cause: '`{field}` is empty, or not of the type that its schema has'
  help: correct the value that it is made from
  confirm: check CHART
- match: 'mapping key {key} already defined at line'
  cause: 'a map has the key `{key}` twice'
  help: remove one; if the chart writes both, leave it out of your values
  confirm: lint CHART -f VALUES
- match: 'because it is being terminated'
  cause: the namespace is still being deleted
  help: wait for it; if it hangs, `kubectl describe namespace` names what holds it
  confirm: check CHART
- match: 'retrieve the complete list of server APIs: {api}: the server is currently unable'
  cause: 'the aggregated API `{api}` is registered, and its server does not answer'
  help: diagnose its pods, or delete its APIService if it was uninstalled
- match:
  - 'KUBERNETES_SERVICE_HOST and KUBERNETES_SERVICE_PORT must be defined'
  level: general
  cause: the program looks for the cluster's API, and is not told its address
  help: run it in a pod, or give it a kubeconfig
- match:
  - 'timed out waiting for cache to be synced'
  - 'leader election lost'
  level: state
  cause: a controller gave up on the API server
  help: the cause is earlier in its log, most often a missing CRD or permission, or a slow server
- match:
  - 'the server has asked for the client to provide credentials'
  - 'Failed to list {kind}: Unauthorized'
  - 'You must be logged in to the server'
  level: general
  cause: the API server does not accept the client's token or certificate
  help: >-
    in a pod, restart it if its service account was made anew, and check the node's clock; else renew
    the kubeconfig
- match:
  - 'Forbidden (user={user}, verb={verb}, resource=nodes, subresource={part}'
  - 'Forbidden (user={user}, verb={verb}, resource=nodes, subresource(s)=[{part}'
  cause: 'the kubelet refuses `{user}`, which may not {verb} `nodes/{part}`'
  help: add that to a ClusterRole of the account
  fields: [serviceAccountName]
