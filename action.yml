name: preflight
description: Check Helm charts, Kubernetes manifests and Dockerfiles, and annotate the pull request.
inputs:
  paths:
    description: Files, folders or charts to check, one a line.
    default: .
  changed-since:
    description: Check only what changed since this Git ref. The checkout needs its history.
    default: ""
  shard:
    description: I/N, to check one of N parts in a matrix.
    default: ""
  fail-on:
    description: The lowest severity that fails the step (error, warning, note or never).
    default: ""
  sarif:
    description: Write a SARIF report to this file instead of annotations.
    default: ""
  args:
    description: Further flags for `preflight lint`, separated by spaces.
    default: ""
runs:
  using: composite
  steps:
    - name: Install the build's packages
      shell: bash
      run: make -s -C "$GITHUB_ACTION_PATH" deps
    - name: Run preflight
      shell: bash
      # Inputs go through the environment, so that a branch's name cannot become a command.
      env:
        INPUT_PATHS: ${{ inputs.paths }}
        INPUT_CHANGED_SINCE: ${{ inputs.changed-since }}
        INPUT_SHARD: ${{ inputs.shard }}
        INPUT_FAIL_ON: ${{ inputs.fail-on }}
        INPUT_SARIF: ${{ inputs.sarif }}
        INPUT_ARGS: ${{ inputs.args }}
      run: sh "$GITHUB_ACTION_PATH/integrations/github/action.sh"
