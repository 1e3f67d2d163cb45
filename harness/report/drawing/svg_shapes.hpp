// The parts of a picture as SVG paths, in units of one block.
#pragma once

#include <string>
#include <vector>

#include "harness/report/drawing/picture.hpp"

namespace gridbench::report {

/// With the tones between them.
std::string walls_of(const Picture& picture);

std::string dots_of(const Picture& picture, Mark mark, double diameter);

/// Every step of the trail that lies in the picture, whose blocks are cells and whose first cell is `corner`.
std::string trail_within(const Picture& picture, Cell corner, const std::vector<Cell>& trail, double pixels_per_block);

/// Where a trail of any length runs, coloured by how far along it is. Its size is bounded by the picture's.
std::string course_of(const Scene& scene, double pixels_per_block);

}  // namespace gridbench::report
