// Between the core and its ends: where a butterfly's points lie, and what happens to them on the way in and out.
//
// A real signal's spectrum mirrors itself: bin n - i is the conjugate of bin i. Class the bins by i % fold_radix, and
// class c mirrors class fold_radix - c. So only the classes up to the middle are computed, which halves the work at
// any length. Their bins in the upper half stand for the missing ones in the lower.
const uint fold_classes = fold_radix / 2 + 1;

// Classes reach memory in short runs, so the last of three or more stages makes one class of each phase instead. These
// find its inputs among the classes of `radix` that the earlier stages kept.
bool is_left_out(uint phase, uint radix) { return phase % radix > radix / 2; }

uint kept_phase(uint phase, uint phases, uint radix) {
  if (is_left_out(phase, radix)) phase = phases - phase;
  return phase / radix * (radix / 2 + 1) + phase % radix;
}

// A butterfly's points are `step` apart. Everything else about them is worked out once, here.
struct Cursor {
  Point first;
  uint step;
  uint mirror;       // From the first point to its mirror image, modulo 2^32.
  uint first_class;  // Usually the class of them all. In a block, their place on the cross axis.
  uint stride;       // Of the layout.
  bool doubles;      // In a block, the points also stand for their mirror images.
};

Point point_of(Cursor at, uint k) {
  return Point(at.first.item, at.first.index + k * at.step, at.first.start,
               at.first.address + k * (at.step * at.stride), k, at.first.slot + k);
}

Point mirror_of(Cursor at, uint k) {
  return Point(at.first.item, at.first.index + at.mirror - k * at.step, at.first.start,
               at.first.address + at.mirror * at.stride - k * (at.step * at.stride), k, at.first.slot + k);
}

// Only one of a butterfly's points can fall on either side of the middle.
bool is_upper(Cursor at, uint k, uint radix) {
  return 2 * k + 2 > radix && (2 * k > radix || int(at.mirror - 2 * k * at.step) < 0);
}

// A butterfly that is the whole transform has a point in each class.
bool is_own_mirror(Cursor at, uint k) {
  uint bin_class =
      kernel_length == fold_radix && (split_columns == 0 || loads_reals != 0) ? at.first_class + k : at.first_class;
  return bin_class == 0 || 2 * bin_class == fold_radix;
}

Point first_point(Site site, Layout memory, uint index) {
  return Point(item_of(site.transform), index, memory.start, memory.start + index * memory.stride, 0, 0);
}

// `skips` says that the kernel itself leaves out classes, rather than the tiles that it is given.
Cursor line_cursor(Site site, uint radix, bool skips, Layout memory, uvec3 strides) {
  uint column = column_of(site.transform), point = site.butterfly;
  if (skips) point = point / fold_classes * fold_radix + point % fold_classes;
  uint index = column * strides.x + tile.row * strides.y + point * strides.z;
  return Cursor(first_point(site, memory, index), kernel_length / radix * strides.z,
                skips ? kernel_length - 2 * point : pass.item_length - 2 * index,
                skips ? site.butterfly % fold_classes : column, memory.stride, false);
}

// A block is transformed like one long line, but with no twiddles from axis to axis, so its axes come out in reverse
// order. A butterfly's points lie on one line of it. If that line does not exist, their index is past any extent.
const uint block_last = kernel_length / block_first / block_middle;

Cursor block_cursor(Site site, uint radix, uint cross_length, Layout memory, uvec2 strides, uvec2 extents) {
  uint cross = site.butterfly % cross_length, middle = site.butterfly / cross_length % block_middle;
  memory.start += cross * strides.x + middle * strides.y;
  Point first = first_point(site, memory, site.butterfly / cross_length / block_middle);
  if ((extents.x < cross_length && cross >= extents.x) || (extents.y < block_middle && middle >= extents.y))
    first.index = 1u << 30;
  return Cursor(first, kernel_length / cross_length / block_middle / radix, 0, cross, memory.stride,
                cross != 0 && 2 * cross != cross_length);
}

