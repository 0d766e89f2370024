// From a position that may lie outside an axis of n pixels to the pixel that stands for it. In between comes its phase
// in the border's period, which can step on to the next position without a division.
const bool repeats = border != border_replicate && border != border_constant;

int period_of(int n) { return border == border_wrap ? n : border == border_reflect ? 2 * n : max(2 * n - 2, 1); }

// The remainder of a negative number is undefined.
int phase_of(int position, int n) {
  if (!repeats || uint(position) < uint(n)) return position;
  int rest = int(uint(position < 0 ? -1 - position : position) % uint(period_of(n)));
  return position < 0 ? period_of(n) - 1 - rest : rest;
}

int next_phase(int phase, int n) { return repeats && phase + 1 == period_of(n) ? 0 : phase + 1; }

uint pixel_at(int phase, int n) {
  if (!repeats) return clamp(phase, 0, n - 1);
  return phase < n ? phase : period_of(n) - phase - (border == border_reflect ? 1 : 0);
}
