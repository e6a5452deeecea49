name: cpjudge
description: Judge every competitive-programming solution in a repository on its own tests.
branding:
  icon: check-circle
  color: green

inputs:
  paths:
    description: >-
      Files, folders or globs to judge, separated by spaces or lines; ** matches at any depth. A
      path that holds a space goes on a line of its own. With none, run takes the whole checkout,
      and verify the problems that it finds there.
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
        PYTHON: ${{ steps.python.outputs.python-path }}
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
        if [[ $COMMAND == run ]]; then
          PATHS=${PATHS:-.}
        fi

        # Python expands the globs, as the bash of macOS has no **.
        expand='
        import glob, os, sys
        for line in map(str.strip, os.environ["PATHS"].splitlines()):
            for word in [glob.escape(line)] if os.path.exists(line) else line.split():
                for path in sorted(glob.glob(word, recursive=True)) or [word]:
                    sys.stdout.buffer.write(os.fsencode(path) + b"\0")
        '
        PATHS=$PATHS "${PYTHON:-python3}" -I -c "$expand" >"$RUNNER_TEMP/cpjudge/paths"
        paths=()
        while IFS= read -r -d '' path; do
          paths+=("$path")
        done <"$RUNNER_TEMP/cpjudge/paths"

        # Prints the commit that $2 names in the checkout $1, which stays as deep as it is.
        commit_in() {
          local name depth=()
          for name in "$2" "origin/$2"; do
            git -C "$1" rev-parse --quiet --verify --end-of-options "$name^{commit}" && return
          done
          if [[ $(git -C "$1" rev-parse --is-shallow-repository) == true ]]; then
            depth=(--depth=1)
          fi
          git -C "$1" fetch --quiet --no-tags --refmap= "${depth[@]}" -- origin "${2#origin/}" &&
            git -C "$1" rev-parse --verify "FETCH_HEAD^{commit}"
        }

        # Prints the top of the checkout or submodule that holds each path.
        checkouts() {
          local path
          for path in "${paths[@]:-.}"; do
            [[ -d $path ]] || path=$(dirname -- "$path")
            git -C "$path" rev-parse --show-toplevel
          done
        }

        # Prints the commit to compare with. For paths in a submodule, that is where it stood.
        base() {
          local commit top holder
          commit=$(commit_in . "$CHANGED") && top=$(git rev-parse --show-toplevel) || return
          holder=$(checkouts | sort -u)
          if [[ $holder == "$top" ]]; then
            echo "$commit"
          else
            commit=$(git rev-parse --quiet --verify "$commit:${holder#"$top"/}") || return
            commit_in "$holder" "$commit"
          fi
        }

        if [[ $CHANGED ]]; then
          if commit=$(base); then
            words+=("--changed=$commit")
          else
            echo "::notice::There is no one revision to compare with, so everything is judged."
          fi
        fi
        "$RUNNER_TEMP/cpjudge/bin/cpjudge" "$COMMAND" "${words[@]}" -- "${paths[@]}"

    - name: Save the builds, after a failure too
      if: ${{ !cancelled() && steps.builds.outputs.cache-primary-key && steps.builds.outputs.cache-hit != 'true' }}
      uses: actions/cache/save@v5
      with:
        path: ${{ runner.temp }}/cpjudge/cache
        key: ${{ steps.builds.outputs.cache-primary-key }}
