# What chart authors usually mean by the name of a value. The search of branches makes up values
# from this table. It only proposes them: whether a fault counts never depends on a name.
apiVersion: preflight/v1
kind: RulePack
name: conventions

conventions:
- names: [matchlabels]
  field: matchLabels
  value: '{"@-1": "one", "@-2": "two"}'
- names: [podtargetlabels, targetlabels]
  field: targetLabels
  value: '["@-1", "@-2"]'
- names: [labels]
  field: labels
  value: '{"@-1": "one", "@-2": "two"}'
- names: [annotations]
  field: annotations
  value: '{"@-1": "one", "@-2": "two"}'
- names: [nodeselector]
  field: nodeSelector
  value: '{"@-1": "one", "@-2": "two"}'
- names: [labelselector, podselector, objectselector]
  field: labelSelector
  value: '{"matchLabels": {"@-1": "one", "@-2": "two"}}'
- names: [matchexpressions]
  field: matchExpressions
  value: '[{"key": "@-1", "operator": "Exists"}, {"key": "@-2", "operator": "Exists"}]'
- names: [tolerations]
  field: tolerations
  value: '[{"key": "@-1", "operator": "Exists"}, {"key": "@-2", "operator": "Exists"}]'
- names: [nodeaffinity]
  field: nodeAffinity
  value: '{"requiredDuringSchedulingIgnoredDuringExecution": {"nodeSelectorTerms":
    [{"matchExpressions": [{"key": "kubernetes.io/os", "operator": "Exists"}]}]}}'
- names: [podantiaffinity]
  field: podAntiAffinity
  value: '{"requiredDuringSchedulingIgnoredDuringExecution": [{"topologyKey":
    "kubernetes.io/hostname", "labelSelector": {"matchLabels": {"@-1": "one", "@-2": "two"}}}]}'
- names: [podaffinity]
  field: podAffinity
  value: '{"requiredDuringSchedulingIgnoredDuringExecution": [{"topologyKey":
    "kubernetes.io/hostname", "labelSelector": {"matchLabels": {"@-1": "one", "@-2": "two"}}}]}'
- names: ['=affinity']
  field: affinity
  value: '{"nodeAffinity": {"requiredDuringSchedulingIgnoredDuringExecution": {"nodeSelectorTerms":
    [{"matchExpressions": [{"key": "kubernetes.io/os", "operator": "Exists"}]}]}}}'
- names: [topologyspreadconstraints]
  field: topologySpreadConstraints
  value: '[{"maxSkew": 1, "topologyKey": "kubernetes.io/hostname", "whenUnsatisfiable":
    "DoNotSchedule"}, {"maxSkew": 1, "topologyKey": "topology.kubernetes.io/zone",
    "whenUnsatisfiable": "DoNotSchedule"}]'
- names: [envfrom, envsfrom]
  field: envFrom
  value: '[{"configMapRef": {"name": "@-1"}}, {"secretRef": {"name": "@-2"}}]'
- names: ['=env', extraenv, envs, envvars, additionalenv, environmentvariables]
  field: env
  value: '[{"name": "@-1", "value": "one"}, {"name": "@-2", "value": "two"}]'
- names: [volumemounts]
  field: volumeMounts
  value: '[{"name": "@-1", "mountPath": "/@-1"}, {"name": "@-2", "mountPath": "/@-2"}]'
- names: [volumeclaimtemplates]
  field: volumeClaimTemplates
  value: '[{"metadata": {"name": "@-1"}, "spec": {"accessModes": ["ReadWriteOnce"], "resources":
    {"requests": {"storage": "1Gi"}}}}]'
- names: [volumes]
  field: volumes
  value: '[{"name": "@-1", "emptyDir": {}}, {"name": "@-2", "emptyDir": {}}]'
- names: [initcontainers]
  field: initContainers
  value: '[{"name": "@-1", "image": "busybox"}, {"name": "@-2", "image": "busybox"}]'
- names: [containers, sidecars]
  field: containers
  value: '[{"name": "@-1", "image": "busybox"}, {"name": "@-2", "image": "busybox"}]'
- names: [pullsecrets]
  field: imagePullSecrets
  value: '[{"name": "@-1"}, {"name": "@-2"}]'
- names: [hostaliases]
  field: hostAliases
  value: '[{"ip": "192.0.2.1", "hostnames": ["one.example"]}, {"ip": "192.0.2.2", "hostnames":
    ["two.example"]}]'
- names: [dnsconfig]
  field: dnsConfig
  value: '{"nameservers": ["192.0.2.1"], "searches": ["one.example"]}'
- names: [securitycontext]
  field: securityContext
  value: '{"runAsGroup": 1000, "runAsUser": 1000}'
- names: ['=resources']
  field: resources
  value: '{"limits": {"memory": "128Mi"}, "requests": {"memory": "128Mi"}}'
- names: ['=limits', '=requests']
  field: limits
  value: '{"cpu": "100m", "memory": "128Mi"}'
