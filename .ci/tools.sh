# What `run` and `thorough` share. They need micromamba, and root on Debian for x86-64,
# and install the rest.
set -euo pipefail
cd "$(dirname "$0")/.."
cache=${XDG_CACHE_HOME:-$HOME/.cache}/naughts-ci
export WINDOWS_PYTHON_PREFIX=$cache/windows
export PIP_COMPILE=false  # Most of what is installed is never imported.

conda_env() {  # PREFIX ARGUMENTS...
    [ -e "$1/ready" ] && return
    rm -rf "$1"
    micromamba create --quiet --yes --channel conda-forge --prefix "$@"
    touch "$1/ready"
}

apt_packages() {  # NAME...
    dpkg --status "$@" >/dev/null 2>&1 && return
    apt-get update -qq
    DEBIAN_FRONTEND=noninteractive apt-get install -qq --yes --no-install-recommends "$@" >/dev/null
}

provide_windows_python() {
    apt_packages wine wine64
    conda_env "$WINDOWS_PYTHON_PREFIX" --platform win-64 python=3.11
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
