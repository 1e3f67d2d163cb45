"""Makes a wheel hold the shared libraries that it needs, and their licences.

Usage: bundle_libraries.py PACKAGE, where that is the folder gridbench/ as CMake has installed it for the wheel.

Each library is copied into lib/ under a name of its own, so that it never stands in for another package's copy. The C++
runtime is the exception, since a process must have only one: the module takes Python's, and only the program gets a
copy. That copy is why auditwheel will not do. It counts on the system's runtime, which is older than conda-forge's.
"""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

C_LIBRARY = re.compile(r"(ld-linux.*|lib(c|m|mvec|dl|rt|pthread|resolv|util))\.so")
CXX_RUNTIME = re.compile(r"lib(stdc\+\+|gcc_s)\.so")


def output_of(*command: str | Path) -> str:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def libraries_of(binary: Path) -> dict[str, Path]:
    """By the names under which they are needed, directly or not."""
    found = dict(re.findall(r"(?m)^\s*(\S+) => (.+?)(?: \(0x\w+\))?$", output_of("ldd", binary)))
    if "not found" in found.values():
        sys.exit(f"{binary} needs a library that cannot be found: {found}")
    return {name: Path(path).resolve() for name, path in found.items() if not C_LIBRARY.match(Path(name).name)}


def licences_of(library: Path) -> list[Path]:
    """Those of the conda or Debian package that it is from, or else those under share/licenses beside it."""
    prefix = library.parents[1]
    for record in prefix.glob("conda-meta/*.json"):
        package = json.loads(record.read_text())
        if str(library.relative_to(prefix)) in package["files"]:
            installed = [prefix / file for file in package["files"] if file.startswith("share/licenses/")]
            return [*installed, *Path(package["link"]["source"], "info", "licenses").rglob("*")]
    if shutil.which("dpkg-query"):
        search = ["dpkg-query", "--search", f"*/{library.parent.name}/{library.name}"]
        if owner := subprocess.run(search, capture_output=True, text=True).stdout.partition(":")[0]:
            notice = Path("/usr/share/doc", owner, "copyright")
            text = notice.read_text() if notice.exists() else ""
            return [notice, *map(Path, set(re.findall(r"/usr/share/common-licenses/[\w.-]*\w", text)))]
    return list((prefix / "share" / "licenses" / library.name.partition(".so")[0]).glob("*"))


def main(package: Path) -> None:
    module, program = next(package.glob("_core*.so")), package / "bin" / "gridbench"
    libraries = libraries_of(module) | libraries_of(program)
    new_names = {name: name.replace(".so", "-gridbench.so", 1) for name in libraries if not CXX_RUNTIME.match(name)}
    search_paths = {module: "$ORIGIN/lib", program: "$ORIGIN:$ORIGIN/../lib"}
    for name, library in libraries.items():
        licences = package / "lib" / "licenses" / name.partition(".so")[0]
        licences.mkdir(parents=True)
        for licence in filter(os.path.isfile, licences_of(library)):
            shutil.copyfile(licence, licences / licence.name)
        if not any(licences.iterdir()):
            print(f"warning: no licence was found for {library}; add it before you pass this wheel on", file=sys.stderr)
        copy = package / "lib" / new_names[name] if name in new_names else program.with_name(name)
        shutil.copyfile(library, copy)
        copy.chmod(0o755)
        output_of("strip", "--strip-unneeded", copy)
        output_of("patchelf", "--set-soname", copy.name, copy)
        search_paths[copy] = "$ORIGIN"
    replacements = [word for names in new_names.items() for word in ("--replace-needed", *names)]
    for binary, search_path in search_paths.items():
        output_of("patchelf", *replacements, binary)
        # Unlike a RUNPATH, an RPATH leaves the interpreter's own in force, which leads to its C++ runtime.
        output_of("patchelf", "--force-rpath", "--set-rpath", search_path, binary)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
