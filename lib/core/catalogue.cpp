#include "core/catalogue.hpp"

#include <algorithm>
#include <array>

#include "common/nearest.hpp"
#include "core/error.hpp"
#include "core/text.hpp"

namespace clpeak {
namespace {

constexpr clpeak_unit flops = CLPEAK_UNIT_FLOPS;
constexpr clpeak_unit ops = CLPEAK_UNIT_OPS;
constexpr clpeak_unit bytes = CLPEAK_UNIT_BYTES_PER_SECOND;

constexpr clpeak_test test(const char* name, clpeak_unit unit, const char* description,
                           uint32_t revision = 1) {
  return {sizeof(clpeak_test), unit, name, description, unit != CLPEAK_UNIT_SECONDS, revision};
}

constexpr std::array tests{
    test("compute.fp32", flops, "Single-precision multiply-add"),
    test("compute.fp64", flops, "Double-precision multiply-add"),
    test("compute.fp16", flops, "Half-precision multiply-add"),
    test("compute.mixed", flops, "fp16 products summed in fp32"),
    test("compute.bf16", flops, "bf16 products summed in fp32"),
    test("compute.bf16_fma", flops, "Native bf16 multiply-add"),
    test("compute.int8", ops, "8-bit integer multiply-add"),
    test("compute.int16", ops, "16-bit integer multiply-add"),
    test("compute.int24", ops, "Multiply-add of 24-bit integer operands"),
    test("compute.int32", ops, "32-bit integer multiply-add"),
    test("compute.int64", ops, "64-bit integer multiply-add"),
    test("compute.int8_dot", ops, "Packed dot products of four 8-bit integers"),
    test("bandwidth.global.read", bytes, "Reading device memory (DRAM on a CPU)"),
    test("bandwidth.global.write", bytes, "Writing device memory"),
    test("bandwidth.global.copy", bytes, "Copying within device memory; bytes read and written"),
    test("bandwidth.global.triad", bytes, "a = b + 3c in device memory; bytes read and written"),
};

bool takes_in(std::string_view selector, std::string_view name) {
  return name.starts_with(selector) &&
         (name.size() == selector.size() || name[selector.size()] == '.');
}

CallError unknown_test(std::string_view word, bool prefixes_allowed) {
  std::vector<std::string> choices;
  for (const clpeak_test& entry : tests) {
    const std::string_view name = entry.name;
    for (size_t dot = name.find('.'); prefixes_allowed && dot != std::string_view::npos;
         dot = name.find('.', dot + 1)) {
      choices.emplace_back(name.substr(0, dot));
    }
    choices.emplace_back(name);
  }
  return {CLPEAK_ERROR_UNKNOWN_TEST, concat("unknown test ", in_quotes(word), "; did you mean '",
                                            nearest(lower_case(word), choices), "'?")};
}

}  // namespace

std::span<const clpeak_test> catalogue() {
  return tests;
}

const clpeak_test& find_test(std::string_view name) {
  const std::string lower = lower_case(name);
  for (const clpeak_test& entry : tests) {
    if (lower == entry.name) {
      return entry;
    }
  }
  throw unknown_test(name, false);
}

std::vector<std::string> select_tests(std::string_view list) {
  std::vector<std::string> selectors;
  for (const std::string& word : split(list, ',')) {
    std::string selector = lower_case(word);
    if (selector.ends_with('.')) {
      selector.pop_back();
    }
    if (std::ranges::none_of(tests, [&](auto& entry) { return takes_in(selector, entry.name); })) {
      throw unknown_test(word, true);
    }
    selectors.push_back(selector);
  }
  std::vector<std::string> names;
  for (const clpeak_test& entry : tests) {
    const auto selects = [&](const std::string& word) { return takes_in(word, entry.name); };
    if (selectors.empty() || std::ranges::any_of(selectors, selects)) {
      names.emplace_back(entry.name);
    }
  }
  return names;
}

}  // namespace clpeak
