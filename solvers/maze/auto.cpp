// Chooses a search by looking at the grid, and changes its mind when that search makes poor progress.
//
// The sweep is the fastest while the path has few detours. The wavefront's time hardly depends on them. Both crawl
// through a maze, which is better followed a corridor or a rectangle at a time.
//
// Each constant was measured by changing it alone: on `route`, on a Skylake Xeon with AVX-512, and at 500 by 500 unless
// its comment gives a size. Those for blocks and for unbranched corridors were measured on a Zen 3, with AVX2.
#include <algorithm>
#include <optional>
#include <utility>

#include "solvers/maze/parts/bands.hpp"
#include "solvers/maze/parts/blocks.hpp"
#include "solvers/maze/parts/glance.hpp"
#include "solvers/maze/parts/maze_solver.hpp"
#include "solvers/maze/parts/searches.hpp"
#include "solvers/maze/parts/texture.hpp"

namespace gridbench::maze {
namespace {

/// On perfect mazes of 3 by 2000 the wavefront took 1.3 to 1.6 times as long as the queue. On random grids of 2000 by 4
/// it took 0.55 times.
constexpr int kNarrowestForTiles = 4;

/// Corridors and rectangles first prepare the whole grid. On perfect mazes of 9 or 15 by 2000 that made `auto` take 1.1
/// to 1.25 times as long.
constexpr int kNarrowestToPrepare = 16;
/// Rectangles gained nothing in wide mazes of 20 by 20, and were 1.6 to 2.8 times as fast at 45 by 45.
constexpr int kFewestCellsToPrepare = 1024;
/// On perfect mazes the wavefront was 1.25 times as fast as corridors at 63 by 63, and 0.7 times at 89 by 89.
constexpr int kMostCellsForWaveFirst = 4096;
/// Ends are near if the grid has this many cells for the square of their distance. With no near ends, queries of up to
/// 10 rows and columns in mazes took 5 to 10 times as long. With 4, those of up to 150 took up to 1.75 times.
constexpr int kCellsPerSquareOfNearEnds = 16;
/// Between near ends the wavefront gets a visit for so many blocks. For queries of up to 60 rows and columns in mazes 2
/// to 16 wide, 6 and 96 took up to 1.4 times as long.
constexpr int kBlocksPreparedPerVisit = 24;

/// On braided mazes, corridors were 1.3 times as fast as the wavefront with a loop in 800 cells, and 0.8 times with one
/// in 400.
constexpr int kCellsPerLoop = 400;
/// With more junctions than one in this many cells, the wavefront is faster. On braided mazes, 640 took up to 1.7 times
/// as long, and 40 was no faster.
constexpr int kCellsPerJunction = 160;
/// On a small grid the wavefront takes longer for a cell. With none, perfect mazes of 70 by 70 took 1.15 times as long.
constexpr int kJunctionsOfAnyGrid = 24;

/// On larger spirals and serpentines, the other stages find a search that is several times as fast as the queue.
constexpr int kMostCellsOfOneCorridor = 128 * 128;
/// The queue meets this many cells in the time that corridors take to prepare, and so many more for each line along the
/// longer side. Between random ends they broke even on spirals of 21 by 21, and on serpentines of about 32 by 32.
constexpr int kCellsQueuedPerPreparation = 400;
constexpr int kCellsQueuedPerLine = 5;
/// In serpentines, rectangles were 1.1 to 4 times as fast as corridors with about 20 cells for each, and 0.7 times with
/// 5. With more junctions than that, the queue is faster than corridors.
constexpr int kCellsPerPieceOfOneCorridor = 16;

/// Corridors over blocks need this many bands, and this many rectangles in each. In depth-first mazes they were 1.25
/// times as fast as rectangles with 15 in each, and 0.9 times with 8. In a serpentine of 3 bands it was 0.7 times.
constexpr int kNarrowestForBlocks = 10;
/// A free square of blocks is a loop with four junctions. In pictures with three stray dots, 64 took up to 1.65 times
/// as long as 24, and 8 up to 1.05 times.
constexpr int kRectanglesPerSquare = 16;

/// Rectangles were 1.5 times as fast as the wavefront in depth-first mazes 2 wide, which have 9 cells for each. In
/// those 1 wide, with 4 cells, they were no faster.
constexpr int kCellsPerRectangle = 8;
/// Where rows do not repeat, the way is mostly shorter. In trees of rooms, with 9 cells, the wavefront was 1.7 times as
/// fast. In depth-first mazes 4 wide, with 25, it was half as fast.
constexpr int kCellsPerRectangleInRooms = 24;
/// With more loops the sweep goes first. It was 1.8 to 25 times as fast as rectangles in braided mazes 8 wide with a
/// loop for 11 rectangles or fewer, and a fifth as fast with one for 50.
constexpr int kRectanglesPerLoop = 16;
/// Opening 0.5% of the walls of wide mazes made rectangles take 1.3 to 4 times as long.
constexpr int kCostOfLoops = 4;
/// A serpentine 2 wide with a notch in each row, which this just admits, was twice as fast by rectangles as by the
/// wavefront.
constexpr int kRectanglesInShaftPerLabel = 4;

/// A guess at the wavefront's time, in the sweep's steps. It covers the cells that are nearer to the goal than the
/// start is.
std::int64_t wavefront_cost(const Instance& instance) {
  // With 24, random grids at 0.38 took 1.25 times as long. With 2, those of 40 by 2000 took 1.05 times.
  constexpr int kCellsPerStep = 6;
  // With 1, random grids of 3 by 2000 took 1.5 times as long. With 16, those of 40 by 2000 took 1.4 times.
  constexpr int kStepsPerMove = 4;
  const std::int64_t radius = manhattan_distance(instance.start, instance.goal);
  const auto extent = [&](int centre, int side) {
    return std::min<std::int64_t>(centre + radius, side) - std::max<std::int64_t>(centre - radius, 0);
  };
  const std::int64_t box =
      extent(instance.goal.row, instance.grid->rows()) * extent(instance.goal.col, instance.grid->cols());
  return std::min(box, 2 * radius * radius) / kCellsPerStep + radius * kStepsPerMove;
}

/// Loops let a path in a maze do without detours, and a long sweep makes better use of its vectors than a short one.
bool has_loops_enough_to_sweep(const Texture& texture, std::int64_t apart) {
  // With 6, braided mazes at 0.05 took twice as long. With 100, those of 150 by 150 at 0.2 took 1.55 times.
  constexpr double kBreakEven = 25;
  return texture.loop_share() * texture.loop_share() * static_cast<double>(apart) > kBreakEven;
}

/// For a wide maze with loops. Each costs corridors time, while the sweep's falls as the square of their share.
bool is_better_swept(const Bands& bands, const Grid& grid, std::int64_t apart) {
  // In braided mazes at 0.1, blocks were 3.5 times as fast as the sweep with corridors 16 wide, and 0.75 times with 8.
  constexpr double kBreakEven = 360000;
  const auto loops = static_cast<double>(bands.loops());
  const double share = loops / static_cast<double>(bands.rectangles);
  return kBreakEven * share * share * loops > static_cast<double>(apart * (grid.rows() + grid.cols()));
}

/// A guess at the time of the search over rectangles, in labels of a maze with no loops.
std::int64_t cost_of(const Bands& bands) {
  if (bands.has_long_shafts()) return bands.rectangles / kRectanglesInShaftPerLabel + bands.corners;
  return bands.rectangles * (bands.loops() < 0 ? 1 : kCostOfLoops);
}

/// One query's way through the searches. Each stage returns nothing if it does not apply, or gives up.
class Chooser {
 public:
  Chooser(const Instance& instance, Context& context)
      : instance_(instance),
        grid_(*instance.grid),
        context_(context),
        apart_(manhattan_distance(instance.start, instance.goal)),
        is_narrow_(std::min(grid_.rows(), grid_.cols()) < kNarrowestForTiles),
        ends_are_near_(kCellsPerSquareOfNearEnds * apart_ * apart_ < grid_.cell_count()),
        may_prepare_(grid_.cell_count() >= kFewestCellsToPrepare &&
                     std::min(grid_.rows(), grid_.cols()) >= kNarrowestToPrepare),
        is_banded_(may_prepare_ && looks_banded(grid_)) {}

