# Shared by ./play and ./check, which set $root first. Keeps a private environment in .venv.

venv="$root/.venv"

find_python() {
    for name in python3 python python3.14 python3.13 python3.12 python3.11; do
        if "$name" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
            echo "$name"
            return
        fi
    done
    echo "Upcard needs Python 3.11 or newer, and none was found on PATH." >&2
    return 1
}

# The stamp holds the folder and the requirements, so moving or changing either installs again.
fingerprint() {
    echo "$root"
    cat "$root/pyproject.toml"
}

# set_up STAMP EXTRAS [FEWER_EXTRAS]: installs the project unless that is already done.
# Standard input and output are left alone, since they belong to the game.
set_up() {
    stamp="$venv/$1.stamp"
    if [ -x "$venv/bin/python" ] && [ -f "$stamp" ] && [ "$(fingerprint)" = "$(cat "$stamp")" ]; then
        return
    fi
    echo "Setting up Upcard in $venv. This takes a minute, once." >&2
    if ! "$venv/bin/python" -m pip --version >/dev/null 2>&1; then
        python=$(find_python) || exit 1
        "$python" -m venv --clear "$venv" >&2 </dev/null || {
            echo "Python could not make an environment. On Debian or Ubuntu: apt install python3-venv" >&2
            exit 1
        }
    fi
    if ! install "$2"; then
        [ $# -eq 3 ] || exit 1
        echo "Trying again without Numba, which only 'simulate' needs." >&2
        install "$3" || exit 1
    fi
    "$venv/bin/python" -m compileall -q "$root/src" >&2 || true  # so that the first start is quick
    fingerprint >"$stamp"
}

install() {
    (cd "$root" && "$venv/bin/python" -m pip install --quiet --editable ".$1") >&2 </dev/null
}
