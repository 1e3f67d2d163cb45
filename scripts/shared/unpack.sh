# shellcheck shell=bash
# Debian packages for a user who cannot install them: apt fetches them with lists of its own, and dpkg unpacks them.

unpacked=${root:?}/build/packages
apt_options=()

is_unpacked() { grep -qsxF "$1" "$unpacked/names"; }

own_apt() {
  "$1" -o Dir::State::Lists="$unpacked/lists" -o Dir::Cache="$unpacked/cache" -o Debug::NoLocking=true \
    "${apt_options[@]}" "${@:2}"
}

update_own_lists() {
  mkdir -p "$unpacked"/{lists/partial,cache/archives/partial,debs,tree}
  own_apt apt-get -qq update || true
}

# The packages, and all that they need in the very same version. A -dev package points to its library's files beside its
# own, so that library is needed here even if the system has it.
with_same_version_dependencies() {
  local names
  mapfile -t names < <({
    printf '%s\n' "$@"
    own_apt apt-cache show --no-all-versions "$@" | sed -n 's/^Depends://p' | tr , '\n' | awk '$2 == "(=" {print $1}'
  } | sort -u)
  if ((${#names[@]} > $#)); then with_same_version_dependencies "${names[@]}"; else printf '%s\n' "${names[@]}"; fi
}

unpack() {
  local names file text
  mapfile -t names < <(with_same_version_dependencies "$@")
  (cd "$unpacked/debs" && own_apt apt-get -qq download "${names[@]}") || return
  for file in "$unpacked"/debs/*.deb; do dpkg-deb --extract "$file" "$unpacked/tree" || return; done
  rm -r "$unpacked/debs"

  while IFS= read -r -d '' file; do
    text=$(<"$file")
    printf '%s\n' "${text//=\/usr/"=${unpacked// /\\ }/tree/usr"}" >"$file"
  done < <(find "$unpacked/tree" -type f -name '*.pc' -print0)
  printf '%s\n' "${names[@]}" >>"$unpacked/names"
}

unpack_with_dependencies() {
  local elsewhere="Use conda-forge's packages instead: see environment.yml and docs/install.md." name names=()
  command -v "${CXX:-g++}" >/dev/null || fail "there is no C++ compiler, and no root to install one. $elsewhere"
  say "there is no root to install them, so they are unpacked under $unpacked"
  update_own_lists
  while read -r name; do
    is_unpacked "$name" || names+=("$name")
  done < <(own_apt apt-get install --simulate --no-install-recommends "$@" | awk '$1 == "Inst" {print $2}')
  if ((${#names[@]} == 0)) || ! unpack "${names[@]}"; then fail "apt could not fetch them. $elsewhere"; fi
}

use_unpacked() {
  [[ -f $unpacked/names ]] || return 0
  local prefix=$unpacked/tree/usr folder
  export PATH=$prefix/bin:$PATH
  export CMAKE_PREFIX_PATH=$prefix${CMAKE_PREFIX_PATH:+:$CMAKE_PREFIX_PATH}
  for folder in "$prefix"/lib/*-linux-gnu "$unpacked"/tree/lib/*-linux-gnu; do
    export LD_LIBRARY_PATH=$folder${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}
  done
}
