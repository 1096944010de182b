# There is no `files`: a chart or a Dockerfile may read any file, and preflight passes over those
# that nothing reads. `always_run` is for a commit that only deletes, which names no file.
- id: preflight
  name: preflight
  description: Checks Helm charts, manifests and Dockerfiles. Builds preflight on first use.
  entry: integrations/run.sh lint --changed-files
  language: script
  always_run: true
  require_serial: true

- id: preflight-system
  name: preflight
  description: Checks Helm charts, manifests and Dockerfiles with the preflight on PATH.
  entry: preflight lint --changed-files
  language: system
  always_run: true
  require_serial: true
