#!/usr/bin/env bash
# An independent Gmail emulator, and the Python package in which Google ships Gmail's discovery document.
set -euo pipefail
# shellcheck source=tests/setup/common.sh
source "$(dirname "$0")/common.sh"

npm_packages emulate emulate@0.12.2
python_packages google-api-python-client==2.204.1
