// Draws the instances of a family, seed by seed.
#include <algorithm>

#include "base/interrupts.hpp"
#include "base/messages.hpp"
#include "harness/library/calls.hpp"
#include "harness/resources.hpp"
#include "harness/source/recipes.hpp"
#include "harness/source/suite.hpp"

namespace gridbench {

void generate_instances(const GenerateRequest& request, const Catalog& catalog,
                        const std::function<void(const Recipe&, std::span<const Instance>)>& take) {
  constexpr std::int64_t kQueriesAtOnce = 4096;
  in_range<std::int64_t>("count", request.count, 0, kMostInstances);
  if (in_range<std::int64_t>("queries", request.queries, 0, kMostQueries) > 0) check_takes_queries(request.problem);
  const Generator generator =
      make_generator(catalog.families, request.problem, request.family, {request.rows, request.cols}, request.density);

  const ExpendableWork drawing;
  for (std::int64_t index = 0; index < request.count; ++index) {
    if (interrupted()) throw Interrupted();
    const std::uint64_t seed = request.seed + index;
    if (request.queries == 0) {
      const Instance instance = generator.generate(seed);
      take(generator.recipe(seed), {&instance, 1});
    } else {
      const RandomQueries queries(generator, seed);
      for (std::int64_t number = 0; number < request.queries;) {
        std::vector<Instance> some(std::min(kQueriesAtOnce, request.queries - number));
        for (Instance& query : some) query = queries.query(number++);
        take(generator.recipe(seed), some);
      }
    }
    note_progress(index + 1, request.count);
  }
}

GenerateResult generate(const GenerateRequest& request, const Caller& caller) {
  GenerateResult result;
  call_as_library(caller, false, [&](const Catalog& catalog) {
    generate_instances(request, catalog, [&](const Recipe& recipe, std::span<const Instance> instances) {
      result.instances.insert(result.instances.end(), instances.begin(), instances.end());
      result.seeds.resize(result.instances.size(), recipe.seed);
    });
  });
  return result;
}

}  // namespace gridbench
