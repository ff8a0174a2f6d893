#!/usr/bin/env bash
# Chromium and what drives it, the official TypeScript SDK, the protocol's own checkers, and the JavaScript linter.
set -euo pipefail
# shellcheck source=tests/setup/common.sh
source "$(dirname "$0")/common.sh"

debian_packages chromium fonts-inter
npm_packages browser playwright-core@1.66.1 axe-core@4.14.1 @modelcontextprotocol/sdk@1.32.3
npm_packages conformance @modelcontextprotocol/conformance@0.2.0-alpha.12 @modelcontextprotocol/inspector@2.19.0
npm_packages lint @biomejs/biome@2.6.12
