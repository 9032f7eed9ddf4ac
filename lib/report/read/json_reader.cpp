#include "report/read/assembler.hpp"
#include "report/read/json_record.hpp"
#include "report/read/load.hpp"

namespace clpeak {

Report report_from_json(const std::string& name, const std::string& text) {
  const Document document(name, text);
  if (!document.root().has("entries")) {
    document.root().refuse("it has no 'entries', so it is not the result file of a measuring run");
  }
  const JsonRecord head(document.root());
  Assembler assembler(head);
  for (const JsonNode& backend : head.items("backends")) {
    assembler.add_backend(JsonRecord(backend));
  }
  for (const JsonNode& device : head.items("devices")) {
    assembler.add_device(JsonRecord(device));
  }
  for (const JsonNode& entry : document.root()["entries"].items()) {
    assembler.add_entry(JsonRecord(entry));
  }
  return assembler.finish();
}

}  // namespace clpeak
