# `files` is wide on purpose: any file of a chart can change what it renders, and preflight
# passes over the files that are not for it.
- id: preflight
  name: preflight
  description: Checks Helm charts, manifests and Dockerfiles. Builds preflight on first use.
  entry: integrations/run.sh lint --changed-files
  language: script
  files: &inputs (?i)(\.(ya?ml|json|tpl|tmpl|gotmpl|tgz)$|(^|/)(templates|files)/|(^|/)\.helmignore$|(^|[/.])(docker|container)file([._-][^/]*)?$)
  require_serial: true

- id: preflight-system
  name: preflight
  description: Checks Helm charts, manifests and Dockerfiles with the preflight on PATH.
  entry: preflight lint --changed-files
  language: system
  files: *inputs
  require_serial: true
