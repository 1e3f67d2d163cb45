#pragma once

namespace gridbench {

enum class ExitCode {
  done = 0,
  finding = 1,  ///< A wrong answer, a solver that crashed, a regression.
  bad_input = 2,
  could_not_finish = 3,
};

}  // namespace gridbench
