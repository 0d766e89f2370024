// Statistics of some values: their count, mean, sum of squared distances from the mean, and maximum.
// Merging them, unlike summing squares, loses nothing when the mean is far from zero.
const vec4 no_values = vec4(0, 0, 0, -3.4e38);

vec4 merge(vec4 a, vec4 b) {
  if (b.x == 0) return a;
  real count = a.x + b.x, gap = b.y - a.y, share = a.x == 0 ? 1 : b.x / count;
  return vec4(count, fma(gap, share, a.y), a.z + b.z + gap * gap * a.x * share, max_or_nan(a.w, b.w));
}

layout(binding = 1) writeonly buffer QuadSink { vec4 quad_sink[]; };
