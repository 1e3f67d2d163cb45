#include "harness/process/process_table.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <ctime>
#include <filesystem>
#include <map>

#include "base/files.hpp"
#include "base/text.hpp"

namespace gridbench {
namespace {

constexpr std::int64_t kNsInSecond = 1'000'000'000;

std::string folder_of(pid_t process, const std::string& proc = "/proc") { return proc + "/" + std::to_string(process); }

/// Empty if the process has gone.
std::string kernel_text(const std::string& path) {
  const Descriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC));
  std::string text;
  std::array<char, 2048> buffer{};
  for (ssize_t count = 0; (count = read(file.number(), buffer.data(), buffer.size())) > 0;)
    text.append(buffer.data(), static_cast<std::size_t>(count));
  return text;
}

/// The second word from `label` on, as a number; 0 if there is none.
std::int64_t number_after(std::string_view label, std::string_view text) {
  const std::vector<std::string_view> words = split(text.substr(std::min(text.find(label), text.size())), " \n");
  return words.size() > 1 ? parse_number<std::int64_t>(words[1]).value_or(0) : 0;
}

/// The processes or threads that have a folder in this one.
Processes numbers_in(const std::string& folder) {
  Processes numbers;
  std::error_code gone;
  for (std::filesystem::directory_iterator entry(folder, gone), end; entry != end; entry.increment(gone)) {
    if (const auto number = parse_number<pid_t>(entry->path().filename().native())) numbers.push_back(*number);
  }
  return numbers;
}

/// That file of each of its threads.
std::vector<std::string> texts_of_threads(pid_t process, const char* name, const std::string& proc = "/proc") {
  const std::string threads = folder_of(process, proc) + "/task";
  std::vector<std::string> texts;
  for (const pid_t thread : numbers_in(threads)) texts.push_back(kernel_text(folder_of(thread, threads) + "/" + name));
  return texts;
}

}  // namespace

ProcessState state_of(pid_t process, const std::string& proc) {
  // Counted from the state. The name before that may hold any character.
  enum StatField : std::size_t { kState, kParent, kChildrenUserTicks = 13, kChildrenSystemTicks, kResidentPages = 21 };
  const std::string text = kernel_text(folder_of(process, proc) + "/stat");
  const std::vector<std::string_view> fields = split(std::string_view(text).substr(text.rfind(')') + 1), " \n");
  if (fields.size() <= kResidentPages) return {};
  const auto number = [&](StatField field) { return parse_number<std::int64_t>(fields[field]).value_or(0); };
  return {fields[kState].front(), static_cast<pid_t>(number(kParent)), number(kResidentPages) * getpagesize(),
          (number(kChildrenUserTicks) + number(kChildrenSystemTicks)) * (kNsInSecond / sysconf(_SC_CLK_TCK))};
}

Processes descendants_of(pid_t ancestor, const std::string& proc) {
  // A kernel without CONFIG_PROC_CHILDREN has no lists of children. Every process is then asked for its parent.
  const bool has_lists = access((proc + "/thread-self/children").c_str(), R_OK) == 0;
  std::map<pid_t, Processes> children;
  for (const pid_t process : has_lists ? Processes() : numbers_in(proc))
    children[state_of(process, proc).parent].push_back(process);

  Processes found{ancestor};
  for (std::size_t next = 0; next < found.size(); ++next) {
    const pid_t parent = found[next];
    for (const pid_t child : std::exchange(children[parent], {})) found.push_back(child);
    if (!has_lists) continue;
    for (const std::string& list : texts_of_threads(parent, "children", proc)) {
      for (const std::string_view word : split(list, " \n")) {
        if (const auto child = parse_number<pid_t>(word)) found.push_back(*child);
      }
    }
  }
  found.erase(found.begin());
  return found;
}

std::int64_t proportional_bytes_of(pid_t process) {
  return number_after("\nPss:", kernel_text(folder_of(process) + "/smaps_rollup")) * 1024;
}

std::int64_t cpu_ns_of(pid_t process, const ProcessState& state) {
  clockid_t clock{};
  timespec own{};
  if (clock_getcpuclockid(process, &clock) != 0 || clock_gettime(clock, &own) != 0) return 0;
  return own.tv_sec * kNsInSecond + own.tv_nsec + state.collected_cpu_ns;
}

std::int64_t waited_ns_of(pid_t process) {
  std::int64_t longest = 0;
  for (const std::string& times : texts_of_threads(process, "schedstat"))
    longest = std::max(longest, number_after("", times));
  return longest;
}

std::int64_t waited_ns_of_this_thread() { return number_after("", kernel_text("/proc/thread-self/schedstat")); }

bool has_other_threads() { return numbers_in("/proc/self/task").size() > 1; }

std::int64_t kills_for_memory() { return number_after("\noom_kill ", kernel_text("/proc/vmstat")); }

}  // namespace gridbench
