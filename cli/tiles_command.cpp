// `clpeak tiles`.
#include "commands.hpp"
#include "device_display.hpp"
#include "display.hpp"

namespace clpeak::cli {
namespace {

void print_tiles(std::ostream& out, const TileList& tiles) {
  using Column = std::pair<const char*, uint32_t Tile::*>;
  const std::vector<Column> columns =
      tiles[0].mr != 0
          ? std::vector<Column>{{"mr", &Tile::mr}, {"nr", &Tile::nr}, {"mc", &Tile::mc},
                                {"nc", &Tile::nc}, {"kc", &Tile::kc}, {"threads", &Tile::threads}}
          : std::vector<Column>{{"tile_m", &Tile::tile_m}, {"tile_n", &Tile::tile_n},
                                {"tile_k", &Tile::tile_k}, {"threads", &Tile::threads},
                                {"stages", &Tile::stages}, {"split_k", &Tile::split_k}};
  constexpr size_t width = 9;
  for (const auto& [name, member] : columns) {
    out << padded_left(name, width);
  }
  out << "   predicted\n";
  for (const Tile& tile : tiles) {
    for (const auto& [name, member] : columns) {
      out << padded_left(std::to_string(tile.*member), width);
    }
    out << "   " << with_unit(tile.time.count(), CLPEAK_UNIT_SECONDS) << '\n';
  }
}

}  // namespace

ExitStatus tiles_command(const Invocation& invocation) {
  const auto& [arguments, context, outputs] = invocation;
  const GemmShape shape = arguments.shape.only();
  const Fields fields = tile_fields(arguments.tiling);
  const Profile profile = arguments.profile_file.empty()
                              ? context.profile(arguments.devices, {.fields = fields})
                              : load_profiles(arguments.profile_file, arguments.devices)[0];
  const TileList tiles = context.tiles(profile, shape, arguments.tiling);
  outputs.text() << heading(profile.device) << '\n';
  print_tiles(outputs.text(), tiles);
  outputs.save(FileKind::json, [&] { return tiles.to_json(); });
  return done;
}

}  // namespace clpeak::cli
