#!/usr/bin/env bash
# Node.js 22, the official Python SDK and Claude Code.
set -euo pipefail
# shellcheck source=tests/setup/common.sh
source "$(dirname "$0")/common.sh"

debian_packages python3-venv
python_packages mcp==2.4.1 standardwebhooks==1.0.0

if [[ ! -x $MAILTAG_TEST_TOOLS/node/bin/node ]]; then
    if node -e 'process.exit(parseInt(process.versions.node) < 22 ? 1 : 0)' 2>/dev/null; then
        mkdir -p "$MAILTAG_TEST_TOOLS/node/bin"
        ln -sf "$(command -v node)" "$MAILTAG_TEST_TOOLS/node/bin/node"
    elif command -v micromamba >/dev/null; then
        micromamba create --yes --quiet --prefix "$MAILTAG_TEST_TOOLS/node" --channel conda-forge 'nodejs>=22,<25'
    else
        echo "The tests need Node.js 22 or later, or micromamba to install it with." >&2
        exit 1
    fi
fi
npm_packages claude @anthropic-ai/claude-code@2.1.358
