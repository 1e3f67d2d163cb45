# shellcheck shell=bash
# What the scripts that build gridbench share.

# shellcheck source=scripts/shared/packages.sh
source "$(dirname "${BASH_SOURCE[0]}")/packages.sh"

# Gets what the build needs, and the packages named. An active environment from environment.yml has it all.
prepare_to_build() {
  if is_in_conda_environment; then
    export CMAKE_PREFIX_PATH=$CONDA_PREFIX  # Before the system's, whose headers do not suit its compiler.
    return
  fi
  # make is for the user's own projects, where CMake takes it by default.
  install_missing g++ cmake make ninja-build pkgconf libbenchmark-dev libboost-dev libcli11-dev libcsv-dev \
    libfmt-dev libhwy-dev libicu-dev libjs-chart.js libkainjow-mustache-dev libstb-dev libtbb-dev libtomlplusplus-dev \
    libxxhash-dev libyaml-cpp-dev libzip-dev nlohmann-json3-dev \
    pybind11-dev python3-dev python3-cloudpickle python3-numpy python3-pandas python3-tqdm "$@"
}

prepare_to_test() { prepare_to_build libgtest-dev librapidcheck-dev python3 "$@"; }

# configure FOLDER [CMAKE OPTION...]. A unity build takes a fraction of the time of one file by file.
configure() {
  local generator=()
  if [[ ! -f $1/CMakeCache.txt ]] && command -v ninja >/dev/null; then generator=(-G Ninja); fi
  cmake -S "$root" -B "$1" "${generator[@]}" -DCMAKE_UNITY_BUILD=ON --log-level=WARNING "${@:2}"
}

# build FOLDER [TARGET...]
build() {
  cmake --build "$1" --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}" ${2:+--target "${@:2}"}
}
