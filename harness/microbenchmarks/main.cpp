// The program gridbench-micro.
#include "generators/generator.hpp"
#include "harness/microbenchmarks/microbenchmarks.hpp"
#include "solvers/built_in_solvers.hpp"

int main(int argc, char** argv) {
  using namespace gridbench;
  return static_cast<int>(run_microbenchmarks(argc, argv, built_in_solvers(), built_in_families()));
}
