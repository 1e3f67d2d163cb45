// Spreads the work of building tests over the threads, tells the user what is left, and keeps the time for searches.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace gridbench {

class Steps {
 public:
  Steps(int count, double search_seconds, int threads)
      : count_(count), search_seconds_(search_seconds), threads_(threads) {}

  void begin(std::string_view what);

  /// Of the time for searches. It passes at all times but in finish_all().
  double seconds_left() const;
  /// Says that a search starts, and how long it may take.
  void tell_of_search(std::string_view what, double seconds) const;

  /// Calls `work` with each place in `cells`, in order and however long that takes. `cells` says how large each job is.
  void finish_all(const std::vector<std::int64_t>& cells, std::string_view noun,
                  const std::function<void(std::size_t place)>& work);
  /// Calls `work` with 0, 1 and so on, until seconds_left() is down to `kept_seconds` or `most` calls are made.
  void repeat(double kept_seconds, std::size_t most, const std::function<void(std::size_t number)>& work) const;

 private:
  void in_parallel(std::size_t count, const std::function<bool(std::size_t)>& goes_on) const;
  void tell(std::string_view text) const;

  int count_;
  double search_seconds_;
  int threads_;
  int number_ = 0;
  std::string title_;
  /// Moved on by the time that finish_all() takes.
  std::int64_t start_ns_ = 0;
};

}  // namespace gridbench
