#!/usr/bin/env bash
# Cyrus and Courier, for the provider contract. Their packages conflict with Dovecot's, so they are only unpacked.
set -euo pipefail
# shellcheck source=tests/setup/common.sh
source "$(dirname "$0")/common.sh"

link=$MAILTAG_TEST_TOOLS/imap-servers
[[ -x $link/usr/bin/couriertls ]] && exit

as_root=()
((EUID == 0)) || as_root=(sudo)
"${as_root[@]}" apt-get update -qq
packages=(cyrus-imapd cyrus-common sasl2-bin libsasl2-modules libsasl2-modules-db courier-imap courier-base courier-authlib)
for server in cyrus-imapd courier-imap; do
    # The libraries that it needs and this system lacks, and Courier's file monitor.
    needed=$(apt-get install --simulate --no-install-recommends "$server")
    mapfile -t -O "${#packages[@]}" packages < <(awk '$1 == "Inst" && $2 ~ /^(lib|gamin)/ { print $2 }' <<<"$needed")
done

# Not under the home folder: when the tests run as root, the servers run as nobody, who can't enter it.
folder=$(mktemp -d /var/tmp/mailtag-imap-servers.XXXXXX)
chmod 755 "$folder"
cd "$folder"
apt-get download -qq -o APT::Sandbox::User="$(id -un)" "${packages[@]}"
for package in ./*.deb; do dpkg -x "$package" .; done
rm ./*.deb
ln -sfn "$folder" "$link"
