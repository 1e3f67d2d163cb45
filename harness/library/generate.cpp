// Draws the instances of a family in parallel, and hands them on in order.
#include <fmt/core.h>
#include <oneapi/tbb/enumerable_thread_specific.h>

#include <algorithm>
#include <exception>
#include <iterator>
#include <mutex>

#include "base/interrupts.hpp"
#include "base/messages.hpp"
#include "harness/judge/judge.hpp"
#include "harness/library/calls.hpp"
#include "harness/resources.hpp"
#include "harness/run/batch_flow.hpp"
#include "harness/source/recipes.hpp"
#include "harness/source/suite.hpp"
#include "problems/arrays/case_arrays.hpp"

namespace gridbench {
namespace {

/// The request's members that are options of every family, as those are spelled.
std::string family_with_options(const GenerateRequest& request) {
  std::string family = request.family;
  const auto add = [&](std::string_view flag, std::string_view option, std::string_view lacking, const auto& value) {
    const std::vector<Option> offered = common_family_options(request.problem);
    if (std::ranges::count(offered, option, &Option::name) == 0)
      throw BadInput(fmt::format("{} has no {}, so leave out --{}", name_of(request.problem), lacking, flag));
    family += fmt::format(":{}={}", option, value);
  };
  if (request.sources) add("sources", "sources", "sources", *request.sources);
  const Traits& traits = traits_of(request.problem);
  const bool is_always_so = request.ends == "random" && (traits.ends == Ends::sources || traits.scatters_ends);
  if (!request.ends.empty() && !is_always_so) add("ends", "ends", "ends to choose", request.ends);
  if (request.min_length) add("min-length", "min_length", "length to bound", *request.min_length);
  if (request.max_length) add("max-length", "max_length", "length to bound", *request.max_length);
  return family;
}

/// A grid for the batches of its queries, drawn by the first that needs it.
struct QueriedGrid {
  std::mutex mutex;
  std::optional<RandomQueries> queries;
};

struct DrawnBatch {
  /// Instances are numbered through all grids.
  std::int64_t first = 0;
  std::int64_t end = 0;
  std::shared_ptr<QueriedGrid> grid;
  std::function<void()> deliver;
  /// Ends the work once the instances before it are delivered, so that the same one is blamed on any number of threads.
  std::exception_ptr failure;
};

class DatasetMaker {
 public:
  DatasetMaker(const GenerateRequest& request, const Catalog& catalog, const TakeGenerated& take)
      : request_(request),
        take_(take),
        generator_(make_generator(catalog.families, request.problem, family_with_options(request),
                                  {request.rows, request.cols}, request.density)),
        total_(request.count * std::max<std::int64_t>(request.queries, 1)),
        threads_(threads_of(request.resources)),
        measurers_(judged_solving(request.resources, 1)) {
    if (request.queries > 0) check_takes_queries(generator_);
    if (request.queries > 0 && request.ends == "corners")
      throw BadInput("queries have random ends, so leave out --ends");
    if (request.answers) solvers_ = {requested_solver({}, request.problem, catalog)};
  }

  void run() {
    const auto deliver = [&](DrawnBatch& batch) {
      if (batch.deliver) batch.deliver();
      if (batch.failure) std::rethrow_exception(batch.failure);
      note_progress(batch.end, total_);
    };
    const BatchFlow<DrawnBatch> flow{[&] { return next_batch(); }, [&](DrawnBatch& batch) { make(batch); }, deliver};
    const ExpendableWork drawing;
    with_threads(threads_, [&] { flow.run(batches_at_once()); });
    if (interrupted()) throw Interrupted();
  }

 private:
  /// Huge grids go fewer at a time than there are threads, so that they and their text take about a gigabyte at most.
  std::int64_t batches_at_once() const {
    const std::int64_t most_cells = traits_of(request_.problem).has_values ? 1 << 25 : 1 << 28;
    const std::int64_t grids = most_cells / (std::int64_t{request_.rows} * request_.cols);
    return std::clamp<std::int64_t>(grids * std::max<std::int64_t>(request_.queries, 1), 1, 2 * threads_);
  }

