# shellcheck shell=bash
# Shared by the packaging scripts.

# Newer versions of bash would treat & in a value specially.
shopt -u patsub_replacement 2>/dev/null || true

project=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
version=$(sed -n '/^\[workspace\.package\]/,/^\[/s/^version = "\(.*\)"/\1/p' "$project/Cargo.toml")

usage() {
    echo "usage: $0 $*" >&2
    exit 2
}

# fill TEMPLATE NAME=VALUE...: prints it with each @NAME@, and @VERSION@, replaced.
fill() {
    local text pair value
    text=$(<"$1")
    for pair in "${@:2}" "VERSION=$version"; do
        value=${pair#*=}
        text=${text//@${pair%%=*}@/$value}
    done
    printf '%s\n' "$text"
}

# A folder that is erased on exit, as $stage.
make_stage() {
    stage=$(mktemp -d)
    trap 'rm -rf "$stage"' EXIT
}
