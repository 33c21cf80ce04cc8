# What `run` and `thorough` share. micromamba fetches any Python that pyenv lacks.
set -euo pipefail
cd "$(dirname "$0")/.."
cache=${XDG_CACHE_HOME:-$HOME/.cache}/naughts-ci
export PIP_COMPILE=false  # Most of what is installed is never imported.

conda_env() {  # PREFIX ARGUMENTS...
    [ -e "$1/ready" ] && return
    rm -rf "$1"
    micromamba create --quiet --yes --channel conda-forge --prefix "$@"
    touch "$1/ready"
}

# Put each Python where tox looks, as python3.N on the PATH.
provide_pythons() {  # VERSION...
    mkdir -p "$cache/bin"
    export PATH=$cache/bin:$PATH
    for version; do
        python=$(compgen -G "${PYENV_ROOT:-$HOME/.pyenv}/versions/$version.*/bin/python$version" | tail -n 1) || true
        if [ -z "$python" ]; then
            package=python=$version
            [[ $version == *t ]] && package=python-freethreading=${version%t}
            conda_env "$cache/$version" "$package"
            python=$cache/$version/bin/python$version
        fi
        ln -sf "$python" "$cache/bin/python$version"
        "python$version" -VV
    done
}

install_tox() {
    python3 -m venv .venv
    .venv/bin/pip install tox
}
