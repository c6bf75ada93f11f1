#!/bin/sh
# Prepares .venv from requirements/run.txt or requirements/test.txt. Steps that are already done are skipped.
set -eu
cd "$(dirname "$0")/.."
profile=$1

suitable() { "$1" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; }

find_python() {
    for candidate in ${PYTHON:-python3 python3.14 python3.13 python3.12 python3.11 python}; do
        if suitable "$candidate"; then
            echo "$candidate"
            return
        fi
    done
    echo "Python 3.11 or later was not found. Install it, or name it: make setup PYTHON=/path/to/python" >&2
    return 1
}

if ! suitable .venv/bin/python || [ ! -e .venv/bin/pip ]; then
    python=$(find_python)
    echo "Creating .venv with $("$python" --version)."
    "$python" -m venv --clear .venv
fi

# The folder's path is part of the stamp because a moved checkout leaves the installed scripts pointing at the old one.
stamp=$({ pwd -P; cat pyproject.toml "requirements/$profile.txt"; } | cksum)
if [ "$(cat ".venv/installed-$profile" 2>/dev/null)" != "$stamp" ]; then
    echo "Installing the packages of requirements/$profile.txt."
    pip=".venv/bin/python -m pip install --quiet --disable-pip-version-check"
    $pip --requirement "requirements/$profile.txt"
    $pip --no-deps --no-build-isolation --editable .
    echo "$stamp" >".venv/installed-$profile"
fi

# The tests start Redis servers of their own, whatever URL is set.
if [ "$profile" = test ] || [ -z "${SPADES_REDIS_URL:-}${REDIS_URL:-}" ]; then
    # Without Redis the service still has its stateless routes.
    sh scripts/get-redis.sh || [ "$profile" = run ]
fi

stamp=$(find engine -name '*.py' -exec cat {} + | cat - requirements/run.txt | cksum)
if [ "$(cat .venv/compiled 2>/dev/null)" != "$stamp" ]; then
    echo "Compiling the Sharp bot, which takes about half a minute the first time."
    .venv/bin/python -c 'import engine.bots; engine.bots.warm()'
    echo "$stamp" >.venv/compiled
fi
