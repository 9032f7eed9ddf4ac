// The entry points of <clpeak/tiles.h>.
#include "report/read/tiles.hpp"
#include "api/boundary.hpp"
#include "api/context_monitor.hpp"
#include "api/views.hpp"
#include "model/gemm/ranking.hpp"
#include "report/members.hpp"

using namespace clpeak;

struct clpeak_tile_list {
  std::vector<clpeak_tile> tiles;
  std::string selector;
  gemm::Shape shape;
  bool are_the_callers;
};

namespace {

constexpr size_t most_tiles = 100'000;
constexpr size_t usual_tile_count = 20;

std::vector<clpeak_tile> callers_tiles(const clpeak_tile_options& options) {
  if (!or_empty(options.among_file).empty()) {
    if (options.among_count > 0) {
      refuse_argument("give the tiles in 'among' or in 'among_file', not in both");
    }
    return load_tiles(options.among_file, most_tiles);
  }
  if (options.among_count > most_tiles) {
    refuse_argument(formatted("there are more than {} tiles", most_tiles));
  }
  std::vector<clpeak_tile> tiles;
  for (uint32_t index = 0; index < options.among_count; ++index) {
    tiles.push_back(read_options(&required((&required(options.among, "among"))[index], "a tile")));
  }
  return tiles;
}

}  // namespace

clpeak_status clpeak_gemm_shape_parse(clpeak_context* context, const char* sizes,
                                      const char* transposes, clpeak_gemm_shape* shape) {
  return guarded(context, [&] {
    write_output(gemm::view_of(gemm::parse_shape(or_empty(sizes), or_empty(transposes))), shape,
                 "shape");
  });
}

clpeak_status clpeak_tile_fields(clpeak_context* context, const clpeak_tile_options* options,
                                 clpeak_fields* fields) {
  return guarded(context, [&] {
    const clpeak_tile_options asked = read_options(options);
    required(fields, "fields") = gemm::fields_for(asked.type, asked.uses_matrix_engine != 0);
  });
}

clpeak_status clpeak_profile_tiles(clpeak_context* context, const clpeak_profile* profile,
                                   const clpeak_gemm_shape* shape,
                                   const clpeak_tile_options* options, clpeak_tile_list** list) {
  return guarded(context, [&] {
    clpeak_tile_list*& returned = output(list, "list");
    const CallersProfile known(profile);
    const gemm::Shape product = gemm::checked_shape(read_options(&required(shape, "shape")));
    const clpeak_tile_options asked = read_options(options);
    const gemm::Machine machine =
        gemm::machine_of(known.get(), asked.type, asked.uses_matrix_engine != 0);
    const std::vector<clpeak_tile> given = callers_tiles(asked);
    std::vector<clpeak_tile> tiles =
        given.empty() ? gemm::best_tiles(machine, product, asked.no_split == 0,
                                         asked.limit != 0 ? asked.limit : usual_tile_count)
                      : gemm::ranked_tiles(machine, product, given);
    if (tiles.size() < std::max<size_t>(given.size(), 1)) {
      const std::string limits = formatted("more than {:.0f} threads or {:.0f} bytes of scratchpad",
                                           machine.most_threads, machine.group_scratchpad_bytes);
      if (tiles.empty()) {
        throw CallError(CLPEAK_ERROR_UNSUPPORTED,
                        "the device can run no tile, as each needs " + limits);
      }
      ContextMonitor(context).log(LogLevel::warning,
                                  formatted("{} of the {} tiles are left out, as they need {}",
                                            given.size() - tiles.size(), given.size(), limits));
    }
    tiles.resize(std::min<size_t>(tiles.size(), asked.limit != 0 ? asked.limit : most_tiles));
    returned = new clpeak_tile_list{std::move(tiles), known.get().device->selector, product,
                                    !given.empty()};
  });
}

size_t clpeak_tile_list_size(const clpeak_tile_list* list) {
  return list != nullptr ? list->tiles.size() : 0;
}

const clpeak_tile* clpeak_tile_list_at(const clpeak_tile_list* list, size_t index) {
  return list != nullptr ? item_at(list->tiles, index) : nullptr;
}

clpeak_status clpeak_tile_list_to_json(clpeak_context* context, const clpeak_tile_list* list,
                                       clpeak_text** text) {
  return make_text(context, text, [&] {
    std::vector<Json> items;
    for (const clpeak_tile& tile : required(list, "list").tiles) {
      Json& item = items.emplace_back(Json{{"tile_m", tile.tile_m},
                                           {"tile_n", tile.tile_n},
                                           {"tile_k", tile.tile_k},
                                           {"threads", tile.threads},
                                           {"stages", tile.stages},
                                           {"split_k", tile.split_k},
                                           {"seconds", rounded(tile.seconds)}});
      if (tile.mr != 0) {
        item.update(
            {{"mr", tile.mr}, {"nr", tile.nr}, {"mc", tile.mc}, {"nc", tile.nc}, {"kc", tile.kc}});
      }
      if (list->are_the_callers) {
        item["index"] = tile.index;
      }
    }
    return by_lines(
        {{"schema_version", 1}, {"selector", list->selector}, {"shape", list->shape.sizes()}},
        "tiles", items);
  });
}

void clpeak_tile_list_destroy(clpeak_tile_list* list) {
  delete list;
}