  Answer search() {
    std::optional<Answer> answer = in_one_corridor();
    if (!answer) answer = in_thin_maze();
    if (!answer) answer = in_wide_maze();
    if (!answer) answer = by_sweep();
    if (!answer) answer = by_few_rectangles();
    if (answer) return std::move(*answer);
    return !is_narrow_ && tiles_fit(1) ? *try_tiles(instance_, {}, context_) : search_queue(instance_, context_);
  }

 private:
  /// The wavefront moves one cell a step there, which the queue does faster.
  std::optional<Answer> in_one_corridor() {
    const std::int64_t cells = grid_.cell_count();
    if (cells > kMostCellsOfOneCorridor || is_narrow_ || !looks_unbranched(grid_)) return std::nullopt;
    const std::int64_t preparation =
        kCellsQueuedPerPreparation + kCellsQueuedPerLine * std::max(grid_.rows(), grid_.cols());
    const bool is_long = cells * apart_ > preparation * (grid_.rows() + grid_.cols());
    if (is_long || (is_banded_ && !ends_are_near_)) {
      const std::int64_t most_pieces = cells / kCellsPerPieceOfOneCorridor;
      std::optional<Answer> answer = bands().rectangles <= most_pieces
                                         ? try_rectangles(instance_, bands(), context_)
                                         : try_corridors(instance_, nullptr, most_pieces, context_);
      if (answer) return answer;
    }
    return search_queue(instance_, context_);
  }

