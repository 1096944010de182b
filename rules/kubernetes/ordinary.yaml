# Values that users often write for a field. They are tried where a template fills such a field.
apiVersion: preflight/v1
kind: RulePack
name: ordinary-values

conventions:
- {field: host, form: scalar, names: ['*'], kinds: [Ingress],
  value: '"*.example.com"'}
- {field: hosts, form: scalar, names: ['*'], kinds: [Ingress],
  value: '"*.example.com"'}
- {field: hostnames, form: scalar, names: ['*'], kinds: [HTTPRoute, GRPCRoute, TLSRoute],
  value: '"*.example.com"'}
- {field: dnsNames, form: scalar, names: ['*'], kinds: [Certificate],
  value: '"*.example.com"'}
- {field: schedule, form: scalar, names: ['*'], kinds: [CronJob],
  value: '"*/5 * * * *"'}
- {field: updateMode, form: scalar, names: ['*'], kinds: [VerticalPodAutoscaler],
  value: '"Off"'}
- {field: image, form: scalar, names: [--kube-version], value: '"+k3s1"'}
- {field: image, form: scalar, names: ['=tag'], kinds: [Deployment, DaemonSet, StatefulSet, Job, CronJob],
  value: '"1.2.3@sha256:0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef"'}
- {field: app.kubernetes.io/version, form: scalar, names: ['=tag'], kinds: [Deployment, DaemonSet, StatefulSet, Job, CronJob],
  value: '"1.2.3@sha256:0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef"'}
- {field: version, form: scalar, names: ['=tag'], kinds: [Deployment, DaemonSet, StatefulSet, Job, CronJob],
  value: '"1.2.3@sha256:0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef"'}
# Wherever an entry goes of a map whose keys the user chooses.
- {field: '*', form: scalar, names: ['*'], value: '"300"'}

# Fields whose 0 or false is not the same as leaving them out.
- {field: replicas, form: scalar, names: ['*'], value: '0'}
- {field: revisionHistoryLimit, form: scalar, names: ['*'], kinds: [Deployment, DaemonSet, StatefulSet],
  value: '0'}
- {field: backoffLimit, form: scalar, names: ['*'], value: '0'}
- {field: successfulJobsHistoryLimit, form: scalar, names: ['*'], value: '0'}
- {field: failedJobsHistoryLimit, form: scalar, names: ['*'], value: '0'}
- {field: ttlSecondsAfterFinished, form: scalar, names: ['*'], value: '0'}
- {field: automountServiceAccountToken, form: scalar, names: ['*'], value: 'false'}
- {field: enableServiceLinks, form: scalar, names: ['*'], value: 'false'}
- {field: allowPrivilegeEscalation, form: scalar, names: ['*'], value: 'false'}
- {field: hostUsers, form: scalar, names: ['*'], value: 'false'}
- {field: allocateLoadBalancerNodePorts, form: scalar, names: ['*'], value: 'false'}
- {field: enableHttp2, form: scalar, names: ['*'], kinds: [ServiceMonitor, PodMonitor], value: 'false'}
- {field: followRedirects, form: scalar, names: ['*'], kinds: [ServiceMonitor, PodMonitor], value: 'false'}
- {field: walCompression, form: scalar, names: ['*'], kinds: [Prometheus, PrometheusAgent], value: 'false'}
