#include <clpeak/clpeak.h>

#include <iomanip>
#include <iostream>

#include "arguments.hpp"
#include "display.hpp"
#include "profile_display.hpp"
#include "tuning_command.hpp"

namespace clpeak::cli {
namespace {

bool a_backend_failed(const clpeak_device_list* list) {
  for (size_t index = 0; index < clpeak_device_list_backend_count(list); ++index) {
    if (clpeak_device_list_backend_at(list, index)->failed != 0) {
      return true;
    }
  }
  return false;
}

bool a_result_failed(const clpeak_report* report) {
  for (size_t index = 0; index < clpeak_report_size(report); ++index) {
    if (clpeak_report_at(report, index)->status == CLPEAK_RESULT_ERROR) {
      return true;
    }
  }
  return false;
}

class Program {
 public:
  explicit Program(Arguments arguments)
      : arguments_(std::move(arguments)),
        text_(arguments_.json_file == "-" ? nullptr : std::cout.rdbuf()),
        session_("clpeak", arguments_.verbose) {}

  ExitStatus run() {
    if (arguments_.json_file && *arguments_.json_file != "-") {
      session_.check(clpeak_check_output_path(session_.context(), arguments_.json_file->c_str()));
    }
    if (arguments_.profile) {
      return profile(*arguments_.profile);
    }
    if (arguments_.tuning) {
      print_tuning(session_, arguments_, text_, [&](const clpeak_parameter_list* list) {
        save_json(clpeak_parameter_list_to_json, list);
      });
      return done;
    }
    if (arguments_.list_tests) {
      return list_tests();
    }
    return arguments_.list_devices ? list_devices() : measure();
  }

 private:
  template <class Subject>
  void save_json(clpeak_status (*to_json)(clpeak_context*, Subject*, clpeak_text**),
                 Subject* subject) {
    if (!arguments_.json_file) {
      return;
    }
    clpeak_text* made = nullptr;
    session_.check(to_json(session_.context(), subject, &made));
    const Owned<clpeak_text> json(made, clpeak_text_destroy);
    if (*arguments_.json_file == "-") {
      std::cout << clpeak_text_string(made);
    } else if (clpeak_text_save(session_.context(), made, arguments_.json_file->c_str()) !=
               CLPEAK_OK) {
      throw Stop(failed, clpeak_context_error(session_.context()));
    }
  }

  ExitStatus list_tests() {
    for (size_t index = 0; index < clpeak_test_count(); ++index) {
      const clpeak_test& test = *clpeak_test_at(index);
      uint32_t selected = 0;
      session_.check(clpeak_test_is_selected(session_.context(), arguments_.tests.c_str(),
                                             test.name, &selected));
      if (selected != 0) {
        print_test(text_, test);
      }
    }
    save_json<const char>(clpeak_tests_to_json, arguments_.tests.c_str());
    return done;
  }

  ExitStatus list_devices() {
    clpeak_device_list* found = nullptr;
    session_.check(clpeak_enumerate(session_.context(), arguments_.devices.c_str(), &found));
    const Owned<clpeak_device_list> list(found, clpeak_device_list_destroy);
    print_devices(text_, found);
    print_absent_backends(text_, found);
    save_json<const clpeak_device_list>(clpeak_device_list_to_json, found);
    return a_backend_failed(found) ? failed : done;
  }

  ExitStatus profile(const ProfileArguments& asked) {
    clpeak_profile_options options{.struct_size = sizeof(clpeak_profile_options),
                                   .budget_seconds = asked.budget_seconds,
                                   .cache = asked.no_cache     ? CLPEAK_CACHE_OFF
                                            : asked.refresh    ? CLPEAK_CACHE_REFRESH
                                            : asked.cache_only ? CLPEAK_CACHE_ONLY
                                                               : CLPEAK_CACHE_USE,
                                   .cache_folder = asked.cache_folder.c_str()};
    session_.check(clpeak_fields_parse(session_.context(), asked.fields.c_str(), &options.fields));
    clpeak_profile_list* made = nullptr;
    session_.check(clpeak_profile_list_create(session_.context(), arguments_.devices.c_str(),
                                              &options, &made));
    const Owned<clpeak_profile_list> list(made, clpeak_profile_list_destroy);
    bool a_field_failed = false;
    for (size_t index = 0; index < clpeak_profile_list_size(made); ++index) {
      const clpeak_profile& one = *clpeak_profile_list_at(made, index);
      print_profile(text_, one);
      a_field_failed |= one.failed_fields != 0;
    }
    print_absent_backends(text_, clpeak_profile_list_devices(made));
    save_json<const clpeak_profile_list>(clpeak_profile_list_to_json, made);
    return a_field_failed || a_backend_failed(clpeak_profile_list_devices(made)) ? failed : done;
  }

  ExitStatus measure() {
    ResultPrinter printer(text_, arguments_.verbose);
    const clpeak_measure_options options{.struct_size = sizeof(clpeak_measure_options),
                                         .on_result =
                                             [](void* to, const clpeak_result* result) {
                                               static_cast<ResultPrinter*>(to)->add(*result);
                                             },
                                         .user_data = &printer,
                                         .time_scale = arguments_.time_scale,
                                         .sustained_seconds = arguments_.sustained_seconds,
                                         .cpu_max_isa = arguments_.cpu_max_isa.c_str()};
    clpeak_report* made = nullptr;
    const clpeak_status status = clpeak_measure(session_.context(), arguments_.devices.c_str(),
                                                arguments_.tests.c_str(), &options, &made);
    const Owned<clpeak_report> report(made, clpeak_report_destroy);
    printer.finish();
    if (!report) {
      session_.check(status);
    }
    print_absent_backends(text_, clpeak_report_devices(made));
    text_ << (status == CLPEAK_CANCELLED ? "Interrupted after " : "Done in ") << std::fixed
          << std::setprecision(1) << clpeak_report_elapsed_seconds(made) << " s.\n";
    // A run stopped before its first result must not replace an earlier run's file with nothing.
    if (status == CLPEAK_OK || clpeak_report_size(made) > 0) {
      save_json<const clpeak_report>(clpeak_report_to_json, made);
    }
    if (status == CLPEAK_CANCELLED) {
      return interrupted;
    }
    return a_result_failed(made) || a_backend_failed(clpeak_report_devices(made)) ? failed : done;
  }

  Arguments arguments_;
  std::ostream text_;  // goes nowhere while JSON has standard output
  Session session_;
};

ExitStatus run(Arguments arguments) {
  if (arguments.answer) {
    std::cout << *arguments.answer;
    return done;
  }
  return Program(std::move(arguments)).run();
}

}  // namespace
}  // namespace clpeak::cli

int main(int count, char** words) {
  using namespace clpeak::cli;
  return run_program("clpeak", [&] { return run(parse_arguments(count, words)); });
}
