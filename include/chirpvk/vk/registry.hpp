#pragma once

#include <memory>
#include <mutex>
#include <vector>

namespace chirpvk::detail {

/// Lets the plans of a context share what is equal. A value lives as long as some plan uses it.
template <class Key, class Value>
class registry {
 public:
  template <class Make>
  std::shared_ptr<const Value> get(const Key& key, Make make) {
    std::unique_lock lock(mutex_);
    for (const entry& known : entries_) {
      if (auto value = known.key == key ? known.value.lock() : nullptr) return value;
    }
    // Making one takes long, so other threads carry on meanwhile.
    lock.unlock();
    std::shared_ptr<const Value> made = make();
    lock.lock();
    for (entry& known : entries_) {
      if (!known.value.expired()) continue;
      known = {key, made};
      return made;
    }
    entries_.push_back({key, made});
    return made;
  }

 private:
  struct entry {
    Key key;
    std::weak_ptr<const Value> value;
  };

  std::mutex mutex_;
  std::vector<entry> entries_;
};

}  // namespace chirpvk::detail
