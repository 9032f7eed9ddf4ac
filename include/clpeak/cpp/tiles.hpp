// The tiles that suit a GEMM.
#pragma once

#include <string>

#include "profile.hpp"

namespace clpeak {
inline namespace cpp_v1 {

class TileList : public detail::List<Tile, clpeak_tile_list, clpeak_tile_list_at> {
 public:
  using List::List;

  Text to_json() const { return Text::from(clpeak_tile_list_to_json, handle_.get()); }
};

// From sizes such as "512x512x64", and transposes such as "nt".
inline GemmShape parse_gemm_shape(const std::string& sizes, const std::string& transposes = {}) {
  auto shape = detail::blank<clpeak_gemm_shape>();
  detail::check(detail::call_c(clpeak_gemm_shape_parse, nullptr, sizes, transposes, &shape));
  return GemmShape::from(shape);
}

// What to make the profile with.
inline Fields tile_fields(const TileOptions& options = {}) {
  clpeak_fields fields = 0;
  detail::check(detail::call_c(clpeak_tile_fields, nullptr, options, &fields));
  return Fields{fields};
}

// The best first.
inline TileList tiles(const Profile& profile, const GemmShape& shape,
                      const TileOptions& options = {}) {
  return TileList(
      detail::made_by(clpeak_tile_list_destroy, clpeak_profile_tiles, profile, shape, options));
}

}  // namespace cpp_v1
}  // namespace clpeak
