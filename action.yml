name: cpjudge
description: Judge every competitive-programming solution in a repository on its own tests.
branding:
  icon: check-circle
  color: green

inputs:
  paths:
    description: >-
      Files, folders or globs to judge, separated by spaces or lines. A path that holds a space
      goes on a line of its own. With none, run takes the whole checkout, and verify the problems
      that it finds there.
    default: ""
  changed:
    description: >-
      Judge only what differs from this commit, branch or tag. It is fetched if the checkout lacks
      it. If it is empty or cannot be had, as on a branch's first push, everything is judged.
    default: ""
  shard:
    description: K/N judges the Kth of N shares of the solutions, for a matrix.
    default: ""
  command:
    description: run, or verify to check problems.
    default: run
  args:
    description: More flags, separated by spaces, such as --junit report.xml.
    default: ""
  packages:
    description: Python packages that the solutions import, such as numpy.
    default: ""
  python-version:
    description: The Python that runs the judge and the solutions, from 3.11 up.
    default: "3.13"

runs:
  using: composite
  steps:
    - name: Set up Python
      id: python
      uses: actions/setup-python@v6
      with:
        python-version: ${{ inputs.python-version }}
        update-environment: false

    - name: Install cpjudge
      shell: bash
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
        ACTION_PATH: ${{ github.action_path }}
        PACKAGES: ${{ inputs.packages }}
      run: |
        home=$RUNNER_TEMP/cpjudge
        read -r -d '' -a names <<<"$PACKAGES" || true
        "${PYTHON:-python3}" -m venv --clear "$home/venv"
        "$home/venv/bin/python" -m pip install --quiet --disable-pip-version-check \
          -- "$ACTION_PATH" "${names[@]}"
        # Later steps get the command, and keep their own python.
        mkdir -p "$home/bin"
        ln -sf "$home/venv/bin/cpjudge" "$home/bin/cpjudge"
        echo "$home/bin" >>"$GITHUB_PATH"

    - name: Restore the builds
      id: builds
      uses: actions/cache/restore@v5
      with:
        path: ${{ runner.temp }}/cpjudge/cache
        key: cpjudge-${{ runner.os }}-${{ runner.arch }}-${{ github.job }}-${{ inputs.command }}-${{ inputs.shard }}-${{ github.sha }}
        restore-keys: |
          cpjudge-${{ runner.os }}-${{ runner.arch }}-${{ github.job }}-${{ inputs.command }}-${{ inputs.shard }}-
          cpjudge-${{ runner.os }}-${{ runner.arch }}-

    - name: Judge
      shell: bash
      env:
        COMMAND: ${{ inputs.command }}
        PATHS: ${{ inputs.paths }}
        CHANGED: ${{ inputs.changed }}
        SHARD: ${{ inputs.shard }}
        ARGS: ${{ inputs.args }}
      run: |
        export CPJUDGE_CACHE=$RUNNER_TEMP/cpjudge/cache
        mkdir -p "$CPJUDGE_CACHE"
        read -r -d '' -a words <<<"$ARGS" || true
        if [[ $SHARD ]]; then
          words+=("--shard=$SHARD")
        fi
        if [[ $CHANGED ]]; then
          if git cat-file -e --end-of-options "$CHANGED^{commit}" 2>/dev/null; then
            words+=("--changed=$CHANGED")
          elif git fetch --quiet --no-tags --depth=1 -- origin "${CHANGED#origin/}"; then
            words+=("--changed=$(git rev-parse FETCH_HEAD)")
          else
            echo "::notice::There is no revision to compare with, so everything is judged."
          fi
        fi
        if [[ $COMMAND == run ]]; then
          PATHS=${PATHS:-.}
        fi
        words+=(--)
        while read -r line; do
          if [[ -e $line ]]; then
            words+=("$line")
          else
            # shellcheck disable=SC2206  # split at spaces, and expand globs
            words+=($line)
          fi
        done <<<"$PATHS"
        "$RUNNER_TEMP/cpjudge/bin/cpjudge" "$COMMAND" "${words[@]}"

    - name: Save the builds, after a failure too
      if: ${{ !cancelled() && steps.builds.outputs.cache-primary-key && steps.builds.outputs.cache-hit != 'true' }}
      uses: actions/cache/save@v5
      with:
        path: ${{ runner.temp }}/cpjudge/cache
        key: ${{ steps.builds.outputs.cache-primary-key }}
