// What the HIP kernels take from their compiler, for their twins.
#pragma once

#include <cstring>
#include <utility>

#include "stand_ins/hip/matrix_unit.hpp"
#include "stand_ins/on_host/work_items.hpp"

#define __global__
#define __device__
#define __shared__ static
#define amdgpu_flat_work_group_size(least, most)

#define __builtin_amdgcn_workitem_id_x() clpeak::on_host::local_item
#define __builtin_amdgcn_workgroup_id_x() clpeak::on_host::group
#define __builtin_amdgcn_fence(order, scope)
#define __builtin_amdgcn_s_barrier() clpeak::on_host::meet()
#define __builtin_amdgcn_sdot4(x, y, z, clamps) clpeak::on_host::dot(x, y, z)
#define __builtin_amdgcn_sudot4(x_is_signed, x, y_is_signed, y, z, clamps) \
  clpeak::on_host::dot(x, y, z)

namespace clpeak::on_host {

inline int dot(unsigned x, unsigned y, int sum) {
  for (int shift = 0; shift < 32; shift += 8) {
    sum += static_cast<signed char>(x >> shift) * static_cast<signed char>(y >> shift);
  }
  return sum;
}

using Texel = float __attribute__((ext_vector_type(4)));
using Descriptor = int __attribute__((ext_vector_type(8)));

// The stand-in's descriptor starts with the texels' address and the width.
extern "C" Texel load_texel_on_host(int, unsigned x, unsigned y, Descriptor descriptor, int, int) {
  struct {
    const Texel* texels;
    size_t width;
  } image;
  std::memcpy(&image, &descriptor, sizeof image);
  return image.texels[y * image.width + x];
}

template <bool meets, auto kernel>
void launch(unsigned groups, unsigned size, void** arguments) {
  [&]<class... Parameters>(void (*)(Parameters...)) {
    [&]<size_t... place>(std::index_sequence<place...>) {
      run_groups<meets>(groups, size,
                        [&] { kernel(*static_cast<Parameters*>(arguments[place])...); });
    }
    (std::index_sequence_for<Parameters...>());
  }(kernel);
}

}  // namespace clpeak::on_host
