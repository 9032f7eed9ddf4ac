// Vulkan through volk: one instance for the process, and a table of functions for each device.
#pragma once

// volk's globals are renamed, or a static link would clash with a host's own Vulkan loader.
#include <volk_prefix.h>

#include <volk.h>

#include <cstdint>
#include <vector>

namespace clpeak::gpu::vulkan {

struct Instance {
  VkInstance handle = VK_NULL_HANDLE;
  uint32_t version = 0;
};

// Made at first use and never destroyed. Throws Unsupported if there is no loader or no driver.
const Instance& instance();

// Throws a Failure that says what was being done, unless the result is success.
void check(VkResult result, const char* action);

// For the calls that are made twice: for the count, then for the items.
template <class Item, class Query, class... Arguments>
std::vector<Item> list_of(const Item& blank, Query query, Arguments... arguments) {
  uint32_t count = 0;
  query(arguments..., &count, nullptr);
  std::vector<Item> items(count, blank);
  query(arguments..., &count, items.data());
  items.resize(count, blank);
  return items;
}

// Puts `link` into the chain that starts at `head`.
template <class Head, class Link>
void chain(Head& head, Link& link, VkStructureType type) {
  link.sType = type;
  link.pNext = const_cast<void*>(head.pNext);
  head.pNext = &link;
}

}  // namespace clpeak::gpu::vulkan
