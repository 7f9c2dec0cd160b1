#!/usr/bin/env bash
# Builds the .deb and the portable archive in dist/. It does so in a Debian 12, whatever this
# system is, because the app needs a C library at least as new as its builder's.
#   sudo bash packaging/build-linux.sh
source "$(dirname "$0")/shell/common.sh"
source packaging/shell/root.sh

debian_root "$cache/builder" bookworm python3 libpython3.11
enter "$cache/builder"
copy_checkout
cp /etc/ssl/certs/ca-certificates.crt "$root/trusted.crt" # pip trusts what this system does
say "Building Shipyard $version in Debian 12"
logged build/build-linux.log inside PIP_CERT=/trusted.crt python3 /src/packaging/start.py build
cp "$root"/src/dist/*.{deb,tar.gz} dist/
grep ' MB$' build/build-linux.log | sed -n 's#^/src/##p'
