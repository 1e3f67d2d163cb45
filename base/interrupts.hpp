// Ctrl-C, SIGTERM and a lost terminal, as requests to stop in good order.
#pragma once

#include <atomic>
#include <exception>
#include <mutex>

namespace gridbench {

class Interrupted : public std::exception {};

/// Set by a signal handler, or when a host cancels its call. From then on, whatever looks at the time throws
/// Interrupted.
inline std::atomic<bool> interrupt_requested{false};

/// For the command line, whose process is gridbench's own. Without it, the next two do nothing.
void allow_signal_handlers();

/// From now on, such a signal sets interrupt_requested. If the process is still there a few seconds later, as with a
/// solver that never looks at the time, another such signal ends it at once.
/// `advice` follows the word "interrupted" if ExpendableWork is abandoned.
void stop_gently_on_signals(const char* advice = "");

/// Marks work that never looks at interrupted(), at a point where nothing that is stored would be lost with the
/// process. If any is still under way a moment after such a signal, the process exits 3 there and then.
class ExpendableWork {
 public:
  explicit ExpendableWork(bool may_take_long = true);
  ExpendableWork(const ExpendableWork&) = delete;
  ExpendableWork& operator=(const ExpendableWork&) = delete;
  ~ExpendableWork();

 private:
  bool counts_;
};

inline bool interrupted() { return interrupt_requested.load(std::memory_order_relaxed); }

/// Calls `work`. If that fails, the solves on other threads are interrupted, so that the failure is reported at once.
template <class Work>
void stopping_others_on_failure(Work&& work) {
  try {
    work();
  } catch (const Interrupted&) {
    return;
  } catch (...) {
    interrupt_requested = true;
    throw;
  }
}

/// The same for the stages of a TBB pipeline, which leaks the items under way if an exception cancels it.
class PipelineFailure {
 public:
  template <class Work>
  void guard(Work&& work) {
    try {
      stopping_others_on_failure(work);
    } catch (...) {
      std::call_once(once_, [&] { first_ = std::current_exception(); });
    }
  }

  /// Call once the pipeline has ended.
  void rethrow() const {
    if (first_) std::rethrow_exception(first_);
  }

 private:
  std::once_flag once_;
  std::exception_ptr first_;
};

}  // namespace gridbench
