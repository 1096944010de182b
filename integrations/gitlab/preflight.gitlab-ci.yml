# Copy this job into .gitlab-ci.yml and set PREFLIGHT_REPOSITORY to where you get preflight from.
# On an image that has preflight installed, drop `before_script`.
preflight:
  image: debian:stable-slim
  variables:
    PREFLIGHT_REPOSITORY: https://git.example.com/tools/preflight.git
    GIT_DEPTH: "0" # --changed-since needs the history
  before_script:
    - apt-get update -qq && apt-get install -qqy --no-install-recommends ca-certificates git make
    - git clone --depth 1 "$PREFLIGHT_REPOSITORY" /tmp/preflight
    - make -C /tmp/preflight deps
    - make -C /tmp/preflight -j "$(nproc)" install
  script:
    # A merge request checks what it changes; `parallel: N` splits the work.
    - >-
      preflight lint --format gitlab --output gl-code-quality-report.json
      --shard "${CI_NODE_INDEX:-1}/${CI_NODE_TOTAL:-1}"
      ${CI_MERGE_REQUEST_DIFF_BASE_SHA:+--changed-since "$CI_MERGE_REQUEST_DIFF_BASE_SHA"}
  artifacts:
    when: always
    reports:
      codequality: gl-code-quality-report.json
