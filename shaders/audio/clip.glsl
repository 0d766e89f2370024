// The workgroup's clip, and its samples with padding and pre-emphasis.
layout(binding = 0) readonly buffer WordSource { int word_source[]; };
layout(binding = 3) readonly buffer Clips { uvec4 clip_table[]; };

struct Clip {
  uint start;
  uint samples;
  uint padded_length;
  uint frames;
} clip;

void find_clip() {
  clip = Clip(source_start(), pass.clip_length, pass.padded_length, pass.valid_frames);
  if (pass.has_clip_table != 0) {
    uvec4 entry = clip_table[clip_number()];
    clip = Clip(pass.source_offset + entry.x, entry.y, entry.z, entry.w);
  }
}

// Samples are read as whole words, because 16-bit storage is an optional feature.
uint word_of(uint address) { return address >> pass.reads_int16; }

real int16_sample(int word, uint address) {
  return real(bitfieldExtract(word, int(address % 2 * 16), 16)) * (1.0 / 32768);
}

real stored_sample(uint address) {
  int word = word_source[word_of(address)];
  return pass.reads_int16 != 0 ? int16_sample(word, address) : intBitsToFloat(word);
}

real emphasized(real value, real previous) {
  return signal_preemphasis != 0 ? fma(-signal_preemphasis, previous, value) : value;
}

// Where any position lies in the padded clip, unless it is zero. Mirrors fold as often as needed.
uint folded(int position) {
  uint at = uint(position);
  if (reflection != 0 && at >= clip.padded_length) {
    uint repeats = reflection - 1, period = max(2 * (clip.padded_length - 1 + repeats), 1);
    at = (position < 0 ? uint(-position) - repeats : at) % period;
    if (at >= clip.padded_length) at = period - repeats - at;
  }
  return at;
}

// Free of branches, so that several loads can be in flight.
real sample_or_zero(uint at) {
  real value = stored_sample(at < clip.samples ? clip.start + at : 0);
  return at < clip.samples ? value : 0;
}

real padded_sample(uint at) {
  real value = emphasized(sample_or_zero(at), sample_or_zero(at - 1));
  return at < clip.padded_length ? value : 0;
}
