// The entry points that give CLBlast's parameters, and the table of its routines.
#include <array>
#include <memory>

#include "api/tuning_options.hpp"
#include "api/tuning_sets.hpp"
#include "records/document.hpp"
#include "tuning/gemm/by_shape.hpp"
#include "tuning/neighbours.hpp"
#include "tuning/routines.hpp"
#include "tuning/suggestion.hpp"

using namespace clpeak;

const char* clpeak_precision_name(clpeak_precision precision) {
  const auto found = std::ranges::find(tuning::precisions(), precision, &tuning::Precision::code);
  return found == tuning::precisions().end() ? "" : found->letter;
}

const char* clpeak_origin_name(clpeak_origin origin) {
  constexpr std::array names{"none", "device", "architecture", "vendor", "suggestion", "global"};
  return static_cast<size_t>(origin) < names.size() ? names[origin] : "";
}

clpeak_status clpeak_tuning_look_up(clpeak_context* context, const clpeak_profile* profile,
                                    const clpeak_tuning_options* options,
                                    clpeak_parameter_list** list) {
  return guarded(context, [&] {
    clpeak_parameter_list*& returned = output(list, "list");
    const CallersProfile known(profile);
    const TuningOptions asked(context, options);
    const tuning::Entries entries = asked.load();
    auto made = std::make_unique<clpeak_parameter_list>();
    for (const tuning::Precision* precision : asked.precisions) {
      std::optional<tuning::ShapeLookUp> by_shape;
      if (asked.shape && !asked.kernels.empty() &&
          !tuning::why_unsupported(*known.get().device, *precision)) {
        by_shape.emplace(entries, known.get(), *precision, asked.usage);
      }
      for (const tuning::Kernel* kernel : asked.kernels) {
        tuning::Answer answer =
            tuning::look_up(entries, known.get(), *kernel, *precision, asked.warn, asked.usage);
        answer.must_not_fall =
            kernel->is_threshold && !by_shape && asked.usage.calls("GEMMSTRIDEDBATCHED");
        made->add(by_shape ? by_shape->answer(answer, *asked.shape) : answer);
      }
      for (const std::string& name : asked.own_kernels) {
        made->add(tuning::look_up_own(entries, *known.get().device, name, *precision, asked.shape));
      }
    }
    returned = made.release();
  });
}

clpeak_status clpeak_tuning_candidates(clpeak_context* context, const clpeak_profile* profile,
                                       const char* kernel, clpeak_precision precision,
                                       const char* around, uint32_t limit,
                                       clpeak_parameter_list** list) {
  return guarded(context, [&] {
    clpeak_parameter_list*& returned = output(list, "list");
    const CallersProfile known(profile);
    const tuning::Purpose purpose =
        tuning::purpose_of_candidates(*known.get().device, tuning::kernel_named(or_empty(kernel)),
                                      tuning::precision_of(precision));
    const std::vector<tuning::Parameters> seeds =
        or_empty(around).empty() ? tuning::suggestions(known.get(), purpose)
                                 : std::vector{tuning::parse_parameters(purpose.kernel, around)};
    auto made = std::make_unique<clpeak_parameter_list>();
    for (tuning::Parameters& set : tuning::sets_around(purpose, seeds, limit != 0 ? limit : 100)) {
      made->add({&purpose.kernel, &purpose.precision, CLPEAK_ORIGIN_SUGGESTION, std::move(set)});
    }
    returned = made.release();
  });
}

size_t clpeak_parameter_list_size(const clpeak_parameter_list* list) {
  return list != nullptr ? list->items.size() : 0;
}

const clpeak_parameter_set* clpeak_parameter_list_at(const clpeak_parameter_list* list,
                                                     size_t index) {
  return index < clpeak_parameter_list_size(list) ? &list->items[index].view : nullptr;
}

clpeak_status clpeak_parameter_list_to_json(clpeak_context* context,
                                            const clpeak_parameter_list* list, clpeak_text** text) {
  return make_text(context, text, [&] {
    std::vector<std::string> lines;
    for (const auto& item : required(list, "list").items) {
      nlohmann::ordered_json object{{"kernel", item.answer.kernel_name()},
                                    {"precision", item.answer.precision->letter},
                                    {"origin", clpeak_origin_name(item.answer.origin)}};
      if (item.answer.origin == CLPEAK_ORIGIN_NONE) {
        object["reason"] = item.answer.reason;
      } else {
        object["parameters"] = item.answer.parameters;
      }
      lines.push_back(compact_json(object));
    }
    return formatted("{{\"schema_version\":1,\"sets\":[\n{}\n]}}\n", join(lines, ",\n"));
  });
}

void clpeak_parameter_list_destroy(clpeak_parameter_list* list) {
  delete list;
}

size_t clpeak_routine_count() {
  return tuning::routine_count();
}

const clpeak_routine* clpeak_routine_at(size_t index) {
  return index < tuning::routine_count() ? &tuning::routine_at(index) : nullptr;
}

clpeak_status clpeak_routine_job(clpeak_context* context, const char* routine,
                                 clpeak_precision precision, const clpeak_dimensions* dimensions,
                                 clpeak_job* job) {
  return guarded(context, [&] {
    write_output(tuning::routine_job(or_empty(routine), tuning::precision_of(precision),
                                     read_options(&required(dimensions, "dimensions"))),
                 job, "job");
  });
}
