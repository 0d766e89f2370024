#!/usr/bin/env bash
# Usage: check.sh SOURCE_DIR BUILD_DIR
# Builds and runs the two-file project beside this script in each way that a user can get the library.
set -euo pipefail
source_dir=$1
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cp -r "$(dirname "$0")" "$work/project"
cmake --install "$2" --prefix "$work/prefix" >/dev/null

build_and_run() {
  cmake -S "$work/project" -B "$work/$1" "${@:2}" >/dev/null
  cmake --build "$work/$1" >/dev/null
  "$work/$1/consumer"
}

echo "find_package"
build_and_run installed -DCMAKE_PREFIX_PATH="$work/prefix"
if grep -ril glslang "$work/installed/CMakeCache.txt" "$work/prefix/share"; then
  echo "The installed package looks for glslang." && exit 1
fi

echo "a bare -I"
"${CXX:-c++}" -std=c++20 -I "$work/prefix/include" "$work"/project/*.cpp -o "$work/bare"
"$work/bare"

# A repository of the files as they are now, committed or not.
echo "FetchContent"
mkdir "$work/repository"
cp -r "$source_dir"/{CMakeLists.txt,LICENSE,cmake,include,shaders} "$work/repository"
git -C "$work/repository" init -q -b main
git -C "$work/repository" add .
git -C "$work/repository" -c user.name=test -c user.email=test@example.org -c commit.gpgsign=false commit -qm snapshot
build_and_run fetched -DREPOSITORY="file://$work/repository"
