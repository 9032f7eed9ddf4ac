// The entry points that make documents and save them.
#include "os/files.hpp"

#include "api/boundary.hpp"
#include "api/views.hpp"
#include "core/catalogue.hpp"
#include "report/json.hpp"

using namespace clpeak;

clpeak_status clpeak_report_save(clpeak_context* context, const clpeak_report* report,
                                 const char* path) {
  return guarded(context, [&] {
    if (!lower_case(&required(path, "path")).ends_with(".json")) {
      refuse_argument(concat("cannot tell the format of ", in_quotes(path), "; end it in .json"));
    }
    os::save_file(path, report_json(required(report, "report").report));
  });
}

clpeak_status clpeak_check_output_path(clpeak_context* context, const char* path) {
  return guarded(context, [&] { os::require_writable(&required(path, "path")); });
}

clpeak_status clpeak_report_to_json(clpeak_context* context, const clpeak_report* report,
                                    clpeak_text** text) {
  return make_text(context, text, [&] { return report_json(required(report, "report").report); });
}

clpeak_status clpeak_device_list_to_json(clpeak_context* context, const clpeak_device_list* list,
                                         clpeak_text** text) {
  return make_text(context, text, [&] { return inventory_json(required(list, "list").inventory); });
}

clpeak_status clpeak_tests_to_json(clpeak_context* context, const char* tests, clpeak_text** text) {
  return make_text(context, text, [&] { return tests_json(select_tests(or_empty(tests))); });
}

const char* clpeak_text_string(const clpeak_text* text) {
  return text != nullptr ? text->contents.c_str() : "";
}

clpeak_status clpeak_text_save(clpeak_context* context, const clpeak_text* text, const char* path) {
  return guarded(context,
                 [&] { os::save_file(&required(path, "path"), required(text, "text").contents); });
}

void clpeak_text_destroy(clpeak_text* text) {
  delete text;
}
