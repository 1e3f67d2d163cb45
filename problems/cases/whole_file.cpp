#include "problems/cases/whole_file.hpp"

#include <fmt/core.h>

#include <utility>
#include <vector>

#include "base/errors.hpp"
#include "problems/definition.hpp"

namespace gridbench {
namespace {

class Regrouping : public CaseSource {
 public:
  explicit Regrouping(std::unique_ptr<CaseSource> source) : cases(std::move(source)) {}
  std::optional<std::string> warning() const override { return cases->warning(); }

 protected:
  std::unique_ptr<CaseSource> cases;
};

class WholeFile final : public Regrouping {
 public:
  using Regrouping::Regrouping;

  std::optional<Case> next() override {
    constexpr std::size_t kMostCases = 100'000;
    std::optional<Case> first = cases->next();
    if (!first || traits_of(first->instance.problem).cases_in_file.most == 1) return first;
    while (std::optional<Case> later = cases->next()) {
      first->label.reset();
      first->instance.later_cases.push_back(std::move(later->instance));
      if (first->instance.later_cases.size() < kMostCases) continue;
      throw BadInput(fmt::format("a file is past the limit of {} cases for one process; add --one-case", kMostCases));
    }
    return first;
  }
};

class SingleCases final : public Regrouping {
 public:
  using Regrouping::Regrouping;

  std::optional<Case> next() override {
    if (given_ == held_.size()) {
      std::optional<Case> read = cases->next();
      if (!read || read->instance.later_cases.empty()) return read;
      held_ = cases_of(read->instance);
      given_ = 0;
      line_ = read->line;
    }
    return Case{.instance = std::move(held_[given_++]), .line = line_};
  }

 private:
  std::vector<Instance> held_;
  std::size_t given_ = 0;
  std::int64_t line_ = 0;
};

}  // namespace

std::unique_ptr<CaseSource> as_whole_file(std::unique_ptr<CaseSource> cases) {
  return std::make_unique<WholeFile>(std::move(cases));
}

std::unique_ptr<CaseSource> as_single_cases(std::unique_ptr<CaseSource> cases) {
  return std::make_unique<SingleCases>(std::move(cases));
}

Instance only_input_in(std::unique_ptr<CaseSource> cases, const std::string& file_name) {
  cases = as_whole_file(std::move(cases));
  std::optional<Case> first = cases->next();
  if (!first) throw bad_input_at(file_name, 1, "this file holds no case");
  if (const std::optional<Case> second = cases->next()) {
    throw bad_input_at(
        file_name, second->line,
        fmt::format("a second case starts here, but an input of {} has one", second->instance.problem.name()));
  }
  return std::move(first->instance);
}

}  // namespace gridbench
