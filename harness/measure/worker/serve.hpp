// The worker's side of protocol.hpp.
#pragma once

#include "base/files.hpp"
#include "harness/catalog.hpp"

namespace gridbench {

/// Answers requests until the socket closes.
void serve_solves(const Catalog& catalog, Descriptor socket);

}  // namespace gridbench
