#include "harness/measure/timers/conversation.hpp"

#include <algorithm>

#include "harness/measure/clock.hpp"

namespace gridbench {

ProcessUsage ProcessUsage::of(const Processes& processes) {
  ProcessUsage usage;
  for (const pid_t process : processes) {
    usage.cpu_ns += cpu_ns_of(process);
    usage.waited_ns += waited_ns_of(process);
    usage.resident_bytes += resident_bytes_of(process);
  }
  return usage;
}

std::int64_t waited_ns_since(const ProcessUsage& before, const RunningProgram& program, std::int64_t wall_ns) {
  const ProcessUsage usage = ProcessUsage::of(program.processes());
  return std::min(usage.waited_ns - before.waited_ns, wall_ns - (usage.cpu_ns - before.cpu_ns));
}

Exchange ask_program(RunningProgram& program, std::string_view text, const Limits& limits, const Processes& processes,
                     const ProcessUsage& before, const std::function<bool(const std::string& output)>& is_whole) {
  const std::int64_t start_ns = now_ns();
  std::int64_t waited_ns = 0;
  program.send(text);
  for (;;) {
    const bool lives = program.listen(limits.timeout.value_or(std::chrono::hours(1)) -
                                      std::chrono::nanoseconds(now_ns() - start_ns - waited_ns));
    const std::int64_t wall_ns = now_ns() - start_ns;
    if (is_past(limits.timeout, wall_ns - waited_ns)) {
      waited_ns = std::max(waited_ns, waited_ns_since(before, program, wall_ns));
      if (is_past(limits.timeout, wall_ns - waited_ns)) return {false, wall_ns};
    }
    if (is_whole(program.output())) return {true, wall_ns};
    const bool may_be_past = !processes.empty() && is_past(limits.cpu_timeout, wall_ns);
    if (!lives || (may_be_past && is_past(limits.cpu_timeout, ProcessUsage::of(processes).cpu_ns - before.cpu_ns)))
      return {false, wall_ns};
  }
}

}  // namespace gridbench
