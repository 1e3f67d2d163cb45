// The examples at the end of each command's --help.
#pragma once

#include <string_view>

namespace gridbench::examples {

inline constexpr std::string_view kProgram = R"(Examples:
  gridbench run quick              compare the built-in solvers on all three problems
  gridbench solve route mazes.txt  answer a judge's file
  gridbench stress --help          the options and examples of one command

Exit codes: 0 done; 1 a wrong answer, a crash or a regression; 2 bad usage or input; 3 could not finish.)";

inline constexpr std::string_view kList = R"(Examples:
  gridbench list)";

inline constexpr std::string_view kSolve = R"(Examples:
  printf '2 2\n00\n00\n' | gridbench solve route
  gridbench solve distance maze512-1-0.map.scen
  gridbench solve escape boards.txt --solver beam:width=512 --timeout 60)";

inline constexpr std::string_view kGenerate = R"(Examples:
  gridbench generate route --family random --size 500 --density 0.3 --count 100 -o mazes.txt
  gridbench generate route --family perfect:algorithm=wilson --size 21x61 --plain
  gridbench generate distance --family random:unsolvable=0.2 --size 10 --count 50)";

inline constexpr std::string_view kRun = R"(Examples:
  gridbench run quick
  gridbench run my-suite.toml --solvers bfs,bidirectional --out results/mine
  gridbench run maze512-1-0.map.scen --problem route --solvers bfs,bitset,auto
  gridbench run tests.txt --problem route --external 'cpp=./a.out' --external 'py=python3 sol.py'
  gridbench run standard --shard 0/4 --resume --out shards/0)";

inline constexpr std::string_view kCheck = R"(Examples:
  gridbench check route tests.txt answers.txt
  ./a.out < boards.txt | gridbench check escape boards.txt -)";

inline constexpr std::string_view kStress = R"(Examples:
  gridbench stress route --external 'mine=./a.out'
  gridbench stress escape --external 'mine=python3 sol.py' --seconds 60 --out found
  gridbench stress distance --solvers jps,sweep --max-size 300 --no-guarantees)";

inline constexpr std::string_view kHunt = R"(Examples:
  gridbench hunt escape --size 8 --seconds 60 -o hard.txt
  gridbench hunt route --size 30 --maximize expanded --solver astar
  gridbench hunt escape --size 8 --maximize time --external 'mine=./a.out' --plain -o slow.in)";

inline constexpr std::string_view kShow = R"(Examples:
  gridbench show route mazes.txt --case 3
  gridbench show escape boards.txt -o board.svg)";

inline constexpr std::string_view kReport = R"(Examples:
  gridbench report results/mine
  gridbench report results/mine --baseline bitset)";

inline constexpr std::string_view kCompare = R"(Examples:
  gridbench compare results/before results/after
  gridbench compare results/before results/after --threshold 0.25)";

inline constexpr std::string_view kMerge = R"(Examples:
  gridbench merge shards/* --out results/all)";

}  // namespace gridbench::examples
