// The entry points that read and write the tuning database.
#include <deque>
#include <filesystem>
#include <memory>

#include "api/tuning_options.hpp"
#include "common/utf8_path.hpp"
#include "os/files.hpp"
#include "records/document.hpp"
#include "tuning/clblast_export.hpp"
#include "tuning/clblast_import.hpp"

using namespace clpeak;

struct clpeak_tuning_entry_list {
  explicit clpeak_tuning_entry_list(tuning::Entries found) : entries(std::move(found)) {
    for (const tuning::Entry& entry : entries) {
      std::vector<const clpeak_trial*>& list = trial_lists.emplace_back();
      for (const tuning::Trial& trial : entry.trials) {
        list.push_back(&trials.emplace_back(clpeak_trial{
            sizeof(clpeak_trial), kept(trial.parameters), trial.seconds, trial.failure.c_str()}));
      }
      views.push_back(
          {.struct_size = sizeof(clpeak_tuning_entry),
           .precision = entry.precision->code,
           .kernel = entry.kernel_name(),
           .tuner = entry.tuner.c_str(),
           .size = entry.size,
           .parameters = kept(entry.chosen),
           .trials = list.data(),
           .trial_count = static_cast<uint32_t>(list.size()),
           .device_name = entry.device.name.c_str(),
           .device_architecture = entry.device.architecture.c_str(),
           .device_vendor = entry.device.vendor.c_str(),
           .device_type = entry.device.type.c_str(),
           .shape = entry.shape ? &shapes.emplace_back(gemm::view_of(*entry.shape)) : nullptr});
    }
  }

  const char* kept(const tuning::Parameters& set) {
    return texts.emplace_back(tuning::text_of(set)).c_str();
  }

  const tuning::Entries entries;
  std::deque<std::string> texts;
  std::deque<clpeak_gemm_shape> shapes;
  std::deque<clpeak_trial> trials;
  std::deque<std::vector<const clpeak_trial*>> trial_lists;
  std::vector<clpeak_tuning_entry> views;
};

namespace {

tuning::Entry entry_from(const clpeak_tuning_entry& given, const clpeak_device* device) {
  const auto text = [](const char* or_null) { return std::string(or_empty(or_null)); };
  tuning::Entry entry{.precision = &tuning::precision_of(given.precision),
                      .tuner = text(given.tuner),
                      .size = given.size};
  entry.set_kernel(or_empty(given.kernel));
  if (given.shape != nullptr) {
    entry.shape = gemm::checked_shape(read_options(given.shape));
  }
  if (device != nullptr) {
    entry.set_device(read_record(*device));
  } else {
    entry.device = tuning::normalised({text(given.device_type), text(given.device_vendor),
                                       text(given.device_architecture), text(given.device_name)});
  }
  entry.chosen = entry.parse(or_empty(given.parameters));
  for (uint32_t index = 0; index < given.trial_count; ++index) {
    const clpeak_trial trial =
        read_options(&required((&required(given.trials, "trials"))[index], "a trial"));
    entry.trials.push_back(
        {entry.parse(or_empty(trial.parameters)), trial.seconds, text(trial.failure)});
  }
  tuning::check_entry(entry);
  return entry;
}

}  // namespace

clpeak_status clpeak_tuning_store(clpeak_context* context, const clpeak_device* device,
                                  const clpeak_tuning_entry* entry,
                                  const clpeak_tuning_options* options) {
  return guarded(context, [&] {
    TuningOptions(context, options)
        .store({entry_from(read_options(&required(entry, "entry")), device)});
  });
}

clpeak_status clpeak_tuning_entries(clpeak_context* context, const clpeak_device* device,
                                    const clpeak_tuning_options* options,
                                    clpeak_tuning_entry_list** list) {
  return guarded(context, [&] {
    clpeak_tuning_entry_list*& returned = output(list, "list");
    const TuningOptions asked(context, options);
    const auto identity =
        device != nullptr ? std::optional(tuning::identity_of(read_record(*device))) : std::nullopt;
    tuning::Entries entries = asked.load();
    std::erase_if(entries, [&](const tuning::Entry& entry) {
      return asked.leaves_out(entry) ||
             (identity && !tuning::is_same_device(entry.device, *identity));
    });
    returned = new clpeak_tuning_entry_list(std::move(entries));
  });
}

clpeak_status clpeak_tuning_import(clpeak_context* context, const char* const* paths,
                                   size_t path_count, const clpeak_tuning_options* options,
                                   clpeak_tuning_entry_list** list) {
  return guarded(context, [&] {
    clpeak_tuning_entry_list*& returned = output(list, "list");
    const TuningOptions asked(context, options);
    for (const std::string& name : asked.own_kernels) {
      tuning::kernel_named(name);  // which throws, as these files hold only CLBlast's
    }
    std::vector<std::string> files;
    for (size_t index = 0; index < path_count; ++index) {
      files.emplace_back(&required((&required(paths, "paths"))[index], "a path"));
    }
    tuning::Entries entries = tuning::parse_tuner_files(files, read_document, asked.warn);
    std::erase_if(entries, [&](const tuning::Entry& entry) { return asked.leaves_out(entry); });
    auto made = std::make_unique<clpeak_tuning_entry_list>(std::move(entries));
    if (!made->entries.empty()) {
      asked.store(made->entries);
    }
    returned = made.release();
  });
}

clpeak_status clpeak_tuning_entry_list_export(clpeak_context* context,
                                              const clpeak_tuning_entry_list* list,
                                              clpeak_export_format format, const char* folder,
                                              clpeak_text** paths) {
  return make_text(context, paths, [&] {
    const tuning::Entries& listed = required(list, "list").entries;
    if (format != CLPEAK_EXPORT_TUNER_JSON && format != CLPEAK_EXPORT_DATABASE_ENTRY) {
      refuse_argument(formatted("unknown format {}", format));
    }
    const tuning::Entries entries = tuning::without_harm(listed, format, warner_for(context));
    const std::filesystem::path place = to_path(or_empty(folder));
    os::make_folder(from_path(place));
    std::string written;
    for (const auto& [name, contents] : format == CLPEAK_EXPORT_TUNER_JSON
                                            ? tuning::tuner_files(entries)
                                            : tuning::database_headers(entries)) {
      const std::string path = from_path(place / to_path(name));
      os::save_file(path, contents);
      written += path + '\n';
    }
    return written;
  });
}

size_t clpeak_tuning_entry_list_size(const clpeak_tuning_entry_list* list) {
  return list != nullptr ? list->views.size() : 0;
}

const clpeak_tuning_entry* clpeak_tuning_entry_list_at(const clpeak_tuning_entry_list* list,
                                                       size_t index) {
  return index < clpeak_tuning_entry_list_size(list) ? &list->views[index] : nullptr;
}

void clpeak_tuning_entry_list_destroy(clpeak_tuning_entry_list* list) {
  delete list;
}
