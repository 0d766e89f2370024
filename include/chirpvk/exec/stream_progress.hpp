#pragma once

#include "chirpvk/exec/recorded_state.hpp"
#include "chirpvk/parallel.hpp"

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
    state_.before_change(rec, "stream");
  }

  /// What has been submitted, or recorded into the application's command buffer, cannot be taken back.
  void guard(const std::function<void()>& call) const {
    const Position before = state_->at;
    if (const std::exception_ptr failure = failure_of(call)) {
      state_->is_stopped |= state_->at != before;
      std::rethrow_exception(failure);
    }
  }

 private:
  struct state {
    Position at{};
    bool is_stopped = false;
  };

  recorded_state<state> state_;
};

}  // namespace chirpvk::detail
