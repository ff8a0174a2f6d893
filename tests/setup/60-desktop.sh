#!/usr/bin/env bash
# Codex, and a terminal for the guided first run.
set -euo pipefail
# shellcheck source=tests/setup/common.sh
source "$(dirname "$0")/common.sh"

debian_packages tmux
npm_packages codex @openai/codex@0.177.4
