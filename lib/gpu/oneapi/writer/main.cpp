// Writes every kernel's OpenCL C into a folder, and later packs the SPIR-V that clang made of it.
#include <cstring>
#include <filesystem>
#include <iostream>
#include <set>

#include "gpu/kernel_writer.hpp"
#include "gpu/oneapi/kernels.hpp"
#include "gpu/oneapi/spirv_pack.hpp"
#include "gpu/oneapi/writer/every_kernel.hpp"

namespace clpeak::gpu::oneapi {
namespace {

namespace fs = std::filesystem;

void write_sources(const fs::path& folder) {
  std::set<fs::path> current;
  for (const KernelSpec& spec : every_kernel()) {
    const fs::path file = folder / (name_of(spec) + ".cl");
    save_if_different(file.string(), source(spec));
    current.insert(file);
  }
  for (const fs::path& file : std::set<fs::path>(fs::directory_iterator(folder), {})) {
    if (file.extension() == ".cl" && !current.contains(file)) {
      fs::remove(file);
    }
  }
}

// clang leaves a second copy of a kernel for other modules to call, which a driver would compile
// too. Where that is the only export, and the kernel does not call it, it can go.
Spirv without_exported_copy(const Spirv& module) {
  constexpr uint32_t op_name = 5;
  constexpr uint32_t op_function = 54;
  constexpr uint32_t op_function_end = 56;
  constexpr uint32_t op_function_call = 57;
  constexpr uint32_t op_decorate = 71;
  constexpr uint32_t op_function_parameter = 55;
  constexpr uint32_t linkage_attributes = 41;
  constexpr uint32_t export_linkage = 0;

  const auto instructions = instructions_of(module);
  std::set<uint32_t> dropped;
  for (const auto words : instructions) {
    if (opcode_of(words) == op_decorate && words[2] == linkage_attributes &&
        words.back() == export_linkage) {
      dropped.insert(words[1]);
    } else if (opcode_of(words) == op_function_call) {
      dropped.erase(words[3]);
    }
  }
  std::vector<std::span<const uint32_t>> kept;
  bool is_inside = false;
  for (const auto words : instructions) {
    is_inside = is_inside || (opcode_of(words) == op_function && dropped.contains(words[2]));
    if (!is_inside) {
      kept.push_back(words);
    } else if (words.size() > 2 && opcode_of(words) == op_function_parameter) {
      dropped.insert(words[2]);
    }
    is_inside = is_inside && opcode_of(words) != op_function_end;
  }
  Spirv trimmed(module.begin(), module.begin() + spirv_header_words);
  for (const auto words : kept) {
    const bool describes = opcode_of(words) == op_name || opcode_of(words) == op_decorate;
    if (!describes || !dropped.contains(words[1])) {
      trimmed.insert(trimmed.end(), words.begin(), words.end());
    }
  }
  return trimmed;
}

void write_pack(const fs::path& folder) {
  std::string pack;
  for (const KernelSpec& spec : every_kernel()) {
    const std::string bytes =
        os::read_file((folder / (name_of(spec) + ".spv")).string()).value_or("");
    if (bytes.size() <= 4 * spirv_header_words) {
      throw std::runtime_error("there is no SPIR-V for " + name_of(spec));
    }
    Spirv module(bytes.size() / 4);
    std::memcpy(module.data(), bytes.data(), 4 * module.size());
    add_to_pack(pack, name_of(spec), without_exported_copy(module));
  }
  save_if_different((folder / spirv_pack_name).string(), pack);
}

}  // namespace
}  // namespace clpeak::gpu::oneapi

int main(int argc, char** argv) try {
  const std::string_view step = argc == 3 ? argv[1] : "";
  if (step == "sources") {
    clpeak::gpu::oneapi::write_sources(argv[2]);
  } else if (step == "pack") {
    clpeak::gpu::oneapi::write_pack(argv[2]);
  } else {
    std::cerr << "Usage: clpeak_oneapi_writer sources|pack FOLDER\n";
    return 2;
  }
  return 0;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
