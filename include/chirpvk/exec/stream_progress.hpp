#pragma once

#include <memory>

#include "chirpvk/vk/recorder.hpp"

namespace chirpvk::detail {

/// How far a stream has got. A call that fails either leaves that as it was, or stops the stream.
template <class Position>
class stream_progress {
 public:
  Position& operator*() const { return state_->at; }
  Position* operator->() const { return &state_->at; }

  void reset() { *state_ = {}; }

  void before_recording(recorder& rec) const {
    require(!state_->is_stopped, "a call failed after the stream had taken in part of its chunk: reset() the stream");
    rec.unless_submitted([known = state_, before = *state_] { *known = before; });
  }

  /// What has been submitted, or recorded into the application's command buffer, cannot be taken back.
  template <class Call>
  void guard(Call call) const {
    const auto stop = [before = state_->at](state* known) { known->is_stopped |= known->at != before; };
    std::unique_ptr<state, decltype(stop)> unless_whole(state_.get(), stop);
    call();
    static_cast<void>(unless_whole.release());
  }

 private:
  struct state {
    Position at{};
    bool is_stopped = false;
  };

  std::shared_ptr<state> state_ = std::make_shared<state>();
};

}  // namespace chirpvk::detail
