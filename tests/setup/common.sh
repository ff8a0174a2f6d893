# shellcheck shell=bash
# Shared by the set-up steps. Each step does nothing if what it installs is there already.

export MAILTAG_TEST_TOOLS=${MAILTAG_TEST_TOOLS:-${XDG_CACHE_HOME:-$HOME/.cache}/mailtag-test-tools}
export PATH=$MAILTAG_TEST_TOOLS/node/bin:$MAILTAG_TEST_TOOLS/python/bin:$PATH
mkdir -p "$MAILTAG_TEST_TOOLS"

# debian_packages NAME...
debian_packages() {
    local name missing=() as_root=()
    for name; do
        [[ $(dpkg-query -W -f '${db:Status-Status}' "$name" 2>/dev/null) == installed ]] || missing+=("$name")
    done
    ((${#missing[@]})) || return 0
    command -v apt-get >/dev/null || { echo "The tests need Debian or Ubuntu, with: ${missing[*]}" >&2; return 1; }
    ((EUID == 0)) || as_root=(sudo)
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}"
}

# npm_packages FOLDER PACKAGE@VERSION...: into $MAILTAG_TEST_TOOLS/FOLDER/node_modules.
npm_packages() {
    local folder=$MAILTAG_TEST_TOOLS/$1
    shift
    [[ $(cat "$folder/installed" 2>/dev/null) == "$*" ]] && return
    mkdir -p "$folder"
    npm install --prefix "$folder" --no-audit --no-fund --loglevel=error "$@"
    echo "$*" >"$folder/installed"
}

# python_packages PACKAGE==VERSION...: into $MAILTAG_TEST_TOOLS/python.
python_packages() {
    local folder=$MAILTAG_TEST_TOOLS/python
    grep -qsxF "$*" "$folder/installed" && return
    [[ -x $folder/bin/pip ]] || python3 -m venv "$folder"
    "$folder/bin/pip" install --quiet --disable-pip-version-check "$@"
    echo "$*" >>"$folder/installed"
}
