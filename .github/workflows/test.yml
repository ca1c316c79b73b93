name: Test

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    # Ubuntu's chromium is a snap, so the job runs on Debian.
    container: golang:1.26-bookworm
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0 # the upgrade test builds release 1
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - run: bash .ci/run
      - if: github.ref_type == 'tag'
        run: .ci/install-packages zip && make dist
      - if: github.ref_type == 'tag'
        uses: actions/upload-artifact@v4
        with:
          name: archives
          path: dist
