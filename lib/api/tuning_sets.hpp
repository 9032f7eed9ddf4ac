// Sets of parameters, as the C API gives them.
#pragma once

#include <deque>

#include "tuning/look_up.hpp"

struct clpeak_parameter_list {
  const clpeak_parameter_set* add(clpeak::tuning::Answer answer) {
    Item& item = items.emplace_back(Item{std::move(answer)});
    item.text = clpeak::tuning::text_of(item.answer.parameters);
    for (const auto& [name, value] : item.answer.parameters) {
      item.names.push_back(name.c_str());
      item.values.push_back(value);
    }
    item.view = {.struct_size = sizeof(clpeak_parameter_set),
                 .precision = item.answer.precision->code,
                 .kernel = item.answer.kernel_name(),
                 .parameters = item.text.c_str(),
                 .names = item.names.data(),
                 .values = item.values.data(),
                 .parameter_count = static_cast<uint32_t>(item.names.size()),
                 .origin = item.answer.origin,
                 .reason = item.answer.reason.c_str(),
                 .predicted_seconds = item.answer.seconds,
                 .must_not_fall = item.answer.must_not_fall};
    return &item.view;
  }

  struct Item {
    clpeak::tuning::Answer answer;
    std::string text;
    std::vector<const char*> names;
    std::vector<uint32_t> values;
    clpeak_parameter_set view{};
  };
  std::deque<Item> items;
};
