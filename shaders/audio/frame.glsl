// What is done to each frame before its window. The includer defines frame_sample(frame, n), the number of frames in
// the workgroup FRAMES, and SUM(i): shared memory for mean_lanes + 1 numbers a frame.

// All invocations call this, once the samples can be read.
void find_means() {
  for (uint job = gl_LocalInvocationID.x; job < FRAMES * mean_lanes; job += threads) {
    uint frame = job / mean_lanes, lane = job % mean_lanes;
    real sum = 0;
    for (uint n = 0; n < frame_span / mean_lanes; ++n) sum += frame_sample(frame, lane + n * mean_lanes);
    if (lane < frame_span % mean_lanes) sum += frame_sample(frame, lane + frame_span / mean_lanes * mean_lanes);
    SUM(job + frame) = sum;
  }
  barrier();
  for (uint frame = gl_LocalInvocationID.x; frame < FRAMES; frame += threads) {
    real sum = 0;
    FOR(lane, mean_lanes) sum += SUM(frame * (mean_lanes + 1) + lane);
    SUM(frame * (mean_lanes + 1)) = sum / real(frame_span);
  }
  barrier();
}

// A sample of the frame, given with the one before it; the first sample is its own predecessor.
real frame_value(uint frame, real value, real previous) {
  real mean = removes_mean != 0 ? SUM(frame * (mean_lanes + 1)) : 0;
  return frame_preemphasis != 0 ? fma(-frame_preemphasis, previous - mean, value - mean) : value - mean;
}