  std::optional<Answer> in_wide_maze() {
    if (!is_banded_ || ends_are_near_) return std::nullopt;
    if (kRectanglesPerLoop * bands().loops() <= bands().rectangles) return by_blocks_or_rectangles();
    return is_better_swept(bands(), grid_, apart_) ? std::nullopt : by_blocks();
  }

  std::optional<Answer> in_thin_maze() {
    if (grid_.rows() == 1 || !looks_like_corridors(grid_)) return std::nullopt;
    is_worth_sweeping_ = false;
    if (!may_prepare_) return std::nullopt;
    if (texture().has_more_loops_than_regions()) {
      is_worth_sweeping_ = has_loops_enough_to_sweep(texture(), apart_);
      return std::nullopt;
    }
    if (is_small() && has_many_loops()) return std::nullopt;
    if (auto answer = by_short_wave()) return answer;
    if (has_many_loops()) return std::nullopt;
    // Corridors that are thin already gain by blocks only between thick walls.
    std::optional<Answer> answer = 2 * bands().count() <= grid_.rows() ? by_blocks_or_rectangles() : std::nullopt;
    if (!answer) answer = by_corridors(nullptr);
    return answer;
  }

  std::optional<Answer> by_sweep() {
    // Where the free cells fall apart into many regions, the way winds, and the wavefront meets few cells.
    if (is_worth_sweeping_ && !is_narrow_ && looks_crowded(grid_))
      is_worth_sweeping_ = !texture().has_more_regions_than_loops();
    if (!is_worth_sweeping_ && tiles_fit(1)) return std::nullopt;
    return try_sweep(instance_, wavefront_cost(instance_), context_);
  }

