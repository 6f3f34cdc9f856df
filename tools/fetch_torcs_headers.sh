#!/usr/bin/env bash
# Puts the headers of Debian's TORCS into the folder $1, for the bridge module. No binary package has them.
# apt works here with lists of its own, so the system's sources stay as they are, and root is not needed.
set -euo pipefail

target=${1:?Usage: fetch_torcs_headers.sh FOLDER}
[[ -f $target/interfaces/robot.h ]] && exit

mkdir -p "$(dirname "$target")"
work=$(mktemp -d "$target.XXXXXX")
trap 'rm -rf "$work"' EXIT
mkdir -p "$work"/{lists/partial,cache,none,headers}

# The source comes from the mirror and release that the installed package came from.
read -r mirror release < <(apt-cache madison torcs | awk -F ' [|] ' '/Packages$/ {print $3; exit}' | cut -d ' ' -f 1,2) || {
    echo "apt knows no package 'torcs'. Run 'apt-get update' first." >&2
    exit 1
}
echo "deb-src $mirror ${release%/*} ${release##*/}" >"$work/sources.list"
apt=(apt-get -qq -o "Dir::Etc::SourceList=$work/sources.list" -o "Dir::Etc::SourceParts=$work/none"
    -o "Dir::State::Lists=$work/lists" -o "Dir::Cache=$work/cache" -o "APT::Sandbox::User=$(id -un)")

echo "Fetching TORCS's source archive (394 MB), to keep its headers in $target"
"${apt[@]}" update
(cd "$work" && "${apt[@]}" source --tar-only torcs >/dev/null)
tar -xf "$work"/torcs_*.orig.tar.* -C "$work/headers" --strip-components=2 --wildcards \
    '*/src/interfaces/*.h' '*/src/linux/*.h' '*/src/libs/'{math,robottools,tgf}'/*.h'
# TORCS's own build gives this folder the name that its headers use.
mv "$work/headers/libs/math" "$work/headers/libs/tmath"
mv -T "$work/headers" "$target"
