#include "problems/arrays/dataset_file.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <string>
#include <tuple>
#include <utility>

#include "base/errors.hpp"
#include "base/interrupts.hpp"
#include "base/messages.hpp"
#include "base/text.hpp"
#include "problems/arrays/answer_arrays.hpp"
#include "problems/arrays/case_arrays.hpp"
#include "problems/arrays/numbers.hpp"
#include "problems/definition.hpp"
#include "problems/import/arrays.hpp"

namespace gridbench {
namespace {

template <class Work>
auto naming_file(const std::string& name, const Work& work) try {
  return work();
} catch (const BadInput& fault) {
  throw BadInput(fmt::format("{}: {}", name, fault.what()));
}

/// Shows whether someone has edited a case since its seed made it. A mask keeps no order of the sources.
std::uint64_t hash_in_dataset(Instance instance) {
  std::ranges::sort(instance.sources, {}, [](Cell cell) { return std::pair(cell.row, cell.col); });
  return hash_of(instance);
}

template <class Element>
Array array_of(const char* type, std::vector<std::int64_t> shape, std::span<const Element> elements) {
  Array array = empty_array(type, std::move(shape));
  for (std::size_t place = 0; place < elements.size(); ++place) set_element(array, place, elements[place]);
  return array;
}

double one_number_in(const NumpyFile& file, std::string_view key) {
  StoredArray stored = file.open(key);
  if (!std::ranges::all_of(stored.header().shape, [](std::int64_t side) { return side == 1; }))
    throw BadInput(fmt::format("{} must be one number", key));
  return Numbers(key, stored.whole()).all().front();
}

Problem problem_of_dataset(const NumpyFile& file, std::optional<Problem> chosen) {
  if (const double version = file.has("format") ? one_number_in(file, "format") : kDatasetFormatVersion;
      version != kDatasetFormatVersion) {
    throw BadInput(fmt::format("this file has format {}, but this gridbench reads format {}; use a newer gridbench",
                               version, kDatasetFormatVersion));
  }
  if (!file.has("problem")) {
    if (!chosen) throw BadInput("this file does not say which problem it is for; name it with --problem");
    return *chosen;
  }
  const Problem named = problem_named(file.open("problem").text());
  if (chosen && *chosen != named) {
    throw BadInput(fmt::format("this file is for {}, not for {}; without its key \"problem\" it would suit both",
                               name_of(named), name_of(*chosen)));
  }
  return named;
}

/// The file, if it is a .npz with grids under one of our keys.
NumpyFile opened_dataset(TextInput& input, const std::filesystem::path& path, bool reads_through) {
  NumpyFile file(input, path, reads_through);
  if (!file.has("walls") && !file.has("costs")) throw BadInput(advice_on_importing_arrays(file, path));
  return file;
}

/// By its shape, if that is a cell for each case. One cell, or a mask, needs a telling name too.
bool may_hold_ends(const NumpyFile& file, const std::string& key) {
  const auto begins_with_any = [](std::string_view text, std::initializer_list<std::string_view> words) {
    return std::ranges::any_of(words, [&](auto word) { return same_ignoring_case(text.substr(0, word.size()), word); });
  };
  const auto is_telling = [&](std::string_view word) {
    return begins_with_any(word, {"start", "goal", "source", "end", "target", "dest", "src", "dst", "from", "agent"});
  };
  const bool is_like_ours = begins_with_any(key, {"start", "goal", "source"});
  std::vector<std::int64_t> shape;
  try {
    shape = file.open(key).header().shape;
  } catch (const BadInput&) {  // Such as pickled notes.
    return is_like_ours;
  }
  if (shape.empty()) return false;
  return is_like_ours || (shape.back() == 2 && (shape.size() == 2 || std::ranges::any_of(split(key, "_"), is_telling)));
}

/// The usual ends would otherwise take the place of `starts` or `end`, and give answers to other questions.
void refuse_misnamed_ends(const NumpyFile& file, Problem problem) {
  const Ends ends = traits_of(problem).ends;
  const bool has_all =
      ends == Ends::sources ? file.has("sources") || file.has("source_cells") : file.has("start") && file.has("goal");
  if (ends == Ends::none || has_all) return;
  for (const std::string& key : file.keys()) {
    const bool is_ours = key == "path" || std::ranges::count(kCaseKeys, key, &CaseKey::name) > 0;
    if (!is_ours && may_hold_ends(file, key)) {
      throw BadInput(fmt::format("{} may hold the ends, but only {} read; rename it, remove it, or add {}",
                                 in_quotes(key), ends == Ends::sources ? "sources is" : "start and goal are",
                                 ends == Ends::sources ? "that key" : "those keys"));
    }
  }
}

class NpzCaseReader final : public CaseSource {
 public:
  NpzCaseReader(std::string name, const NumpyFile& file, std::optional<Problem> problem)
      : name_(std::move(name)), problem_(problem_of_dataset(file, problem)) {
    refuse_misnamed_ends(file, problem_);
    for (const CaseKey& key : kCaseKeys) {
      if (file.has(key.name))
        views_.emplace(key.name, stored_.emplace(key.name, file.open(key.name)).first->second.header());
    }
    cases_.emplace(problem_, views_);
    for (const CaseKey& key : kCaseKeys) {
      const auto found = stored_.find(key.name);
      if (found == stored_.end()) continue;
      if (found->second.header().shape.size() == key.axes) {
        views_[found->first] = found->second.whole();
      } else {
        by_case_.push_back(found->first);
      }
    }
    find_origin(file);
  }

