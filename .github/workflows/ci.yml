name: CI

on:
  push:
  pull_request:

permissions:
  contents: read

jobs:
  # The action, as a user's workflow has it.
  judge:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - name: Judge every solution
        uses: ./
      - name: Verify the problems
        uses: ./
        with:
          command: verify
      - name: Compare the accepted solutions
        run: cpjudge compare

  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest]
        python: ["3.11", "3.13", "3.14"]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      # Both images come with C and C++ compilers, Rust and Node.js.
      - name: Install the debuggers
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update -qq
          sudo apt-get install -y -qq --no-install-recommends gdb lldb
      - name: Allow debugging
        if: runner.os == 'macOS'
        run: sudo DevToolsSecurity -enable
      - name: Set up PyPy, which the tests of --python use
        uses: actions/setup-python@v6
        with:
          python-version: pypy3.11
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: "17"
      - uses: actions/setup-go@v6
        with:
          go-version: stable
          cache: false
      - name: Judge solution.py
        run: make judge
      - name: Lint, types and imports
        run: make check
      - name: Tests
        run: make test
