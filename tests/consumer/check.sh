#!/usr/bin/env bash
# Usage: check.sh SOURCE_DIR BUILD_DIR routes|windows|COMPILER
# Builds the programs beside this script against the library as a user gets it. Exits with 77 if a compiler is missing.
set -euo pipefail
source_dir=$1
mingw=x86_64-w64-mingw32-g++-posix
[[ $3 == routes ]] || command -v "${3/windows/$mingw}" || exit 77
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cp -r "$(dirname "$0")" "$work/project"
cpack --config "$2/CPackConfig.cmake" -B "$work" >/dev/null
mkdir "$work/the prefix"
tar -xf "$work"/chirpvk-*.tar.gz -C "$work/the prefix" --strip-components 1

build_and_run() {
  cmake -S "$work/project" -B "$work/$1" "${@:2}" >/dev/null
  cmake --build "$work/$1" >/dev/null
  ctest --test-dir "$work/$1" --output-on-failure --no-tests=error
}

case $3 in
routes)
  echo "find_package"
  cmake -S "$work/project" -B "$work/installed" -DCMAKE_PREFIX_PATH="$work/the prefix" >/dev/null
  if grep -il glslang "$work/installed/CMakeCache.txt"; then
    echo "The installed package looks for glslang." && exit 1
  fi

  echo "a bare -I"
  "${CXX:-c++}" -std=c++20 -I "$work/the prefix/include" "$work"/project/{main,round_trip}.cpp -o "$work/bare"
  "$work/bare"

  # A repository of the files as they are now, committed or not.
  echo "FetchContent"
  mkdir "$work/repository"
  cp -r "$source_dir"/{CMakeLists.txt,LICENSE,cmake,include,shaders} "$work/repository"
  git -C "$work/repository" init -q -b main
  git -C "$work/repository" add .
  git -C "$work/repository" -c user.name=test -c user.email=test@example.org -c commit.gpgsign=false commit -qm snapshot
  build_and_run fetched -DREPOSITORY="file://$work/repository"
  ;;
windows)
  # After windows.h, with its macros, and without it. The rest of the host's headers must stay out of sight.
  cp -r "$(pkg-config --variable=includedir vulkan)"/{vulkan,vk_video} "$work/the prefix/include"
  flags=(-std=c++20 -Wall -Wextra -Wconversion -Werror -I "$work/the prefix/include")
  $mingw "${flags[@]}" -include windows.h -fsyntax-only "$work/project/no_exceptions.cpp"
  $mingw "${flags[@]}" -Wa,-mbig-obj "$work"/project/{main,round_trip}.cpp -o "$work/program.exe"
  ;;
*)
  build_and_run installed -DCMAKE_PREFIX_PATH="$work/the prefix" -DCMAKE_CXX_COMPILER="$3" -DEXAMPLES="$source_dir/examples"
  ;;
esac