  std::optional<Case> next() override {
    if (given_ == std::ssize(batch_)) {
      if (read_ == cases_->count()) return std::nullopt;
      naming_file(name_, [&] { read_batch(); });
    }
    Case next{std::move(batch_[given_])};
    seed_ = number_at("seed");
    if (!origin_.family.empty() && seed_ && number_at("hash") == hash_in_dataset(next.instance)) {
      origin_.seed = *seed_;
      next.label = label_of_generated(next.instance, origin_);
    }
    ++given_;
    return next;
  }

  std::optional<std::string> warning() const override {
    return cases_->count() == 0 ? std::optional(name_ + ": this file holds no case") : std::nullopt;
  }

  /// Of the last case.
  std::optional<std::uint64_t> seed() const { return seed_; }

 private:
  /// A user's arrays of these names may mean something else, and are then passed over like any others.
  void find_origin(const NumpyFile& file) try {
    for (const std::string key : {"seed", "hash"}) {
      if (!file.has(key)) return;
      StoredArray stored = file.open(key);
      if (stored.header().shape != std::vector{cases_->count()} || Numbers(key, stored.header()).type().kind == 'f')
        return;
      stored_.emplace(key, std::move(stored));
      by_case_.push_back(key);
    }
    if (!file.has("family") || !file.has("density")) return;
    const std::string spelling = file.open("family").text();
    const double density = one_number_in(file, "density");
    if (density >= 0 && density <= 1 && spelling.find_first_of("# \t\r\n,;\"") == std::string::npos)
      origin_ = {spelling, density};
  } catch (const BadInput&) {
    return;
  }

  void read_batch() {
    constexpr std::int64_t kBytesInBatch = 1 << 18;
    // An instance takes memory even if all of its arrays are shared.
    std::int64_t bytes_of_case = sizeof(Instance);
    for (const std::string& key : by_case_) bytes_of_case += stored_.at(key).bytes_of_entry();
    const std::int64_t count = std::clamp<std::int64_t>(kBytesInBatch / bytes_of_case, 1, cases_->count() - read_);
    for (const std::string& key : by_case_) views_[key] = stored_.at(key).next(count);
    batch_ = cases_->next(views_, count);
    read_ += count;
    given_ = 0;
  }

  std::optional<std::uint64_t> number_at(std::string_view key) const {
    const ArrayView* view = array_named(views_, key);
    return view != nullptr ? Numbers(key, *view)[given_].only_unsigned() : std::nullopt;
  }

