# Only Linux has been run, and not on GitHub: this file has been checked with actionlint alone. What the code does on
# macOS and Windows has been read or simulated, so expect failures there at first.
# e2e/support/unix-only.mjs lists the test files that Windows leaves out.
name: Test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  test:
    name: ${{ matrix.suites }} on ${{ matrix.os }}
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
        suites: [unit api browser, system]
    defaults:
      run:
        # PowerShell would swallow the "--" that npm needs.
        shell: bash
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-node@v4
        with:
          node-version: 22
          cache: npm
      - run: npm test -- ${{ matrix.suites }}
      - if: runner.os == 'Linux' && matrix.suites != 'system'
        run: npm run lint && npm run typecheck
