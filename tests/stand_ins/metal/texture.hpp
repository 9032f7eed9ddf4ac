#pragma once

#include <cstddef>

namespace clpeak::on_host {

struct Texture {
  const void* texels;
  size_t width;
};

}  // namespace clpeak::on_host