  std::string name_;
  Problem problem_;
  std::map<std::string, StoredArray, std::less<>> stored_;
  std::vector<std::string> by_case_;  ///< The keys of the arrays that have the first axis.
  ArrayViews views_;                  ///< Of those, the batch.
  std::optional<CaseArrays> cases_;
  Origin origin_;
  std::int64_t read_ = 0;
  std::vector<Instance> batch_;
  std::int64_t given_ = 0;
  std::optional<std::uint64_t> seed_;
};

std::vector<ReadAnswer> answers_in_file(const NumpyFile& file, std::span<const Instance> instances) {
  std::map<std::string_view, StoredArray> stored;
  ArrayViews views;
  for (const std::string_view key : kAnswerKeys) {
    if (file.has(key)) views.emplace(key, stored.emplace(key, file.open(key)).first->second.whole());
  }
  return answers_in(instances, views);
}

Dataset whole_dataset(const std::string& name, const NumpyFile& file, NpzCaseReader& reader) {
  Dataset dataset;
  std::vector<std::uint64_t> seeds;
  while (const std::optional<Case> next = reader.next()) {
    if (interrupted()) throw Interrupted();
    add_case(*next, dataset);
    if (reader.seed()) seeds.push_back(*reader.seed());
  }
  if (seeds.size() == dataset.instances.size()) dataset.seeds = std::move(seeds);
  if (dataset.instances.empty() || !file.has(answer_key(dataset.instances.front().problem))) return dataset;
  for (ReadAnswer& read : naming_file(name, [&] { return answers_in_file(file, dataset.instances); })) {
    if (!read.fault.empty())
      throw BadInput(fmt::format("{}: in the answer at index {}, {}", name, dataset.answers.size(), read.fault));
    dataset.answers.push_back(std::move(*read.answer));
  }
  return dataset;
}

}  // namespace

std::unique_ptr<CaseSource> read_npz_cases(TextInput input, const std::filesystem::path& path,
                                           std::optional<Problem> problem, bool reads_through) {
  return naming_file(input.name(), [&] {
    return std::make_unique<NpzCaseReader>(input.name(), opened_dataset(input, path, reads_through), problem);
  });
}

std::vector<ReadAnswer> read_npz_answers(const std::filesystem::path& path, std::span<const Instance> instances) {
  TextInput input = TextInput::of_file(path);
  return naming_file(input.name(), [&] { return answers_in_file(NumpyFile(input, path), instances); });
}

Dataset read_npz_dataset(const std::filesystem::path& path, std::optional<Problem> problem) {
  TextInput input = TextInput::of_file(path);
  const std::string& name = input.name();
  const NumpyFile file = naming_file(name, [&] { return opened_dataset(input, path, false); });
  return whole_dataset(name, file,
                       *naming_file(name, [&] { return std::make_unique<NpzCaseReader>(name, file, problem); }));
}

CaseLabel label_of_generated(const Instance& instance, const Origin& origin) {
  const auto [family, params] = split_at_first(origin.family, ':');
  return label_for(instance, Recipe{instance.problem, std::string(family), instance.grid->rows(), instance.grid->cols(),
                                    origin.density, origin.seed, std::string(params)});
}

void add_case(const Case& added, Dataset& dataset) {
  const bool is_unedited =
      added.label && added.label->recipe && added.label->grid_hash == label_for(added.instance, {}).grid_hash;
  const std::string family = is_unedited ? added.label->recipe->family_with_params() : "";
  const double density = is_unedited ? added.label->recipe->density : 0;
  if (dataset.instances.empty()) std::tie(dataset.family, dataset.density) = std::tie(family, density);
  dataset.instances.push_back(added.instance);
  if (is_unedited && family == dataset.family && density == dataset.density)
    return dataset.seeds.push_back(added.label->recipe->seed);
  dataset.family.clear();
  dataset.seeds.clear();
}

DatasetWriter::DatasetWriter(const std::filesystem::path& path, Problem problem) : path_(path), npz_(path) {
  if (problem == Problem::own) {
    throw BadInput(fmt::format("{}: the cases of {} are text in its own format; choose an ending such as .txt",
                               path.string(), name_of(problem)));
  }
  npz_.append("format", array_of<std::int64_t>("<i8", {}, std::array<std::int64_t, 1>{kDatasetFormatVersion}));
  npz_.append("problem", text_array(name_of(problem)));
}

void DatasetWriter::add(const Dataset& part) {
  if (part.instances.empty()) return;
  if (count_ == 0) first_ = part.instances.front();
  naming_file(path_, [&] { add_grids(part.instances); });
  npz_.append(end_arrays(part.instances));
  add_origin(part);
  if (!part.answers.empty()) add_answers(part);
  count_ += std::ssize(part.instances);
}

void DatasetWriter::add_grids(std::span<const Instance> instances) {
  if (grid_is_shared_ && std::ranges::count(instances, first_.grid, &Instance::grid) == std::ssize(instances)) return;
  check_same_size(*first_.grid, *instances.front().grid);
  const Arrays arrays = grid_arrays(instances);
  if (std::exchange(grid_is_shared_, false)) {
    const Arrays held_back = grid_arrays({&first_, 1});
    for (std::int64_t index = 0; index < count_; ++index) npz_.append(held_back);
  }
  npz_.append(arrays);
}

void DatasetWriter::add_origin(const Dataset& part) {
  if (count_ == 0) std::tie(family_, density_) = std::tie(part.family, part.density);
  if (part.family != family_ || part.density != density_) family_.clear();
  if (part.seeds.empty()) return;
  npz_.append("seed", array_of<std::uint64_t>("<u8", {std::ssize(part.seeds)}, part.seeds));
  if (family_.empty()) return;
  std::vector<std::uint64_t> hashes(part.instances.size());
  std::ranges::transform(part.instances, hashes.begin(), hash_in_dataset);
  npz_.append("hash", array_of<std::uint64_t>("<u8", {std::ssize(hashes)}, hashes));
}

void DatasetWriter::add_answers(const Dataset& part) {
  Arrays arrays = answer_arrays(part.instances, part.answers);
  const std::string key(answer_key(first_.problem));
  if (const auto offsets = arrays.find(key + "_offsets"); offsets != arrays.end() && count_ > 0) {
    // They go on from those in the file, whose last is this part's first.
    std::vector<std::int64_t> later(part.answers.size());
    const Numbers own(offsets->first, offsets->second.view());
    for (std::int64_t index = 0; index < std::ssize(later); ++index)
      later[index] = npz_.length_of(key) + static_cast<std::int64_t>(own[index + 1].only());
    offsets->second = array_of<std::int64_t>("<i8", {std::ssize(later)}, later);
  }
  npz_.append(arrays);
}

void DatasetWriter::commit() {
  if (count_ == 0) throw BadInput(path_.string() + ": there is no case to write");
  if (grid_is_shared_) npz_.append(count_ > 1 ? shared_grid_array(first_) : grid_arrays({&first_, 1}));
  for (const std::string_view key : {"seed", "hash"}) {
    if (npz_.length_of(key) != count_) npz_.leave_out(key);
  }
  if (npz_.length_of("hash") > 0) {
    npz_.append("family", text_array(family_));
    npz_.append("density", array_of<double>("<f8", {}, {&density_, 1}));
  }
  npz_.commit();
}

}  // namespace gridbench
