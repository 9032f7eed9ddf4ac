#include "tuning/own_kernels.hpp"

#include <algorithm>
#include <cmath>

#include "common/nearest.hpp"
#include "support/error.hpp"
#include "support/text.hpp"
#include "tuning/gemm/by_shape.hpp"

namespace clpeak::tuning {
namespace {

constexpr size_t longest_own_name = 256;
constexpr size_t most_own_parameters = 256;

bool is_a_control(char letter) {
  return static_cast<unsigned char>(letter) < ' ' || letter == '\x7f';
}

}  // namespace

std::string checked_own_name(std::string_view name) {
  if (name.empty() || name.size() > longest_own_name || trim(name) != name ||
      lower_case(name) == "all" || name.find(',') != std::string_view::npos ||
      std::ranges::any_of(name, is_a_control) || valid_utf8(name) != name) {
    refuse_argument(
        formatted("a kernel's name has 1 to {} bytes of text, with no comma or outer space, and is "
                  "not 'all'; {} breaks that",
                  longest_own_name, in_quotes(name)));
  }
  return std::string(name);
}

Parameters parse_own_parameters(std::string_view text) {
  const std::vector<std::string> words = split(text, ' ');
  if (words.empty() || words.size() > most_own_parameters) {
    refuse_argument(
        formatted("a set has 1 to {} parameters, not {}", most_own_parameters, words.size()));
  }
  Parameters set;
  for (const std::string& word : words) {
    const std::string name = word.substr(0, word.find('='));
    const auto value = parse_unsigned(word.substr(std::min(name.size() + 1, word.size())));
    const bool is_a_word = lower_case(name).find_first_not_of(
                               "abcdefghijklmnopqrstuvwxyz0123456789_") == std::string::npos;
    if (name.empty() || name.size() > longest_own_name || !is_a_word ||
        value.value_or(UINT64_MAX) > UINT32_MAX) {
      refuse_argument(
          formatted("{} is not NAME=NUMBER, with letters, digits and _ in the name, and a whole "
                    "number up to {}",
                    in_quotes(word), UINT32_MAX));
    }
    if (!set.emplace(name, *value).second) {
      refuse_argument(formatted("{} is given twice", name));
    }
  }
  return set;
}

void refuse_a_slip(const std::string& name, const Entries& entries) {
  const auto is_near = [&](const Kernel& kernel) {
    return edit_distance(lower_case(name), lower_case(kernel.name)) <= 1;
  };
  if (std::ranges::any_of(kernels(), is_near) &&
      std::ranges::count(entries, name, &Entry::own_name) == 0) {
    kernel_named(name);  // which throws, with the nearest name
  }
}

Answer look_up_own(const Entries& entries, const clpeak_device& device, const std::string& name,
                   const Precision& precision, const std::optional<gemm::Shape>& shape) {
  const Identity identity = identity_of(device);
  const auto remoteness = [&](const Entry& entry) {
    const double work =
        entry.shape ? entry.shape->results() * static_cast<double>(entry.shape->k) : 0;
    const double distance =
        shape && entry.shape ? distance_between(*shape, *entry.shape) : INFINITY;
    return std::tuple(distance, -static_cast<double>(entry.size), -work);
  };
  const Entry* best = nullptr;
  for (const Entry& entry : entries) {
    if (entry.own_name == name && entry.precision == &precision &&
        is_same_device(entry.device, identity) &&
        (best == nullptr || remoteness(entry) <= remoteness(*best))) {
      best = &entry;
    }
  }
  Answer answer{.precision = &precision, .own_name = name};
  if (best == nullptr) {
    answer.reason =
        "it is no kernel of CLBlast's, and the database has no entry of it for this device";
  } else {
    answer.origin = CLPEAK_ORIGIN_DEVICE;
    answer.parameters = best->chosen;
  }
  return answer;
}

}  // namespace clpeak::tuning
