// A cosine or sine transform is an FFT between two foldings of real samples; ids.inc lists them. The core's twists do
// the rest.

// The samples that make a point's real and imaginary parts.
uvec2 positions(uint folding, uint i) {
  const uint n = line_samples;
  if (folding == folding_even) return uvec2(min(i, 2 * n - 2 - i));
  if (folding == folding_odd) return uvec2(min(i, 2 * n + 2 - i) - 1);
  if (folding == folding_shuffled) return uvec2(min(2 * i, 2 * n - 1 - 2 * i));
  return folding == folding_paired ? uvec2(i, n - i) : uvec2(2 * i, n - 1 - 2 * i);
}

wide read_sample(Point at, uint position) {
  if (source_reverses != 0) position = line_samples - 1 - position;
  wide value = 0;
  if (in_source(position)) value = read_element(at.start + position * source_stride).x;
  return source_alternates != 0 && position % 2 != 0 ? -value : value;
}

void write_sample(Point at, uint part, uint position, wide value) {
  if (sink_reverses != 0) position = line_samples - 1 - position;
  if (sink_alternates != 0 && position % 2 != 0) value = -value;
  if (in_sink(position)) write_element(at.start + position * sink_stride, 2 * at.slot + part, wide_complex(value, 0));
}

// False for the zeros of the odd folding, and for the paired one's x[n].
bool is_sample(uint folding, Point at, uint position) {
  return (folding != folding_odd && (folding != folding_paired || at.nth > 0)) || position < line_samples;
}

wide_complex read_folded(Point at) {
  uvec2 from = positions(source_folding, at.index);
  wide_complex value = wide_complex(0);
  if (source_folding != folding_odd) value.x = read_sample(at, from.x);
  if (source_folding == folding_even || source_folding == folding_shuffled) return value;
  if (is_sample(source_folding, at, from.y)) value.y = read_sample(at, from.y);
  return source_folding != folding_odd ? value : wide_complex(at.index > line_samples ? -value.y : value.y, 0);
}

void write_folded(Point at, wide_complex value) {
  uvec2 to = positions(sink_folding, at.index);
  if (sink_folding != folding_odd) write_sample(at, 0, to.x, value.x);
  if (sink_folding == folding_even || sink_folding == folding_shuffled) return;
  if (is_sample(sink_folding, at, to.y)) write_sample(at, 1, to.y, -value.y);
}
