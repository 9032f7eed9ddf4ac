// What several rows use, such as large arrays. The rows own it, so it goes with the last of them.
#pragma once

#include <map>
#include <memory>
#include <typeindex>
#include <utility>

namespace clpeak {

class SharedByRows {
 public:
  // The one of this type that is alive, or a new one from `arguments`.
  template <class Resource, class... Arguments>
  std::shared_ptr<Resource> get(Arguments&&... arguments) {
    std::weak_ptr<void>& kept = resources_[typeid(Resource)];
    auto resource = std::static_pointer_cast<Resource>(kept.lock());
    if (!resource) {
      resource = std::make_shared<Resource>(std::forward<Arguments>(arguments)...);
      kept = resource;
    }
    return resource;
  }

 private:
  std::map<std::type_index, std::weak_ptr<void>> resources_;
};

}  // namespace clpeak
