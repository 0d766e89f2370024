// The load of the fused STFT. Frames overlap, so a tile's samples pass through shared memory, where each is padded and
// converted once.
const bool load_uses_scalars = true;
const uint frame_pitch = hop < frame_span ? hop : frame_span;
const uint staged_samples = (tile_transforms - 1) * frame_pitch + frame_span;

// In whole fours. A window that is too long stays in the tables.
shared real window[shared_window];

real frame_sample(uint frame, uint n) { return scalars[frame * frame_pitch + n]; }
#define FRAMES tile_transforms
#define SUM(i) scalars[staged_samples + (i)]
#include "../audio/frame.glsl"

void stage_window() {
  for (uint quad = gl_LocalInvocationID.x; quad < shared_window / 4; quad += threads) {
    vec4 values = quad_tables[window_table / 4 + quad];
    FOR(i, 4) window[4 * quad + i] = values[i];
  }
}

// How far staged sample i lies from the first. Samples between frames are skipped.
uint staged_distance(uint i) { return hop > frame_span ? i / frame_span * hop + i % frame_span : i; }

void stage_sample(uint round, real value) {
  uint i = gl_LocalInvocationID.x + round * threads;
  if (round + 1 < staging_rounds || i < staged_samples) scalars[i] = value;
}

// For a tile that needs no padding. All its loads are in flight together, and the window's behind them.
void stage_inner_samples(uint start) {
  // Unless samples are skipped, the rounds are a whole number of words apart.
  const bool is_regular = hop <= frame_span;
  ivec2 words[staging_rounds];  // Of each sample, and of the one before it.
  FOR(round, staging_rounds)
    FOR(back, signal_preemphasis != 0 ? 2 : 1) {
      uint address = start - back + staged_distance(gl_LocalInvocationID.x + (is_regular ? 0 : round * threads));
      words[round][back] = word_source[word_of(address) + (is_regular ? round * word_of(threads) : 0)];
    }
  stage_window();
  if (pass.reads_int16 == 0)
    FOR(round, staging_rounds) {
      stage_sample(round, emphasized(intBitsToFloat(words[round].x), intBitsToFloat(words[round].y)));
    }
  else
    FOR(round, staging_rounds) {
      uint address = start + staged_distance(gl_LocalInvocationID.x + (is_regular ? 0 : round * threads));
      stage_sample(round, emphasized(int16_sample(words[round].x, address), int16_sample(words[round].y, address - 1)));
    }
}

// For the tiles at a clip's ends, which decide how soon a single clip is done.
void stage_edge_samples(int first) {
  const uint batch = 6;
  stage_window();
  [[dont_unroll]] for (uint i = gl_LocalInvocationID.x; i < staged_samples; i += batch * threads) {
    uint at[batch];
    real values[batch];
    FOR(j, batch) at[j] = folded(first + int(staged_distance(i + j * threads)));
    FOR(j, batch) values[j] = padded_sample(at[j]);
    FOR(j, batch)
      if (i + j * threads < staged_samples) scalars[i + j * threads] = values[j];
  }
}

void stage_frames() {
  int first = pass.first_sample + int(tile.first * hop);
  if (first > 0 && uint(first) + staged_distance(staging_rounds * threads - 1) < clip.samples) {
    stage_inner_samples(clip.start + uint(first));
  } else {
    stage_edge_samples(first);
  }
  barrier();
  if (removes_mean != 0) find_means();
}

Layout source_layout(uint frame) { return Layout((frame - tile.first) * frame_pitch, 1); }

complex load(Point at) {
  real value =
      frame_value(at.item - tile.first, scalars[at.address], scalars[at.address - (at.nth > 0 ? 1 : min(at.index, 1))]);
  return complex(value * (shared_window >= frame_span ? window[at.index] : real_tables[window_table + at.index]), 0);
}
