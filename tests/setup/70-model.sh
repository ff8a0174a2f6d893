#!/usr/bin/env bash
# The sentence encoder's files, from the model hub.
set -euo pipefail
# shellcheck source=tests/setup/common.sh
source "$(dirname "$0")/common.sh"

constant() { sed -n "s/^pub const $1: &str = \"\(.*\)\";/\1/p" "$(dirname "$0")/../../crates/encoder/src/lib.rs"; }
debian_packages curl
mkdir -p "$MAILTAG_TEST_TOOLS/model"
for name in tokenizer.json model.safetensors; do
    file=$MAILTAG_TEST_TOOLS/model/$name
    [[ -f $file ]] && continue
    curl --fail --silent --show-error --location --retry 3 --output "$file.part" \
        "https://huggingface.co/$(constant REPOSITORY)/resolve/$(constant REVISION)/$name"
    mv "$file.part" "$file"
done
