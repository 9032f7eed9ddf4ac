// The shapes of GEMMs that both commands can be asked about.
#pragma once

#include <clpeak/clpeak.hpp>
#include <sstream>
#include <string>
#include <vector>

#include "stop.hpp"

namespace clpeak::cli {

struct ShapeFlags {
  std::string sizes;  // with commas. Each may end in its own transposition, as in 8x64x64:nt
  std::string transposes;
  bool is_row_major = false;

  std::vector<GemmShape> all() const {
    std::vector<GemmShape> shapes;
    std::istringstream list(sizes);
    for (std::string word; std::getline(list, word, ',');) {
      const size_t colon = word.find(':');
      shapes.push_back(parse_gemm_shape(
          word.substr(0, colon), colon == std::string::npos ? transposes : word.substr(colon + 1)));
      shapes.back().is_row_major = is_row_major;
    }
    return shapes;
  }

  GemmShape only() const {
    const std::vector<GemmShape> shapes = all();
    return shapes.size() == 1
               ? shapes.front()
               : throw Stop(bad_input, "--shape takes one shape here, such as 4096x4096x4096");
  }
};

// Such as "8x11008x4096:nt".
inline std::string name_of(const GemmShape& shape) {
  std::string name =
      std::to_string(shape.m) + 'x' + std::to_string(shape.n) + 'x' + std::to_string(shape.k);
  name += shape.batch_count > 1 ? 'x' + std::to_string(shape.batch_count) : "";
  if (shape.a_is_transposed || shape.b_is_transposed) {
    name += !shape.a_is_transposed ? ":nt" : shape.b_is_transposed ? ":tt" : ":tn";
  }
  return name;
}

}  // namespace clpeak::cli
