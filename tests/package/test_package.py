"""The ways to get gridbench: installed, as a Debian package, and fetched by another project."""

import json
import os
import re
import shlex
from pathlib import Path

from installed import BUILD, DOCS, GRIDBENCH, PREFIX, ROOT, InOwnFolder, run


class Installed(InOwnFolder):
    def test_it_runs_a_bundled_suite_by_name(self):
        self.assert_runs_a_bundled_suite(GRIDBENCH)

    def test_no_file_names_the_source_or_the_build(self):
        for path in [GRIDBENCH, *PREFIX.rglob("*.cmake")]:
            for folder in (ROOT, BUILD):
                self.assertFalse(os.fsencode(f"{folder}/") in path.read_bytes(), f"{path} names {folder}")

    def test_the_only_headers_are_the_public_ones(self):
        installed = {path.relative_to(PREFIX) for path in PREFIX.rglob("*.h*")}
        self.assertEqual(installed, {path.relative_to(ROOT) for path in (ROOT / "include").rglob("*.hpp")})

    def test_no_solver_can_be_linked_with_the_untimed_code_s_copy_of_a_template(self):
        def copies_in(library):
            (path,) = PREFIX.rglob(f"libgridbench_{library}.a")
            return set(re.findall(r"FUNC +WEAK +\w+ +\d+ (_Z\S+)", run("readelf", "--symbols", "--wide", path)))

        untimed = copies_in("harness")
        self.assertTrue({name.removesuffix(".untimed") for name in untimed} & copies_in("solvers"))
        self.assertEqual({name for name in untimed if not name.endswith(".untimed")}, set())

    def test_the_scripts_and_the_samples_come_with_it(self):
        share = PREFIX / "share" / "gridbench"
        for script in ("cluster/submit-slurm", "save-chart"):
            self.assertIn("usage:", run(share / "scripts" / script, "--help").lower())
        self.assertTrue(os.access(share / "scripts" / "cluster" / "slurm-job", os.X_OK))
        self.rows_of_run(GRIDBENCH, share / "datasets" / "samples" / "rooms.map.scen", "--problem", "route")

    def test_the_licence_and_the_notices_come_with_it(self):
        self.assertIn("MIT License", (DOCS / "LICENSE").read_text())
        self.assertIn("Chart.js", (DOCS / "NOTICES.md").read_text())


class DebianPackage(InOwnFolder):
    def test_it_runs_and_depends_on_what_the_program_and_the_library_need(self):
        run("cpack", "--config", BUILD / "CPackConfig.cmake", "-B", self.folder)
        (package,) = self.folder.glob("gridbench_*.deb")
        run("dpkg-deb", "--extract", package, self.folder / "tree")
        program = self.folder / "tree" / "usr" / "bin" / "gridbench"
        self.assert_runs_a_bundled_suite(program)

        depends = {entry.split()[0] for entry in run("dpkg-deb", "--field", package, "Depends").split(",")}
        libraries = re.findall(r"NEEDED +(lib(?:tbb|fmt|hwy|csv|xxhash|toml|yaml)\S*)", run("objdump", "-p", program))
        self.assertTrue(libraries)
        for library in libraries:
            for file in (library, re.sub(r"\.so\..*", ".so", library)):
                owners = {line.split(":")[0] for line in run("dpkg-query", "--search", f"*/{file}").splitlines()}
                self.assertTrue(owners & depends, f"{file} comes from {owners}, but the package needs only {depends}")


class Examples(InOwnFolder):
    def configure(self, name, *options):
        prefix = f"-DCMAKE_PREFIX_PATH={PREFIX}"
        return run("cmake", "-S", DOCS / "examples" / name, "-B", self.folder / "build", prefix, *options)

    def built(self, name, *options):
        self.assertNotIn("Warning", self.configure(name, "-DCMAKE_CXX_FLAGS=-Wall -Wextra -Werror", *options))
        run("cmake", "--build", self.folder / "build")
        return self.folder / "build" / name

    def test_a_program_calls_the_fastest_solver(self):
        self.assertEqual(run(self.built("call-solve", "-DCMAKE_BUILD_TYPE=Release")), "5 RRDDR\n")

    def test_a_program_calls_the_commands_as_a_library(self):
        expected = r"^first: ok, last: wrong\n\d+ of 20 solves are wrong\ncrow fails on \dx\d: .*\n$"
        self.assertRegex(run(self.built("library", "-DCMAKE_BUILD_TYPE=Release")), expected)

    def test_with_no_build_type_a_program_is_optimised_all_the_same(self):
        self.assertNotIn("Warning", self.configure("own-solver", "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON"))
        (compilation,) = json.loads((self.folder / "build" / "compile_commands.json").read_text())
        self.assertIn("-O3", compilation["command"].split())
        self.assertIn("-falign-functions=64", compilation["command"].split())

    def test_a_program_with_its_own_terrain_solver(self):
        program = self.built("own-terrain-solver")
        for problem in ("terrain:moves=8:cut=1:charge=mean", "field:moves=8:charge=square"):
            run(program, "stress", problem, "--solvers", "mine", "--no-guarantees", "--seconds", 0.5, cwd=self.folder)

    def test_a_program_with_its_own_index(self):
        program = self.built("own-index")
        scenario = PREFIX / "share" / "gridbench" / "datasets" / "samples" / "rooms.map.scen"
        rows = self.rows_of_run(program, scenario, "--problem", "distance", "--solvers", "beacons:count=2")
        self.assertEqual(len({(row["status"], row["index_ns"]) for row in rows}), 1)
        self.assertEqual(int(rows[0]["index_bytes"]), 2 * 4 * int(rows[0]["rows"]) * int(rows[0]["cols"]))
        run(program, "stress", "distance", "--solvers", "beacons", "--no-guarantees", "--seconds", 0.5, cwd=self.folder)

    def test_the_whole_library_goes_into_a_shared_object(self):
        enter = "int enter(int count, char** arguments)"
        (self.folder / "module.cpp").write_text(f"#include <gridbench/gridbench.hpp>\n{enter} {{ return gridbench::main(count, arguments); }}\n")
        (self.folder / "main.cpp").write_text(f"{enter};\nint main(int count, char** arguments) {{ return enter(count, arguments); }}\n")
        (self.folder / "CMakeLists.txt").write_text("""
            cmake_minimum_required(VERSION 3.22)
            project(shared LANGUAGES CXX)
            find_package(gridbench 1.0 REQUIRED)
            add_library(module SHARED module.cpp)
            target_link_libraries(module PRIVATE gridbench::gridbench)
            add_executable(program main.cpp)
            target_link_libraries(program PRIVATE module)
        """)
        run("cmake", "-S", ".", "-B", "build", f"-DCMAKE_PREFIX_PATH={PREFIX}", cwd=self.folder)
        run("cmake", "--build", "build", cwd=self.folder)
        self.assert_runs_a_bundled_suite(self.folder / "build" / "program")

    def test_a_debug_build_is_warned_about(self):
        self.assertIn("The build type is Debug", self.configure("own-solver", "-DCMAKE_BUILD_TYPE=Debug"))


