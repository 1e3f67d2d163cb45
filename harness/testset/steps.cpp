#include "harness/testset/steps.hpp"

#include <fmt/core.h>
#include <oneapi/tbb/parallel_for.h>

#include <algorithm>
#include <atomic>
#include <mutex>

#include "base/errors.hpp"
#include "base/interrupts.hpp"
#include "base/messages.hpp"
#include "base/text.hpp"
#include "base/threads.hpp"
#include "harness/measure/clock.hpp"

namespace gridbench {

void Steps::begin(std::string_view what) {
  if (interrupted()) throw Interrupted();
  if (number_ == 0) start_ns_ = now_ns();
  title_ = fmt::format("step {} of {}, {}", ++number_, count_, what);
}

double Steps::seconds_left() const { return std::max(search_seconds_ - seconds_since(start_ns_), 0.0); }

void Steps::tell(std::string_view text) const {
  const std::string line = fmt::format("{}: {}", title_, text);
  messages_go_to_log() ? tell_user(line) : show_status(line);
}

void Steps::tell_of_search(std::string_view what, double seconds) const {
  tell(
      fmt::format("{} for up to {} of the {} left", what, rounded_duration(seconds), rounded_duration(seconds_left())));
}

void Steps::finish_all(const std::vector<std::int64_t>& cells, std::string_view noun,
                       const std::function<void(std::size_t)>& work) {
  if (cells.empty()) return;
  // To start a program takes about as long as to read and solve so many cells.
  constexpr std::int64_t kCellsOfAStart = 20'000;
  std::int64_t cells_left = 0;
  for (const std::int64_t each : cells) cells_left += each + kCellsOfAStart;
  const std::string all = counted(std::ssize(cells), noun);
  tell(all);

  const std::int64_t begun_ns = now_ns();
  std::mutex mutex;
  std::int64_t done = 0;
  std::int64_t cells_done = 0;
  double next_line_seconds = messages_go_to_log() ? 2 : 0;
  in_parallel(cells.size(), [&](std::size_t place) {
    work(place);
    const std::scoped_lock lock(mutex);
    ++done;
    cells_done += cells[place] + kCellsOfAStart;
    cells_left -= cells[place] + kCellsOfAStart;
    const double seconds = seconds_since(begun_ns);
    if (seconds < next_line_seconds || cells_left == 0) return true;
    next_line_seconds = seconds + (messages_go_to_log() ? std::clamp(seconds / 4, 2.0, 60.0) : 0.1);
    tell(fmt::format("{} of {}, about {} left", count_text(done), all,
                     rounded_duration(seconds * static_cast<double>(cells_left) / static_cast<double>(cells_done))));
    return true;
  });
  start_ns_ += now_ns() - begun_ns;
}

void Steps::repeat(double kept_seconds, std::size_t most, const std::function<void(std::size_t)>& work) const {
  in_parallel(most, [&](std::size_t number) {
    if (seconds_left() <= kept_seconds) return false;
    work(number);
    return true;
  });
}

void Steps::in_parallel(std::size_t count, const std::function<bool(std::size_t)>& goes_on) const {
  std::atomic<std::size_t> next = 0;
  with_threads(threads_, [&] {
    tbb::parallel_for(0, threads_, [&](int) {
      stopping_others_on_failure([&] {
        for (std::size_t number = next++; number < count && !interrupted() && goes_on(number);) number = next++;
      });
    });
  });
  show_status("");
  if (interrupted()) throw Interrupted();
}

}  // namespace gridbench