- names: [livenessprobe]
  field: livenessProbe
  value: '{"exec": {"command": ["true"]}, "periodSeconds": 10}'
- names: [readinessprobe]
  field: readinessProbe
  value: '{"exec": {"command": ["true"]}, "periodSeconds": 10}'
- names: [startupprobe]
  field: startupProbe
  value: '{"exec": {"command": ["true"]}, "periodSeconds": 10}'
- names: [lifecycle, lifecyclehooks]
  field: lifecycle
  value: '{"preStop": {"exec": {"command": ["true"]}}}'
- names: [containerports]
  field: ports
  value: '[{"containerPort": 18081, "name": "extra-1"}, {"containerPort": 18082, "name":
    "extra-2"}]'
- names: [sysctls]
  field: sysctls
  value: '[{"name": "net.core.somaxconn", "value": "1024"}]'
- names: [args, arguments, flags]
  field: args
  value: '["--@-1", "--@-2"]'
- names: [command]
  field: command
  value: '["/bin/@", "run"]'
- names: [accessmodes]
  field: accessModes
  value: '["ReadWriteOnce", "ReadOnlyMany"]'
- names: [ipfamilies]
  field: ipFamilies
  value: '["IPv4", "IPv6"]'
- names: [sourceranges, cidrs]
  field: loadBalancerSourceRanges
  value: '["192.0.2.0/24", "198.51.100.0/24"]'
- names: [externalips]
  field: externalIPs
  value: '["192.0.2.1", "192.0.2.2"]'
- names: [relabelings, relabelconfigs]
  field: relabelings
  value: '[{"action": "labeldrop", "regex": "one"}, {"action": "labeldrop", "regex": "two"}]'
- names: ['=groups', rulegroups]
  field: groups
  value: '[{"name": "@-1", "rules": [{"alert": "Down", "expr": "up == 0"}]}, {"name": "@-2",
    "rules": [{"alert": "Down", "expr": "up == 0"}]}]'
- names: [rules]
  field: rules
  kinds: [Role, ClusterRole]
  value: '[{"apiGroups": [""], "resources": ["pods"], "verbs": ["get"]}, {"apiGroups": [""],
    "resources": ["nodes"], "verbs": ["get"]}]'
- names: ['=tls']
  field: tls
  value: '[{"hosts": ["one.example"], "secretName": "@-1"}, {"hosts": ["two.example"], "secretName":
    "@-2"}]'
- names: [extraobjects, extramanifests, extradeploy, extraresources]
  value: '[{"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "@-1"}}, {"apiVersion":
    "v1", "kind": "ConfigMap", "metadata": {"name": "@-2"}}]'
# Each operation of RFC 6902, on a map and on a list. It leaves any document as it was.
- names: ['=patch', jsonpatch, jsonpatches]
  value: '[{"op": "add", "path": "/@", "value": {"list": [{}, "one", "two"]}},
    {"op": "add", "path": "/@/list/0/key", "value": "one"},
    {"op": "test", "path": "/@/list/1", "value": "one"},
    {"op": "replace", "path": "/@/list/1", "value": "three"},
    {"op": "move", "from": "/@/list/2", "path": "/@/list/0"},
    {"op": "copy", "from": "/@/list", "path": "/@/list/-"},
    {"op": "remove", "path": "/@/list/0"}, {"op": "remove", "path": "/@"}]'

- names: [enabled, enable, create, disabled, readonly]
  form: scalar
  value: 'true'
- names: [nodeport]
  form: scalar
  value: '30080'
- names: [port]
  form: scalar
  value: '18080'
- names: [replicas, replicacount, count, seconds, threshold, limit, percentage, available,
    unavailable, surge, weight, priority, runasuser, runasgroup, fsgroup]
  form: scalar
  value: '2'
- names: [interval, timeout, duration, period]
  form: scalar
  value: '"30s"'
- names: [memory, size, storage]
  form: scalar
  value: '"1Gi"'
- names: [cpu]
  form: scalar
  value: '"100m"'
- names: [path, dir, directory]
  form: scalar
  value: '"/@"'
- names: [url, endpoint]
  form: scalar
  value: '"https://@.example"'
- names: [host, hostname, hosts, domain, registry]
  form: scalar
  value: '"@.example"'
- names: [clusterip, loadbalancerip, '=ip']
  form: scalar
  value: '"192.0.2.1"'
- names: [cidr]
  form: scalar
  value: '"192.0.2.0/24"'
- names: [version, '=tag']
  form: scalar
  value: '"v1.2.3"'
- names: [pullpolicy]
  form: scalar
  value: '"Always"'
- names: [digest]
  form: scalar
  value: '"sha256:0000000000000000000000000000000000000000000000000000000000000000"'
- names: [name]
  form: scalar
  value: '"@"'
- names: ['=schedule']
  form: scalar
  value: '"0 0 * * *"'

- names: [ca, cert, crt, certificate, pem, privatekey, script, config]
  form: lines
  value: '"first line\nsecond line"'
- names: ['=config', json]
  form: json
  value: '"{\"name\": \"example\"}"'