Cursor source_cursor(Site site, uint radix) {
  Layout memory = source_layout(item_of(site.transform));
  if (block_first > 1)
    return block_cursor(site, radix, block_last, memory, uvec2(source_cross_stride, source_middle_stride),
                        uvec2(source_cross_extent, source_middle_extent));
  return line_cursor(site, radix, unfolds_input != 0 && chirps_input == 0 && split_columns == 0, memory,
                     uvec3(source_column_stride, source_row_stride, source_point_stride));
}

Cursor sink_cursor(Site site, uint radix, uint round) {
  Layout memory = sink_layout(item_of(site.transform));
  Cursor to = block_first > 1
                  ? block_cursor(site, radix, block_first, memory, uvec2(sink_cross_stride, sink_middle_stride),
                                 uvec2(sink_cross_extent, sink_middle_extent))
                  : line_cursor(site, radix, folds_output != 0 && loads_reals != 0, memory,
                                uvec3(sink_column_stride, sink_row_stride, sink_point_stride));
  to.first.slot = round * radix;
  return to;
}

// A bin of a half spectrum, doubled if it also stands for a mirror image that is left out. The real part of the
// transform is then the signal. DC and Nyquist are real by definition, whatever the source holds.
complex unfolded(Cursor from, uint k, uint radix, uint given, complex value) {
  uint index = point_of(from, k).index;
  bool may_be_nyquist = chirps_input != 0 ? k + 1 == given : 2 * k + 2 > radix && 2 * k <= radix;
  bool is_real_bin = (k == 0 && index == 0) || (may_be_nyquist && 2 * index == pass.item_length);
  if (is_real_bin) value.y = real(0);
  return (chirps_input != 0 ? is_real_bin : is_own_mirror(from, k)) ? value : value + value;
}

// Of the `given` inputs, only the last can lie in the padding.
complex read_point(Cursor from, uint k, uint radix, uint given) {
  bool mirrored = unfolds_input != 0 && chirps_input == 0 && is_upper(from, k, radix);
  Point at = mirrored ? mirror_of(from, k) : point_of(from, k);
  complex value = complex(0);
  if (pads_input == 0 || k + 1 < given || at.index < pass.input_length) value = load(at);
  if (mirrored) value = conjugate(value);
  if (unfolds_input != 0) value = unfolded(from, k, radix, given, value);
  if (unfolds_block != 0 && from.doubles) value += value;
  // Past the chirp the tables hold other finite numbers, so the padding stays zero.
  return twists_input != 0 ? multiply(value, complex(tables[point_of(from, k).index])) : value;
}

// A convolving kernel's second factor is the chirp's spectrum, unless the ends name another.
#ifndef SPECTRA
#define SPECTRA tables
#define SPECTRUM_START(item) pass.spectrum
#endif

uint spectrum_index(Site site) {
  return column_of(site.transform) * source_column_stride + tile.row * source_row_stride +
         site.butterfly * source_point_stride;
}

// Swapping the parts before and after a forward transform makes it an inverse one.
complex filtered(complex value, uint index) { return multiply(value, complex(SPECTRA[index])).yx; }

complex finish_point(Cursor to, uint k, complex value) {
  // The rest of a begun axis is the nearest kind of line, so the item counts along it.
  if (rest_length > 1) return multiply(value, complex(tables[to.first_class * (to.first.item % rest_length)]));
  if (chirps_output != 0) value = value.yx;
  return twists_output != 0 ? multiply(value, complex(tables[pass.output_twists + to.first.index + k * to.step]))
                            : value;
}

void write_point(Cursor to, uint k, uint radix, uint kept, complex value) {
  bool mirrored = folds_output != 0 && is_upper(to, k, radix);
  Point at = mirrored ? mirror_of(to, k) : point_of(to, k);
  bool is_dropped =
      mirrored ? is_own_mirror(to, k) : crops_output != 0 && k + 1 == kept && at.index >= pass.output_length;
  if (!is_dropped) store(at, mirrored ? conjugate(value) : value);
}
