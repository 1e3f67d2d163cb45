#include "problems/cases/case_file.hpp"

#include <algorithm>
#include <utility>

#include "base/errors.hpp"
#include "base/text.hpp"
#include "problems/arrays/dataset_file.hpp"
#include "problems/cases/whole_file.hpp"
#include "problems/definition.hpp"
#include "problems/import/import.hpp"
#include "problems/maps/scenario.hpp"

namespace gridbench {
namespace {

/// The problem's own reader. If that fails before it has given a case, the file may be one for `import`.
class AdvisingReader final : public CaseSource {
 public:
  AdvisingReader(const CaseFile& file, TextInput input)
      : path_(file.is_standard_input() ? "" : file.path),
        start_(input.buffered()),
        may_advise_(!file.problem || traits_of(*file.problem).file.empty()),
        wants_costs_(file.problem && traits_of(*file.problem).has_values),
        cases_(read_cases(std::move(input), file.problem)) {}

  std::optional<Case> next() override try {
    std::optional<Case> read = cases_->next();
    may_advise_ = false;
    return read;
  } catch (const BadInput& fault) {
    if (may_advise_) throw with_import_advice(fault, path_, start_, wants_costs_);
    throw;
  }

  std::optional<std::string> warning() const override { return cases_->warning(); }

 private:
  std::filesystem::path path_;
  std::string start_;
  bool may_advise_;
  bool wants_costs_;
  std::unique_ptr<CaseSource> cases_;
};

}  // namespace

void refuse_map_options(const MapOptions& maps) {
  if (!maps.file && !maps.costs) return;
  throw BadInput(std::string(maps.file ? "--map" : "--costs") +
                 " is for a Moving AI scenario, whose name ends in .scen");
}

Grouping grouping_for(const SolverChoice& solvers) {
  if (solvers.one_case) return Grouping::single_cases;
  return std::ranges::any_of(solvers.external, &ExternalProgram::from_folder) ? Grouping::whole_file
                                                                              : Grouping::by_format;
}

bool CaseFile::is_scenario() const {
  return same_ignoring_case(path.extension().string(), ".scen") || ((maps.file || maps.costs) && !path.has_extension());
}

std::unique_ptr<CaseSource> CaseFile::open() const {
  if (!is_scenario()) refuse_map_options(maps);
  return open(text(), false);
}

std::unique_ptr<CaseSource> CaseFile::open(TextInput input, bool reads_through) const {
  const bool has_arrays = starts_a_numpy_file(input.buffered()) || has_npz_ending(path);
  if (has_arrays || !is_scenario()) {
    std::unique_ptr<CaseSource> cases = has_arrays ? read_npz_cases(std::move(input), path, problem, reads_through)
                                                   : std::make_unique<AdvisingReader>(*this, std::move(input));
    if (grouping == Grouping::by_format) return cases;
    return grouping == Grouping::whole_file ? as_whole_file(std::move(cases)) : as_single_cases(std::move(cases));
  }
  if (!problem)
    throw BadInput(name() +
                   ": a scenario needs --problem route or --problem distance for 4-connected moves, or --problem "
                   "octile for 8-connected ones, or --problem terrain with --costs");
  return scenario_reader(std::move(input), *problem, path.parent_path(), maps);
}

}  // namespace gridbench
