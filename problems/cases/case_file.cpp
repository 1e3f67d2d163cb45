#include "problems/cases/case_file.hpp"

#include <utility>

#include "base/errors.hpp"
#include "base/text.hpp"
#include "problems/definition.hpp"
#include "problems/maps/imports/advice.hpp"
#include "problems/maps/scenario_reader.hpp"

namespace gridbench {
namespace {

/// The problem's own reader. If that fails before it has given a case, the file may be one for `import`.
class AdvisingReader final : public CaseSource {
 public:
  AdvisingReader(const CaseFile& file, TextInput input)
      : path_(file.is_standard_input() ? "" : file.path),
        start_(input.buffered()),
        may_advise_(!file.problem || traits_of(*file.problem).file.empty()),
        cases_(read_cases(std::move(input), file.problem)) {}

  std::optional<Case> next() override try {
    std::optional<Case> read = cases_->next();
    may_advise_ = false;
    return read;
  } catch (const BadInput& fault) {
    if (may_advise_) throw with_import_advice(fault, path_, start_);
    throw;
  }

  std::optional<std::string> warning() const override { return cases_->warning(); }

 private:
  std::filesystem::path path_;
  std::string start_;
  bool may_advise_;
  std::unique_ptr<CaseSource> cases_;
};

}  // namespace

bool CaseFile::is_scenario() const {
  return same_ignoring_case(path.extension().string(), ".scen") || (map && !path.has_extension());
}

std::unique_ptr<CaseSource> CaseFile::open() const {
  if (map && !is_scenario()) throw BadInput(kMapNeedsScenario);
  return open(text());
}

std::unique_ptr<CaseSource> CaseFile::open(TextInput input) const {
  if (!is_scenario()) return std::make_unique<AdvisingReader>(*this, std::move(input));
  if (!problem)
    throw BadInput(name() +
                   ": a scenario needs --problem route or --problem distance for 4-connected moves, or --problem "
                   "octile for 8-connected ones");
  return std::make_unique<ScenarioReader>(std::move(input), *problem, path.parent_path(), map);
}

}  // namespace gridbench
