// A kernel that reads an image through the texture path, described as data.
//
// A texel is four 32-bit words, and word w of the image, counted by rows, is scramble(w, key_a).
// The walk covers the image in blocks, each row by row, and the blocks themselves go by rows.
// Each work-group takes one tile of that walk, as a strided stream does.
#pragma once

#include <cstdint>
#include <string>

namespace clpeak {

struct ImageKernel {
  uint32_t block_width = 1;
  uint32_t block_height = 1;  // 1 walks the whole image by rows
  uint32_t accesses = 4;
};

std::string name_of(const ImageKernel& kernel);

// What one work-item of a tile adds up.
uint32_t reference_sum(const ImageKernel& kernel, uint32_t image_width, uint32_t group_size,
                       uint32_t tile, uint32_t item);

}  // namespace clpeak