  /// A grid that was not worth sweeping has too many small features, unless its rows repeat.
  std::optional<Answer> by_few_rectangles() {
    if (!is_banded_ && !(may_prepare_ && is_worth_sweeping_ && !ends_are_near_)) return std::nullopt;
    std::optional<Answer> answer = ends_are_near_ ? by_short_wave() : std::nullopt;
    if (!answer) answer = by_blocks_or_rectangles();
    return answer;
  }

  std::optional<Answer> by_blocks_or_rectangles() {
    std::optional<Answer> answer = by_blocks();
    if (!answer) answer = by_rectangles();
    return answer;
  }

  /// Once at the most.
  std::optional<Answer> by_blocks() {
    if (!is_banded_ || std::exchange(has_tried_blocks_, true) || has_many_loops()) return std::nullopt;
    if (std::min<std::int64_t>(bands().count(), bands().rectangles / bands().count()) < kNarrowestForBlocks)
      return std::nullopt;
    const auto blocks = find_blocks(grid_, {bands().tops}, bands().rectangles / kRectanglesPerSquare, context_);
    return blocks ? by_corridors(&*blocks) : std::nullopt;
  }

  std::optional<Answer> by_corridors(const Blocks* blocks) {
    return try_corridors(instance_, blocks, grid_.cell_count() / kCellsPerJunction + kJunctionsOfAnyGrid, context_);
  }

  /// Before a search that prepares the whole grid, in case the way is short. Once at the most.
  std::optional<Answer> by_short_wave() {
    if (!(ends_are_near_ || is_small()) || !tiles_fit(4) || std::exchange(has_tried_short_wave_, true))
      return std::nullopt;
    if (is_small()) return try_tiles(instance_, {grid_.cell_count() / 2}, context_);
    // What is prepared shrinks with the corridors' width, in both directions.
    const double share = is_banded_ ? share_of_new_rows(grid_) : 1;
    const auto prepared = static_cast<std::int64_t>(share * share * static_cast<double>(grid_.cell_count()));
    return try_tiles(instance_, {prepared / kBlocksPreparedPerVisit}, context_);
  }

  /// If there are few enough. Once at the most.
  std::optional<Answer> by_rectangles() {
    const int cells_for_each = is_banded_ || bands().has_long_shafts() ? kCellsPerRectangle : kCellsPerRectangleInRooms;
    if (cost_of(bands()) * cells_for_each > grid_.cell_count() || std::exchange(has_tried_rectangles_, true))
      return std::nullopt;
    return try_rectangles(instance_, bands(), context_);
  }

  bool has_many_loops() { return kCellsPerLoop * bands().loops() > grid_.cell_count(); }
  bool is_small() const { return grid_.cell_count() <= kMostCellsForWaveFirst; }
  const Bands& bands() { return bands_ ? *bands_ : bands_.emplace(find_bands(grid_, context_)); }
  const Texture& texture() { return texture_ ? *texture_ : texture_.emplace(sample_texture(grid_)); }
  bool tiles_fit(std::size_t times) const { return times * bytes_for_tiles(grid_) <= context_.bytes_left(); }

  const Instance& instance_;
  const Grid& grid_;
  Context& context_;
  std::int64_t apart_;
  bool is_narrow_;
  bool ends_are_near_;
  bool may_prepare_;
  bool is_banded_;
  bool is_worth_sweeping_ = true;
  bool has_tried_short_wave_ = false;
  bool has_tried_blocks_ = false;
  bool has_tried_rectangles_ = false;
  std::optional<Bands> bands_;
  std::optional<Texture> texture_;
};

[[gnu::noinline]] Answer search_beyond_registers(const Instance& instance, Context& context) {
  return Chooser(instance, context).search();
}

}  // namespace

Answer search_fastest(const Instance& instance, Context& context) {
  return fits_registers(*instance.grid) ? search_registers(instance, context)
                                        : search_beyond_registers(instance, context);
}

Solver auto_solver() { return maze_solver<search_fastest>("auto", "the fastest exact search for the grid at hand"); }

}  // namespace gridbench::maze
