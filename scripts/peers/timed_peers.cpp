// Times Boost.Graph's search and the contest's on each solvable `route` case of standard input.
//
// Prints CSV with columns named as in runs.csv. Each peer's form of the grid is built before its clock starts.
#include <boost/graph/breadth_first_search.hpp>
#include <boost/graph/compressed_sparse_row_graph.hpp>
#include <chrono>
#include <cstdint>
#include <iostream>

#include "contest_bfs.hpp"

namespace {

using Vertex = std::uint32_t;
using Graph = boost::compressed_sparse_row_graph<boost::directedS, boost::no_property, boost::no_property,
                                                 boost::no_property, Vertex, Vertex>;

Graph graph_of(const Maze& maze) {
  const int rows = static_cast<int>(maze.size());
  const int cols = static_cast<int>(maze[0].size());
  const auto is_free = [&](int row, int col) {
    return row >= 0 && row < rows && col >= 0 && col < cols && maze[row][col] == '0';
  };
  std::vector<std::pair<Vertex, Vertex>> edges;
  for (int cell = 0; cell < rows * cols; ++cell) {
    if (!is_free(cell / cols, cell % cols)) continue;
    for (int move = 0; move < 4; ++move) {
      if (!is_free(cell / cols + kDown[move], cell % cols + kRight[move])) continue;
      edges.emplace_back(cell, cell + kDown[move] * cols + kRight[move]);
    }
  }
  return {boost::edges_are_sorted, edges.begin(), edges.end(), static_cast<Vertex>(rows * cols)};
}

/// Boost.Graph ends a search early only by an exception from its visitor.
struct Arrived {};

struct RecordParents : boost::default_bfs_visitor {
  Vertex* parents;
  Vertex goal;

  void tree_edge(Graph::edge_descriptor edge, const Graph& graph) const {
    parents[target(edge, graph)] = source(edge, graph);
    if (target(edge, graph) == goal) throw Arrived{};
  }
};

std::size_t boost_bfs(const Graph& graph, std::vector<Vertex>& parents) {
  const Vertex goal = num_vertices(graph) - 1;
  std::size_t length = 0;
  try {
    boost::breadth_first_search(graph, 0, boost::visitor(RecordParents{{}, parents.data(), goal}));
  } catch (const Arrived&) {
    for (Vertex at = goal; at != 0; at = parents[at]) ++length;
  }
  return length;
}

template <class Search>
void print_timing(const char* solver, int instance, const Search& search) {
  const auto begin = std::chrono::steady_clock::now();
  const std::size_t length = search();
  const std::chrono::nanoseconds elapsed = std::chrono::steady_clock::now() - begin;
  std::cout << solver << ',' << instance << ',' << length << ',' << elapsed.count() << '\n';
}

}  // namespace

int main() {
  std::cout << "solver,instance,length,wall_ns\n";
  int instance = 0;
  for (Maze maze; read_maze(std::cin, maze); ++instance) {
    const Graph graph = graph_of(maze);
    std::vector<Vertex> parents(num_vertices(graph));
    print_timing("Boost.Graph", instance, [&] { return boost_bfs(graph, parents); });
    print_timing("std::queue", instance, [&] { return contest_bfs(maze).value_or("").size(); });
  }
}
