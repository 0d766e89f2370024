# Sourced by the other scripts.
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
build=${CHIRPVK_BUILD_DIR:-$root/build}
export XDG_RUNTIME_DIR=${XDG_RUNTIME_DIR:-${TMPDIR:-/tmp}} # Mesa complains without it.

# Installs the Debian or Ubuntu packages that are missing.
install_packages() {
  if ! command -v apt-get >/dev/null; then
    echo "No apt-get here, so these are taken to be installed: $*"
    return
  fi
  local package missing=() as_root=()
  for package in "$@"; do
    [[ $(dpkg-query -W -f='${db:Status-Status}\n' "$package" 2>/dev/null) =~ (^|$'\n')installed ]] || missing+=("$package")
  done
  ((${#missing[@]} > 0)) || return 0
  ((EUID == 0)) || as_root=(sudo)
  echo "Installing ${missing[*]}"
  "${as_root[@]}" apt-get update -qq
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" >/dev/null
}

build_packages=(g++ cmake make pkg-config glslang-tools libvulkan-dev libvulkan-volk-dev mesa-vulkan-drivers
  libcli11-dev libsndfile1-dev libmpg123-dev libogg-dev libsoxr-dev libstb-dev libexif-dev)

configure() { cmake -S "$root" -B "$build" --log-level=WARNING "$@" >/dev/null; }

compile() { cmake --build "$build" --parallel "$(getconf _NPROCESSORS_ONLN)" "$@"; }
