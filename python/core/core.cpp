// gridbench._core: the library's calls and arrays, for the Python package, which holds the logic and the documentation.
//
// pybind11 is slow to compile, so there are few signatures, and a call's settings come as one dict. Arrays are read
// through the buffer protocol and made by numpy.empty, so one build serves NumPy 1 and 2.
#include <pybind11/pybind11.h>

#include <fmt/core.h>
#include <unistd.h>

#include <cstring>
#include <forward_list>
#include <limits>
#include <memory>
#include <type_traits>

#include "base/errors.hpp"
#include "base/utf8.hpp"
#include "gridbench/arrays.hpp"
#include "harness/ab/programs.hpp"
#include "harness/identity.hpp"
#include "harness/library/calls.hpp"
#include "harness/measure/clock.hpp"
#include "harness/process/child.hpp"
#include "harness/report/drawing/drawing.hpp"
#include "harness/report/gate_report.hpp"
#include "harness/resources.hpp"
#include "harness/source/task_stream.hpp"
#include "problems/arrays/answer_arrays.hpp"
#include "problems/definition.hpp"

namespace gridbench {
namespace {

namespace py = pybind11;
using namespace py::literals;

// Arrays.

/// Keeps the arrays that it has lent from being freed or resized, until it ends with the GIL held.
class Lender {
 public:
  Lender() = default;
  Lender(const Lender&) = delete;
  Lender& operator=(const Lender&) = delete;
  ~Lender() {
    for (Py_buffer& buffer : buffers_) PyBuffer_Release(&buffer);
  }

  ArrayView view_of(py::handle array) {
    static PyObject* const kType = PyUnicode_InternFromString("dtype");
    static PyObject* const kText = PyUnicode_InternFromString("str");
    Py_buffer& buffer = buffers_.emplace_front();
    if (PyObject_GetBuffer(array.ptr(), &buffer, PyBUF_STRIDES) != 0) throw py::error_already_set();
    return {array.attr(kType).attr(kText).cast<std::string>(),
            {buffer.shape, buffer.shape + buffer.ndim},
            buffer.buf,
            {buffer.strides, buffer.strides + buffer.ndim}};
  }

  std::optional<ArrayView> view_or_none(py::handle array) {
    return array.is_none() ? std::nullopt : std::optional(view_of(array));
  }

  ArrayViews views_of(const py::dict& arrays) {
    ArrayViews views;
    for (const auto& [key, array] : arrays) views[key.cast<std::string>()] = view_of(array);
    return views;
  }

