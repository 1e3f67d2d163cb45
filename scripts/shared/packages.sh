# shellcheck shell=bash
# install_missing PACKAGE...: gets those Debian packages that are missing, and asks for nothing when none is.
#
# It installs them as root or through sudo. For a user with neither it unpacks them under build/packages.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)

say() { printf '%s: %s\n' "${0##*/}" "$*" >&2; }

fail() {
  say "$@"
  exit 1
}

# shellcheck source=scripts/shared/unpack.sh
source "$root/scripts/shared/unpack.sh"

# One from environment.yml, and not just any: many shells start in conda's base environment.
is_in_conda_environment() { [[ -n ${CONDA_PREFIX:-} && -f $CONDA_PREFIX/include/hwy/highway.h ]]; }

is_installed() { dpkg-query --show --showformat '${db:Status-Status}\n' "$1" 2>/dev/null | grep -qx installed; }

# The clang to test with: 16, the oldest that we support, or on Debian 13, which has none, its own 19.
clang_version() { if [[ $(cat /etc/debian_version 2>/dev/null) == 13* ]]; then echo 19; else echo 16; fi; }

# The words before a command make it run as root.
install_with() {
  local apt=("$@" env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=300)
  # One source that is out of reach fails the update, though the others may have all that is needed.
  "${apt[@]}" update || true
  "${apt[@]}" install --yes --no-install-recommends "${missing[@]}" >/dev/null ||
    fail "could not install ${missing[*]}. They are in Debian 12 and 13; elsewhere use environment.yml."
}

install_missing() {
  local package missing=()
  if ! command -v apt-get >/dev/null; then
    say "there is no apt here, so nothing is installed. See environment.yml and docs/install.md if the build fails."
    return
  fi
  for package; do
    is_installed "$package" || is_unpacked "$package" || missing+=("$package")
  done
  if ((${#missing[@]} > 0)); then
    say "getting ${missing[*]}"
    if ((EUID == 0)); then
      install_with
    elif command -v sudo >/dev/null && { sudo --non-interactive true 2>/dev/null || sudo --validate; }; then
      install_with sudo
    else
      # Python would not find what is only unpacked, so its package is left out.
      mapfile -t missing < <(printf '%s\n' "${missing[@]}" | grep -v '^python3-\|^pybind11')
      ((${#missing[@]} == 0)) || unpack_with_dependencies "${missing[@]}"
    fi
  fi
  use_unpacked
}
