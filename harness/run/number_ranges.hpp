// A set of whole numbers that come in nearly in order, kept as ranges so that it stays small.
#pragma once

#include <cstdint>
#include <iterator>
#include <map>

namespace gridbench {

class NumberRanges {
 public:
  bool contains(std::int64_t number) const {
    const auto after = end_by_begin_.upper_bound(number);
    return after != end_by_begin_.begin() && number < std::prev(after)->second;
  }

  /// False if it was there already.
  bool insert(std::int64_t number) {
    if (contains(number)) return false;
    const auto following = end_by_begin_.extract(number + 1);
    const std::int64_t end = following ? following.mapped() : number + 1;
    const std::int64_t begin = contains(number - 1) ? std::prev(end_by_begin_.upper_bound(number))->first : number;
    end_by_begin_[begin] = end;
    return true;
  }

 private:
  std::map<std::int64_t, std::int64_t> end_by_begin_;
};

}  // namespace gridbench