 private:
  std::forward_list<Py_buffer> buffers_;
};

/// Of a view with no gaps.
py::object new_array(const ArrayView& view) {
  static PyObject* const kEmpty = py::object(py::module_::import("numpy").attr("empty")).release().ptr();
  const py::tuple shape(view.shape.size());
  for (std::size_t axis = 0; axis < view.shape.size(); ++axis) shape[axis] = view.shape[axis];
  py::object array = py::handle(kEmpty)(shape, view.type);
  Py_buffer buffer{};
  if (PyObject_GetBuffer(array.ptr(), &buffer, PyBUF_WRITABLE) != 0) throw py::error_already_set();
  if (buffer.len > 0) std::memcpy(buffer.buf, view.data, static_cast<std::size_t>(buffer.len));
  PyBuffer_Release(&buffer);
  return array;
}

py::object array_or_none(const std::optional<Array>& array) { return array ? new_array(array->view()) : py::none(); }

py::dict new_arrays(Arrays arrays) {
  py::dict made;
  for (auto& [key, array] : arrays) made[key.c_str()] = new_array(std::exchange(array, {}).view());
  return made;
}

/// Once Python has begun to exit, it ends a daemon thread that asks for the GIL by unwinding it, which would abort the
/// process. Such a thread sleeps instead, as it does from Python 3.14 on.
template <class Take>
void take_gil(const Take& take) noexcept {
  try {
    take();
  } catch (...) {
    for (;;) pause();
  }
}

template <class Work>
auto without_gil(const Work& work) {
  const auto take_back = [](PyThreadState* state) { take_gil([state] { PyEval_RestoreThread(state); }); };
  const std::unique_ptr<PyThreadState, decltype(take_back)> released(PyEval_SaveThread());
  return work();
}

template <class Work>
void with_gil(const Work& work) {
  std::optional<py::gil_scoped_acquire> held;
  take_gil([&] { held.emplace(); });
  work();
}

// Settings, and the caller.

/// Empty for None, and for a setting that is not there.
template <class Value>
std::optional<Value> given(const py::dict& options, const char* name) {
  if (!options.contains(name) || options[name].is_none()) return std::nullopt;
  const py::object value = options[name];
  py::detail::make_caster<Value> caster;
  // Converting would take 2.5 for the whole number 2.
  constexpr bool kIsWhole = std::is_integral_v<Value> && !std::is_same_v<Value, bool>;
  // Without converting, pybind11 takes no NumPy integer for an unsigned type.
  if (caster.load(value, !kIsWhole || PyIndex_Check(value.ptr()) != 0))
    return py::detail::cast_op<Value>(std::move(caster));
  const std::string shown = py::repr(value);
  if (std::is_integral_v<Value> && PyIndex_Check(value.ptr()) != 0)
    throw py::value_error(fmt::format("{} cannot be {}", name, shown));
  const char* kind = std::is_same_v<Value, bool>       ? "True or False"
                     : std::is_integral_v<Value>       ? "a whole number"
                     : std::is_floating_point_v<Value> ? "a number"
                                                       : "a str";
  throw py::type_error(fmt::format("{} must be {}, not {}", name, kind, shown));
}

template <class Value>
void take(const py::dict& options, const char* name, std::optional<Value>& target) {
  target = given<Value>(options, name);
}

template <class Value>
void take(const py::dict& options, const char* name, Value& target) {
  target = given<Value>(options, name).value_or(target);
}

std::vector<std::string> texts_in(const py::dict& options, const char* name) {
  std::vector<std::string> texts;
  for (const py::handle each : py::list(options[name]))
    take(py::dict(py::arg(name) = each), name, texts.emplace_back());
  return texts;
}

void take_resources(const py::dict& options, Resources& resources) {
  if (options.contains("timeout")) take(options, "timeout", resources.timeout_seconds);
  take(options, "memory", resources.memory_mib);
  take(options, "jobs", resources.jobs);
}

SolverChoice solvers_in(const py::dict& options) {
  SolverChoice choice{.built_in = texts_in(options, "built_in"), .inexact = texts_in(options, "inexact")};
  for (const py::handle each : py::list(options["functions"])) {
    const auto function = each.cast<py::dict>();
    ExternalProgram& program = choice.external.emplace_back();
    program.protocol = Protocol::python;
    take(function, "name", program.name);
    take(function, "command", program.command);
    take(function, "server", program.server);
    take(function, "fingerprint", program.fingerprint);
  }
  return choice;
}

/// Python handles Ctrl-C only on its own threads. A call gives it ten chances a second.
void heed_signals() {
  if (PyErr_CheckSignals() != 0) throw py::error_already_set();
}

Caller caller_for(py::handle caller) {
  const auto on_progress = [caller](const Caller::Progress& progress) {
    with_gil([&] {
      heed_signals();
      caller.attr("on_progress")(progress.done, progress.total);
    });
  };
  const auto on_message = [caller](const std::string& message) {
    with_gil([&] { caller.attr("on_message")(as_utf8(message)); });
  };
  return {.on_progress = on_progress, .on_message = on_message};
}

std::optional<Problem> problem_in(const py::dict& options, py::handle caller) {
  const std::optional<std::string> name = given<std::string>(options, "problem");
  if (!name) return std::nullopt;
  return without_gil([&] { return load_problem(*name, caller_for(caller)); });
}

Problem required_problem(const py::dict& options, py::handle caller) {
  if (const std::optional<Problem> problem = problem_in(options, caller)) return *problem;
  throw py::type_error("problem must be a str, not None");
}

std::span<const Instance> instances_given(const py::dict& options) {
  if (options["cases"].is_none()) return {};
  return options["cases"].cast<const Dataset&>().instances;
}

template <class Number>
py::object number_or_none(const std::optional<Number>& number) {
  return number ? py::cast(*number) : py::none();
}

// Cases and their answers.

/// Without the GIL.
std::optional<Array> best_answer_array(const Instance& instance) {
  constexpr std::int64_t kNsBetweenLooks = 100'000'000;
  const auto look = [last_ns = now_ns()]() mutable {
    if (now_ns() - last_ns < kNsBetweenLooks) return;
    with_gil(heed_signals);
    last_ns = now_ns();
  };
  return answer_array(instance, solve_here(instance, look));
}

py::object cheapest_path(const Problem& problem, const std::string& key, py::handle grid, int start_row, int start_col,
                         int goal_row, int goal_col) {
  Lender lender;
  ArrayViews views;
  views.emplace(key, lender.view_of(grid));
  return array_or_none(without_gil([&] {
    Instance instance = std::move(instances_in(problem, views).front());
    instance.start = {start_row, start_col};
    instance.goal = {goal_row, goal_col};
    return best_answer_array(instance);
  }));
}

py::object least_costs(const Problem& problem, const py::dict& arrays) {
  Lender lender;
  const ArrayViews views = lender.views_of(arrays);
  return array_or_none(without_gil([&] {
    const std::vector<Instance> instances = instances_in(problem, views);
    if (instances.size() != 1) throw BadInput("sources must be one mask; for many, use solve(Cases(...))");
    return best_answer_array(instances.front());
  }));
}

Dataset cases_of_arrays(const Problem& problem, const py::dict& arrays) {
  Lender lender;
  const ArrayViews views = lender.views_of(arrays);
  return without_gil([&] {
    Dataset data{instances_in(problem, views)};
    check_instances(data.instances);
    return data;
  });
}

Dataset selected(const Dataset& data, const py::list& places) {
  Dataset some{{}, {}, {}, data.family, data.density, data.answers_are_exact};
  for (const py::handle each : places) {
    const auto place = each.cast<std::size_t>();
    some.instances.push_back(data.instances.at(place));
    if (!data.seeds.empty()) some.seeds.push_back(data.seeds[place]);
    if (!data.answers.empty()) some.answers.push_back(data.answers[place]);
  }
  return some;
}

/// Answers stay if all parts have them, and seeds if all are of one family too.
Dataset joined(const py::list& parts) {
  if (parts.empty()) return {};
  const auto& first = parts[0].cast<const Dataset&>();
  Dataset all{{}, {}, {}, first.family, first.density, true};
  for (const py::handle each : parts) {
    const auto& part = each.cast<const Dataset&>();
    all.instances.insert(all.instances.end(), part.instances.begin(), part.instances.end());
    all.answers.insert(all.answers.end(), part.answers.begin(), part.answers.end());
    all.answers_are_exact &= part.answers_are_exact;
    if (part.family == all.family && part.density == all.density)
      all.seeds.insert(all.seeds.end(), part.seeds.begin(), part.seeds.end());
  }
  if (all.answers.size() != all.instances.size()) all.answers.clear();
  if (all.seeds.size() != all.instances.size())
    return {std::move(all.instances), {}, std::move(all.answers), {}, 0, all.answers_are_exact};
  return all;
}

Dataset one_case(const Instance& instance, const std::optional<Answer>& answer) {
  return {{instance}, {}, answer ? std::vector{*answer} : std::vector<Answer>()};
}

/// `answers` is empty, or has one for each instance. They are not judged.
Dataset with_answers(Dataset data, const py::list& answers) {
  data.answers.clear();
  for (const py::handle answer : answers) {
    ReadAnswer read = answer_in(data.instances.at(data.answers.size()), Lender().view_or_none(answer));
    if (!read.answer) throw BadInput(read.fault);
    data.answers.push_back(std::move(*read.answer));
  }
  return data;
}

Dataset with_origin(Dataset data, const py::list& seeds, const std::string& family, double density) {
  for (const py::handle seed : seeds) data.seeds.push_back(seed.cast<std::uint64_t>());
  data.family = family;
  data.density = density;
  return data;
}

py::object ends_of(const Dataset& data, bool goals) {
  std::vector<Cell> cells;
  for (const Instance& instance : data.instances) {
    const Ends ends = traits_of(instance.problem).ends;
    if (ends == Ends::none || ends == Ends::sources) return py::none();
    cells.push_back(goals ? instance.goal : instance.start);
  }
  return new_array({"i4", {std::ssize(cells), 2}, cells.data()});
}

/// The places at which a case has another grid than the one before it.
py::list grid_starts(const Dataset& data) {
  py::list places;
  for (std::size_t place = 0; place < data.instances.size(); ++place) {
    if (place == 0 || data.instances[place].grid != data.instances[place - 1].grid) places.append(place);
  }
  return places;
}

py::object seeds_of(const Dataset& data) {
  return data.seeds.empty() ? py::none() : new_array({"u8", {std::ssize(data.seeds)}, data.seeds.data()});
}

py::object costs_of(const Dataset& data) {
  std::vector<double> costs(data.answers.size(), std::numeric_limits<double>::infinity());
  for (std::size_t place = 0; place < costs.size(); ++place) {
    const Instance& instance = data.instances[place];
    if (!data.answers[place].is_no_way())
      costs[place] = *rules_of(instance.problem).cost(instance, data.answers[place]);
  }
  return new_array({"f8", {std::ssize(costs)}, costs.data()});
}

py::list case_hashes(const Dataset& data) {
  py::list hashes;
  for (const Instance& instance : data.instances) hashes.append(fmt::format("{:016x}", Task().case_hash(instance)));
  return hashes;
}

/// Of the first case, if its problem is from a file and so has no arrays.
py::object case_text(const Dataset& data) {
  const Instance& instance = data.instances.at(0);
  return instance.problem == Problem::own ? py::cast(as_utf8(format_case(instance))) : py::none();
}

py::object answer_at(const Dataset& data, std::size_t place) {
  const Answer& answer = data.answers.at(place);
  return answer.text ? py::cast(as_utf8(*answer.text)) : array_or_none(answer_array(data.instances[place], answer));
}

std::string drawing_of(const Dataset& data, std::size_t place, bool as_svg) {
  const Instance& instance = data.instances.at(place);
  const auto answer = data.answers.empty() ? std::nullopt : std::optional(data.answers[place]);
  return as_utf8(as_svg ? draw_as_svg(instance, answer) : draw_as_text(instance, answer));
}

// The calls.

Dataset generated(const py::dict& options, py::handle caller) {
  GenerateRequest request;
  request.problem = required_problem(options, caller);
  request.float32_costs = true;
  take(options, "family", request.family);
  take(options, "rows", request.rows);
  take(options, "cols", request.cols);
  take(options, "count", request.count);
  take(options, "seed", request.seed);
  take(options, "density", request.density);
  take(options, "ends", request.ends);
  take(options, "min_length", request.min_length);
  take(options, "max_length", request.max_length);
  take(options, "sources", request.sources);
  take(options, "queries", request.queries);
  take(options, "answers", request.answers);
  take_resources(options, request.resources);
  return without_gil([&] { return generate(request, caller_for(caller)); });
}

Dataset solved(const Dataset& data, const py::dict& options, py::handle caller) {
  SolveRequest request;
  take(options, "solver", request.solver);
  take_resources(options, request.resources);
  return without_gil([&] {
    Dataset answered{data.instances, data.seeds, {}, data.family, data.density};
    answered.answers.reserve(data.instances.size());
    for (Solution& solution : solve(data.instances, request, caller_for(caller))) {
      if (solution.status != Status::ok)
        throw CannotFinish(fmt::format("case {} was not solved: {}", answered.answers.size(), solution.reason));
      answered.answers.push_back(std::move(solution.answer));
      answered.answers_are_exact = solution.exact;
    }
    return answered;
  });
}

Dataset loaded(const std::string& file, const py::dict& options, py::handle caller) {
  const std::optional<Problem> problem = problem_in(options, caller);
  return without_gil([&] { return load_dataset(file, problem, caller_for(caller)); });
}

void saved(const std::string& file, const Dataset& data, py::handle caller) {
  without_gil([&] { save_dataset(file, data, caller_for(caller)); });
}

py::list checked(const Dataset& data, const py::list& answers, const py::dict& options, py::handle caller) {
  CheckRequest request;
  take(options, "exact", request.exact);
  take(options, "any_shortest", request.any_shortest);
  take_resources(options, request.resources);
  Lender lender;
  std::vector<std::optional<ArrayView>> views;
  std::vector<Answer> texts;
  for (const py::handle answer : answers) {
    if (py::isinstance<py::str>(answer)) {
      texts.emplace_back().text = answer.cast<std::string>();
    } else {
      views.push_back(lender.view_or_none(answer));
    }
  }
  const auto judge_all = [&] {
    return texts.empty() ? check(data.instances, views, request, caller_for(caller))
                         : check(data.instances, texts, request, caller_for(caller));
  };
  py::list rows;
  for (const CheckedAnswer& each : without_gil(judge_all)) {
    rows.append(py::make_tuple(name_of(each.status), as_utf8(each.reason), number_or_none(each.cost),
                               number_or_none(each.best_cost), number_or_none(each.suboptimality)));
  }
  return rows;
}

/// Of a SavedCase or a StressFailure.
template <class Found>
py::dict failure_of(const Found& found) {
  return py::dict("solver"_a = as_utf8(found.solver), "status"_a = name_of(found.status),
                  "reason"_a = as_utf8(found.reason), "output"_a = as_utf8(found.standard_error),
                  "expected"_a = one_case(found.instance, found.expected),
                  "actual"_a = one_case(found.instance, found.actual));
}

py::dict ran(const py::dict& options, py::handle caller) {
  RunRequest request;
  request.instances = instances_given(options);
  std::vector<Origin> origins;
  for (const py::handle each : py::list(options["origins"])) {
    const auto origin = each.cast<py::tuple>();
    origins.push_back({origin[0].cast<std::string>(), origin[1].cast<double>(), origin[2].cast<std::uint64_t>()});
  }
  request.origins = origins;
  request.inputs = texts_in(options, "inputs");
  request.problem = problem_in(options, caller);
  request.solvers = solvers_in(options);
  request.out = *given<std::string>(options, "out");
  take(options, "extend", request.extend);
  take(options, "resume", request.resume);
  take(options, "label", request.label);
  take(options, "baseline", request.baseline);
  take(options, "repeat", request.repeat);
  take(options, "any_shortest", request.any_shortest);
  take_resources(options, request.resources);
  const RunResult result = without_gil([&] { return run(request, caller_for(caller)); });
  py::list failures;
  for (const std::string_view folder : {kFailuresFolder, kUnsolvedFolder}) {
    for (const SavedCase& each : read_saved_cases(request.out / folder)) failures.append(failure_of(each));
  }
  return py::dict("findings"_a = result.findings, "summary"_a = as_utf8(result.summary), "failures"_a = failures);
}

py::tuple stressed(const py::dict& options, py::handle caller) {
  StressRequest request;
  request.problem = required_problem(options, caller);
  request.solvers = solvers_in(options);
  take(options, "seconds", request.seconds);
  take(options, "count", request.count);
  take(options, "seed", request.seed);
  take(options, "max_size", request.max_size);
  take(options, "any_shortest", request.any_shortest);
  take(options, "solvable", request.solvable_only);
  take(options, "guarantees", request.keep_guarantees);
  take_resources(options, request.resources);
  const StressResult result = without_gil([&] { return stress(request, caller_for(caller)); });
  const StressResult::Counts& counts = result.by_solver.begin()->second;
  return py::make_tuple(result.failures.empty() ? py::object(py::none()) : failure_of(result.failures.front()),
                        counts.tried, counts.past_limits + counts.unsupported, result.unproven);
}

py::dict raced(const py::dict& options, py::handle caller) {
  const analysis::Both<SolverChoice> sides{solvers_in(options["old"]), solvers_in(options["new"])};
  const std::vector<std::string> inputs = texts_in(options, "inputs");
  const std::span<const Instance> instances = instances_given(options);
  const std::optional<Problem> problem = problem_in(options, caller);
  Resources resources;
  take_resources(options, resources);
  if (!resources.timeout_seconds) throw BadInput("ab needs a timeout, since a solver may never end");
  ab::RaceSettings settings{.gate = {}, .limits = limits_of(resources)};
  take(options, "threshold", settings.gate.threshold);
  take(options, "strict", settings.gate.strict);
  take(options, "seconds", settings.seconds);
  take(options, "any_shortest", settings.any_shortest);
  in_range("threshold", settings.gate.threshold, 0.0, 1000.0);
  in_range("seconds", settings.seconds.value_or(ab::kUsualSeconds), kLeastSeconds, kMostSeconds);

  ab::RaceResults results;
  without_gil([&] {
    call_as_library(caller_for(caller), true, [&](const Catalog& catalog) {
      const Plan plan = make_plan(inputs, problem, {}, catalog.families, {instances});
      results = ab::run_races(ab::line_up(sides, plan, catalog.solvers).pairs, plan, settings);
    });
  });
  const report::GateReport report{
      analysis::decide(std::move(results.solvers), settings.gate),
      fmt::format("The new time beside the old, with a threshold of {:.4g}%:", 100 * settings.gate.threshold)};
  const analysis::SolverChanges& solver = report.decision.solvers.at(0);
  py::dict decided("verdict"_a = name_of(solver.verdict, settings.gate.metric),
                   "exit_code"_a = static_cast<int>(report.decision.exit_code), "ratio"_a = py::none(),
                   "interval"_a = py::none(), "failure"_a = py::none(), "text"_a = as_utf8(report::gate_text(report)),
                   "markdown"_a = as_utf8(report::gate_markdown(report)));
  if (!results.failures.empty()) decided["failure"] = failure_of(results.failures.front());
  if (solver.changes.empty() || !solver.changes.front().means) return decided;
  const analysis::Change& change = solver.changes.front();
  decided["ratio"] = change.new_over_old.value;
  if (change.bounds) decided["interval"] = py::make_tuple(change.bounds->low, change.bounds->high);
  return decided;
}

void define_module(py::module_& module) {
  new_array({"u1", {0}});  // Its import may let go of the GIL, which must not happen while another thread waits for it.
  py::class_<Problem>(module, "Problem")
      .def(py::init([](const std::string& name) { return Problem::named(name); }))
      .def_property_readonly("name", [](const Problem& problem) { return problem.name(); });
  py::class_<Dataset>(module, "Dataset")
      .def("__len__", [](const Dataset& data) { return data.instances.size(); })
      .def_property_readonly(
          "problem", [](const Dataset& data) { return data.instances.empty() ? "" : data.instances[0].problem.name(); })
      .def_property_readonly("has_answers", [](const Dataset& data) { return !data.answers.empty(); });

  module.def("version", program_version)
      .def("set_program", [](const std::string& path) { program_of_host = path; })
      .def("path", cheapest_path)
      .def("field", least_costs)
      .def("cases_in", cases_of_arrays)
      .def("selected", selected)
      .def("joined", joined)
      .def("with_answers", with_answers)
      .def("with_origin", with_origin)
      .def("origin", [](const Dataset& data) { return py::make_tuple(data.family, data.density); })
      .def("case_arrays",
           [](const Dataset& data) { return new_arrays(without_gil([&] { return case_arrays(data.instances); })); })
      .def("answer_arrays",
           [](const Dataset& data) {
             return new_arrays(without_gil([&] { return answer_arrays(data.instances, data.answers); }));
           })
      .def("ends", ends_of)
      .def("grid_starts", grid_starts)
      .def("seeds", seeds_of)
      .def("costs", costs_of)
      .def("case_hashes", case_hashes)
      .def("answer", answer_at)
      .def("case_text", case_text)
      .def("draw", drawing_of)
      .def("generate", generated)
      .def("solve", solved)
      .def("load", loaded)
      .def("save", saved)
      .def("check", checked)
      .def("run", ran)
      .def("stress", stressed)
      .def("ab", raced);
}

}  // namespace
}  // namespace gridbench

PYBIND11_MODULE(_core, module) { gridbench::define_module(module); }
