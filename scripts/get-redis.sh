#!/bin/sh
# Makes sure that there is a Redis server of version 7 or later: one already installed, else conda-forge's,
# else the system's package.
set -eu
cd "$(dirname "$0")/.."

has() { command -v "$1" >/dev/null 2>&1; }

new_enough() {
    version=$("$1" --version 2>/dev/null) || return 1
    version=${version#*v=}
    [ "${version%%.*}" -ge 7 ] 2>/dev/null
}

found() { new_enough .venv/bin/redis-server || new_enough redis-server || new_enough valkey-server; }

as_root() {
    if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi
}

from_conda_forge() {
    has "$1" || return 1
    prefix=$PWD/.tools/redis
    if ! new_enough "$prefix/bin/redis-server"; then
        echo "No Redis 7 or later was found. Getting redis-server from conda-forge with $1, into .tools/redis."
        rm -rf "$prefix"
        "$1" create --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge 'redis-server>=7' || return 1
    fi
    ln -sf ../../.tools/redis/bin/redis-server ../../.tools/redis/bin/redis-cli .venv/bin/
}

from_system() {
    has "$1" || return 1
    echo "No Redis 7 or later was found. Installing it with $1, which may ask for your password."
    case $1 in
    brew) brew install redis ;;
    apt-get) as_root apt-get update -qq && as_root apt-get install -qq --yes redis-server ;;
    dnf) as_root dnf install --assumeyes valkey || as_root dnf install --assumeyes redis ;;
    pacman) as_root pacman --sync --noconfirm valkey ;;
    zypper) as_root zypper --non-interactive install redis ;;
    apk) as_root apk add redis ;;
    esac
}

found && exit
for tool in micromamba mamba conda; do
    from_conda_forge $tool && found && exit
done
for tool in brew apt-get dnf pacman zypper apk; do
    from_system $tool && found && exit
done
echo "Redis could not be installed. Put redis-server or valkey-server, 7.0 or later, on the PATH, or set SPADES_REDIS_URL." >&2
exit 1