class FetchContent(InOwnFolder):
    def repository_of_the_working_tree(self):
        repository = self.folder / "gridbench.git"
        run("git", "init", "--bare", "--initial-branch=main", repository)
        git = ["git", f"--git-dir={repository}", f"--work-tree={ROOT}", "-c", "user.name=test", "-c", "user.email=test@invalid"]
        run(*git, "add", "--all", cwd=ROOT)
        run(*git, "commit", "--no-gpg-sign", "--message=As it stands", cwd=ROOT)
        return repository

    def test_the_documented_lines_give_an_optimised_program_with_its_own_solver_and_family(self):
        lines = re.search(r"include\(FetchContent\).*?(?=```)", (ROOT / "docs" / "install.md").read_text(), re.DOTALL)[0]
        lines = lines.replace("file:///path/to/gridbench", self.repository_of_the_working_tree().as_uri())
        example = ROOT / "examples" / "own-solver"
        (self.folder / "main.cpp").write_text((example / "main.cpp").read_text())
        lists = (example / "CMakeLists.txt").read_text().replace("find_package(gridbench 1.0 REQUIRED)", lines)
        (self.folder / "CMakeLists.txt").write_text(lists + "target_compile_options(own-solver PRIVATE -Wall -Wextra -Werror)\n")

        launcher = f"-DCMAKE_CXX_COMPILER_LAUNCHER={Path(__file__).parent / 'reuse-object'};{BUILD}"
        options = ["-G", "Ninja", "-DCMAKE_UNITY_BUILD=ON", "-DCMAKE_DISABLE_PRECOMPILE_HEADERS=ON", "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON"]
        self.assertNotIn("Warning", run("cmake", "-S", ".", "-B", "build", launcher, *options, cwd=self.folder))
        self.assert_compiles_as_the_main_build_does()
        run("cmake", "--build", "build", "--target", "own-solver", cwd=self.folder)

        program = self.folder / "build" / "own-solver"
        self.assert_runs_a_bundled_suite(program)
        run(program, "generate", "distance", "--family", "fences", "--size", 40, "--count", 5, "-o", self.folder / "in")
        rows = self.rows_of_run(program, "in", "--solvers", "auto,flood")
        self.assertEqual([row["family"] for row in rows if row["solver"] == "flood"], ["fences"] * 5)

        (self.folder / "bend.map").write_text("type octile\nheight 3\nwidth 3\nmap\n...\n@@.\n...\n")
        (self.folder / "bend.scen").write_text("version 1\n0\tbend.map\t3\t3\t0\t0\t0\t2\t6\n")
        rows = self.rows_of_run(program, "bend.scen", "--problem", "distance", "--solvers", "auto,flood")
        self.assertEqual({(row["solver"], row["length"]) for row in rows}, {("auto", "6"), ("flood", "6")})

    def assert_compiles_as_the_main_build_does(self):
        """That is what makes it fair to reuse that build's objects, and it shows that all is optimised."""
        source, build = (self.folder / "build" / "_deps" / f"gridbench-{part}" for part in ("src", "build"))
        expected, fetched = flags_by_file(BUILD, ROOT, BUILD), flags_by_file(self.folder / "build", source, build)
        (own_file,) = [file for file in fetched if not file.startswith(("SOURCE", "BUILD"))]
        own_flags = fetched.pop(own_file)
        self.assertEqual([flag for flag in own_flags if flag.startswith(("-O", "-I"))], ["-ISOURCE/include", "-O3"])
        self.assertIn("SOURCE/solvers/maze/bfs.cpp", fetched)
        for file, flags in fetched.items():
            self.assertEqual(what_decides_the_code(flags), what_decides_the_code(expected[file]), file)


def flags_by_file(top, source, build):
    """With gridbench's two folders written as SOURCE and BUILD."""
    text = (top / "compile_commands.json").read_text().replace(str(build), "BUILD").replace(str(source), "SOURCE")
    return {each["file"]: shlex.split(each["command"]) for each in json.loads(text)}


def what_decides_the_code(flags):
    """A strict build differs only in that it checks format strings as it compiles."""
    last_level = [flag for flag in flags if flag.startswith("-O")][-1:]
    return last_level, {flag for flag in flags if flag.startswith(("-D", "-I", "-f", "-m", "-std"))} - {"-DFMT_CONSTEVAL="}
