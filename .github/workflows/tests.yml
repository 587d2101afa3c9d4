# The tests on each system that srdgen is for. Linux runs all that `.ci/run` does. Windows and
# macOS run the tests, with the Chromium that Playwright fetches.
name: Tests

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  linux:
    runs-on: ubuntu-latest
    container: debian:bookworm
    timeout-minutes: 20
    steps:
      - run: apt-get update -qq && apt-get install -y -qq --no-install-recommends ca-certificates git
      - uses: actions/checkout@v7
      - uses: actions/setup-node@v6
        with:
          node-version: 22
      - run: git config --global --add safe.directory "*"
      - run: .ci/run

  others:
    strategy:
      fail-fast: false
      matrix:
        system: [windows-latest, macos-latest]
        python: ["3.11", "3.14"]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 40
    env:
      SRDGEN_TEST_INSTALL: "1"
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: ${{ matrix.python }}
      - run: python -m pip install --requirement requirements-dev.txt --editable .
      - run: python -m playwright install chromium
      - run: python -m pytest --numprocesses auto --dist loadfile --no-loadscope-reorder
