#!/usr/bin/env bash
# Usage: dist.sh FOLDER OS/ARCH...
# Writes an archive for each platform, and SHA256SUMS. One for Windows needs zip.
set -euo pipefail
mkdir -p "$1"
out=$(cd "$1" && pwd)
shift
cd "$(dirname "$0")/.."
version=$(git describe --tags --always --dirty)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
rm -f "$out"/rollroom-*.{tar.gz,zip}

# The libraries' licences ask to travel with the program.
licences() {
  go list -deps -f '{{with .Module}}{{if not .Main}}{{.Path}} {{.Dir}}{{end}}{{end}}' ./server/cmd/rollroom | sort -u |
    while read -r module folder; do
      printf '\n== %s\n\n' "$module"
      find "$folder" -maxdepth 1 -type f \( -iname 'licen[cs]e*' -o -iname 'notice*' \) -exec cat {} +
    done
}

for platform in "$@"; do
  export GOOS=${platform%/*} GOARCH=${platform#*/} CGO_ENABLED=0
  name=rollroom-$version-$GOOS-$GOARCH
  go build -trimpath -ldflags='-s -w' -o "$work/$name/" ./server/cmd/rollroom
  licences >"$work/$name/THIRD-PARTY.txt"
  git ls-files README.md docs 'proto/rollroom/v1/*.proto' | tar -cf - -T - | tar -xf - -C "$work/$name"
  if [[ $GOOS == windows ]]; then
    (cd "$work" && zip -qr "$out/$name.zip" "$name")
  else
    tar -czf "$out/$name.tar.gz" -C "$work" "$name"
  fi
done
cd "$out"
shasum -a 256 rollroom-* | tee SHA256SUMS
