#pragma once

#include <memory>

#include "chirpvk/vk/recorder.hpp"

namespace chirpvk::detail {

/// What the host knows of device memory. It changes when work is recorded, and so runs ahead of the device.
template <class T>
class recorded_state {
 public:
  T& operator*() const { return shared_->value; }
  T* operator->() const { return &shared_->value; }

  /// Refuses a call that would overtake the last change. `owner` names it in the error.
  void before_use(const recorder& rec, const char* owner) const {
    const std::shared_ptr<const recorder*> waiting = shared_->unsubmitted.lock();
    require(!waiting || *waiting == &rec, "the ", owner,
            " has work in a context::run that has not run yet: record this call there too, or make it afterwards");
  }

  /// If context::run gives the recording up, the value goes back to what it is now.
  void before_change(recorder& rec, const char* owner) const {
    before_use(rec, owner);
    const auto mark = std::make_shared<const recorder*>(&rec);
    rec.unless_submitted([known = shared_, before = *shared_, mark] { *known = before; });
    shared_->unsubmitted = mark;
  }

 private:
  struct shared {
    T value{};
    std::weak_ptr<const recorder*> unsubmitted;  ///< Lives as long as the change can be taken back.
  };

  std::shared_ptr<shared> shared_ = std::make_shared<shared>();
};

}  // namespace chirpvk::detail