  /// Enough work to be worth handing to a thread, yet some for each if there is little.
  std::optional<DrawnBatch> next_batch() {
    constexpr std::int64_t kCellsInBatch = 1 << 18;
    constexpr std::int64_t kBatchesPerThread = 8;
    if (planned_ == total_) return std::nullopt;
    const std::int64_t by_cells = kCellsInBatch / (std::int64_t{request_.rows} * request_.cols + 64);
    std::int64_t size = std::max<std::int64_t>(std::min(by_cells, total_ / (kBatchesPerThread * threads_)), 1);
    if (request_.queries > 0) {
      if (planned_ % request_.queries == 0) latest_grid_ = std::make_shared<QueriedGrid>();
      size = std::min(size, request_.queries - planned_ % request_.queries);
    }
    DrawnBatch batch;
    batch.first = planned_;
    batch.end = planned_ = std::min(planned_ + size, total_);
    batch.grid = latest_grid_;
    return batch;
  }

  void make(DrawnBatch& batch) {
    const Recipe recipe = generator_.recipe(request_.seed);
    Dataset part;
    if (request_.queries == 0) part.family = recipe.family_with_params();  // A seed alone makes no query again.
    part.density = recipe.density;
    try {
      for (std::int64_t number = batch.first; number < batch.end; ++number) {
        if (interrupted()) throw Interrupted();
        const std::uint64_t seed = seed_at(request_.seed, number / std::max<std::int64_t>(request_.queries, 1));
        part.instances.push_back(batch.grid ? query_on(*batch.grid, seed, number) : drawn(seed));
        part.seeds.push_back(seed);
      }
    } catch (const Interrupted&) {
      throw;
    } catch (const std::exception&) {
      batch.failure = std::current_exception();
    }
    if (part.instances.empty()) return;
    if (request_.answers) add_answers(part);
    batch.deliver = take_(std::move(part));
  }

  Instance drawn(std::uint64_t seed) const {
    Instance instance = generator_.generate(seed);
    round_costs(instance.grid);
    return instance;
  }

  Instance query_on(QueriedGrid& grid, std::uint64_t seed, std::int64_t number) const {
    const std::scoped_lock lock(grid.mutex);
    if (!grid.queries) grid.queries.emplace(drawn(seed), seed);
    return grid.queries->query(number % request_.queries);
  }

  void round_costs(std::shared_ptr<const Grid>& grid) const {
    if (request_.float32_costs && !grid->value_bounds().whole)
      grid = std::make_shared<const Grid>(with_float32_costs(*grid));
  }

  void add_answers(Dataset& part) {
    std::vector<MeasuredCase> cases;
    cases.reserve(part.instances.size());
    for (std::size_t index = 0; index < part.instances.size(); ++index)
      cases.emplace_back(part.instances[index], 1, fmt::format("of seed {}", part.seeds[index]));
    measurers_.local().measure(cases, solvers_, [](std::span<MeasuredCase>) {});
    for (const MeasuredCase& measured : cases) {
      const Judgement judgement = judge(measured, solvers_, false);
      const Verdict& verdict = judgement.verdicts.front().front();
      if (verdict.status != Status::ok)
        fail_without_answer("the instance " + measured.id, solvers_.front(), verdict.status, verdict.reason);
      // Equally cheap paths can differ in length, and the bounds were held against the verifier's.
      const bool needs_verifiers = generator_.bounds_length() && verdict.answer->length != judgement.best->length;
      part.answers.push_back(needs_verifiers ? *judgement.best : *verdict.answer);
    }
  }

  const GenerateRequest& request_;
  const TakeGenerated& take_;
  const Generator generator_;
  const std::int64_t total_;
  const int threads_;
  Solvers solvers_;
  tbb::enumerable_thread_specific<Measurer> measurers_;
  std::int64_t planned_ = 0;
  std::shared_ptr<QueriedGrid> latest_grid_;
};

}  // namespace

void generate_instances(const GenerateRequest& request, const Catalog& catalog, const TakeGenerated& take) {
  in_range<std::int64_t>("queries", request.queries, 0, kMostQueries);
  in_range<std::int64_t>("count", request.count, 0, kMostInstances / std::max<std::int64_t>(request.queries, 1));
  DatasetMaker(request, catalog, take).run();
}

Dataset generate(const GenerateRequest& request, const Caller& caller) {
  Dataset whole;
  whole.answers_are_exact = request.answers;
  const auto take = [&](Dataset made) {
    return [&whole, part = std::move(made)]() mutable {
      std::ranges::move(part.instances, std::back_inserter(whole.instances));
      std::ranges::move(part.answers, std::back_inserter(whole.answers));
      whole.seeds.insert(whole.seeds.end(), part.seeds.begin(), part.seeds.end());
      whole.family = part.family;
      whole.density = part.density;
    };
  };
  call_as_library(caller, request.answers && !caller.extensions.solvers.empty(),
                  [&](const Catalog& catalog) { generate_instances(request, catalog, take); });
  return whole;
}

}  // namespace gridbench
