#!/usr/bin/env bash
# Dovecot, PostgreSQL and a Secret Service. The tests start their own copies of each, on loopback.
set -euo pipefail
# shellcheck source=tests/setup/common.sh
source "$(dirname "$0")/common.sh"

debian_packages dovecot-imapd postgresql dbus gnome-keyring openssl util-linux tzdata
