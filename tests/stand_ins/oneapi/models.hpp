// The GPUs that the stand-ins pose as. CLPEAK_STAND_IN_DEVICES lists them, with commas between.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <iterator>
#include <sstream>
#include <string>
#include <vector>

namespace stand_in {

struct Model {
  const char* key;
  uint32_t narrowest_subgroup;
  bool fp64;
  bool dp4a;
  bool dpas;
  bool tf32;
  bool copy_engine;
};

inline constexpr std::array known_models{Model{"plain", 8, false, false, false, false, false},
                                         Model{"xmx8", 8, false, true, true, false, true},
                                         Model{"xmx16", 16, true, true, true, true, true},
                                         Model{"xmx16_old", 16, true, true, true, false, true}};

// For what the specification forbids. The test then fails, as its worker has crashed.
inline void require(bool holds, const char* rule) {
  if (!holds) {
    std::fprintf(stderr, "stand-in complains: %s\n", rule);
    std::abort();
  }
}

inline std::string variable(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? "" : value;
}

inline std::string contents(const std::string& file) {
  std::ifstream stream(file, std::ios::binary);
  return {std::istreambuf_iterator<char>(stream), {}};
}

inline std::vector<Model> chosen_models() {
  std::vector<Model> models;
  std::istringstream keys(variable("CLPEAK_STAND_IN_DEVICES"));
  for (std::string key; std::getline(keys, key, ',');) {
    const auto* model = std::ranges::find(known_models, key, &Model::key);
    require(model != known_models.end(), "no such model");
    models.push_back(*model);
  }
  return models;
}

}  // namespace stand_in
