# What Helm says, and operators that render templates of their own.
apiVersion: preflight/v1
kind: RulePack
name: symptoms-helm

symptoms:
- match:
  - 'error rendering file {file}*did not find expected'
  - 'error rendering file {file}*yaml: line'
  cause: >-
    an operator's template `{file}` renders to YAML that does not parse, most often from a line
    that is indented wrongly in a branch that your settings switch on
  help: mend the template's indentation, or switch that setting off until the operator has a fix
  confirm: lint FOLDER_OF_THE_OPERATORS_TEMPLATES
- match: 'YAML parse error on {file}'
  cause: >-
    the template `{file}` renders to YAML that does not parse; the line number is of the rendered
    text
  help: mend the indentation or the quoting at the line that preflight names
  confirm: lint CHART -f VALUES
- match:
  - 'did not find expected key'
  - 'did not find expected ''-'' indicator'
  - 'mapping values are not allowed in this context'
  - 'yaml-cpp: error at line'
  - 'could not find expected '':'''
  level: broad
  cause: some YAML does not parse, most often from a line that is indented wrongly
  help: mend the line that preflight names
  confirm: lint PATH
- match: 'nil pointer evaluating interface {}.{key}'
  cause: 'a template reads `{key}` of a map that the values do not have'
  help: >-
    set the map; on an upgrade, `--reuse-values` drops the new chart's defaults, and
    `--reset-then-reuse-values` keeps them
  confirm: lint CHART -f VALUES
- match: 'execution error at ({file}'
  level: broad
  cause: 'the chart refuses these values on purpose, in `{file}`'
  help: set what the rest of that message asks for
  confirm: lint CHART -f VALUES
- match:
  - 'executing {file} at <'
  - 'parse error at ({file}'
  level: broad
  cause: 'the template `{file}` fails'
  help: mend the action or the value that preflight names
  confirm: lint CHART -f VALUES
- match: 'values don''t meet the specifications of the schema'
  cause: the values break the chart's values.schema.json
  help: correct the keys that the next lines name
  confirm: lint CHART -f VALUES
- match: 'but missing in charts/ directory'
  cause: the chart's dependencies were not downloaded
  help: run `helm dependency build`
  confirm: lint CHART
- match: 'chart requires kubeVersion:'
  cause: >-
    the chart does not support this Kubernetes version; a range without `-0` also refuses versions
    such as v1.30.1-eks
  help: use another version of the chart, or mend its `kubeVersion`
  confirm: check CHART
- match:
  - 'cannot be imported into the current release'
  - 'rendered manifests contain a resource that already exists'
  cause: an object of the chart already exists, and belongs to another release or to none
  help: remove the other install, or pass `--take-ownership`
  confirm: check CHART
- match:
  - 'cannot re-use a name that is still in use'
  - 'cannot reuse a name that is still in use'
  cause: a release of that name exists
  help: use `helm upgrade --install`, or uninstall it
  confirm: check CHART
- match: 'another operation (install/upgrade/rollback) is in progress'
  cause: the release is stuck in a pending state, from a run that was interrupted
  help: '`helm rollback` to the last good revision, or uninstall it'
  confirm: check CHART --is-upgrade
- match: 'has no deployed releases'
  cause: the release's first install failed, so there is nothing to upgrade
  help: uninstall it, and install again
  confirm: check CHART --is-upgrade
- match: 'Secret sh.helm.release.v1.*Too long'
  cause: the release is larger than the 1 MiB that Helm can store
  help: leave files out with .helmignore, or install the CRDs apart
  confirm: check CHART
- match: 'Kubernetes cluster unreachable'
  cause: Helm cannot reach the cluster, often for want of a kubeconfig
  help: set KUBECONFIG; k3s keeps its file at /etc/rancher/k3s/k3s.yaml
  confirm: facts
- match:
  - 'failed pre-{event}:'
  - 'failed post-{event}:'
  - 'pre-{event} hooks failed'
  - 'post-{event} hooks failed'
  level: state
  cause: a hook of the chart did not finish
  help: diagnose the hook's Job and its pod
- match:
  - 'INSTALLATION FAILED: *timed out waiting for the condition'
  - 'INSTALLATION FAILED: *context deadline exceeded'
  - 'UPGRADE FAILED: *timed out waiting for the condition'
  - 'UPGRADE FAILED: *context deadline exceeded'
  level: state
  cause: Helm gave up waiting for pods to be ready
  help: find out which pods those are, and why
- match: 'can''t evaluate field {key} in type {type}'
  cause: >-
    a template reads `{key}` of something that has no such field: a value has another shape than the
    chart expects, or a `range` or `with` has changed the dot
  help: give the value the shape that values.yaml shows, or write `$.` in the template
  confirm: lint CHART -f VALUES
- match:
  - 'wrong type for value; expected'
  - 'incompatible types for comparison'
  given: 'executing'
  cause: a template is given a value of another type than it expects, or none
  help: give the value that preflight names the type that it has in values.yaml
  confirm: lint CHART -f VALUES
