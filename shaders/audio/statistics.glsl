// Statistics of some values: their count, mean, sum of squared distances from the mean, and maximum.
// Merging them, unlike summing squares, loses nothing when the mean is far from zero.
const vec4 no_values = vec4(0, 0, 0, -3.4e38);

// Loads that are in flight together.
const uint batch = 8;

// A plan needs either the maximum or the rest.
vec4 merge(vec4 a, vec4 b) {
  if (normalization == 0) return vec4(0, 0, 0, max_or_nan(a.w, b.w));
  real count = a.x + b.x, gap = b.y - a.y, share = a.x == 0 ? 1 : b.x / count;
  return b.x == 0 ? a : vec4(count, fma(gap, share, a.y), a.z + b.z + gap * gap * a.x * share, 0);
}
