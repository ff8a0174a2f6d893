#!/usr/bin/env bash
# A TLS proxy and an OpenID Connect issuer. The tests start their own copies of each, on loopback.
set -euo pipefail
# shellcheck source=tests/setup/common.sh
source "$(dirname "$0")/common.sh"

debian_packages nginx-light
npm_packages oidc oidc-provider@8.8.1
