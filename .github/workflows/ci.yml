name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  ci:
    runs-on: ubuntu-24.04
    # .ci/run installs Debian's packages, and clang-format's output differs between versions.
    container:
      image: debian:12
      options: --init
    timeout-minutes: 90
    steps:
      - name: Install what the checkout and micromamba need
        run: apt-get update -qq && apt-get install -y -qq --no-install-recommends git ca-certificates curl bzip2
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: mamba-org/setup-micromamba@v2
        with:
          micromamba-binary-path: /usr/local/bin/micromamba
          init-shell: none
      - name: Run everything that a change must pass
        run: |
          git config --global --add safe.directory "$GITHUB_WORKSPACE"
          .ci/run
