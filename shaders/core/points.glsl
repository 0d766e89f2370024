// Between the core and its ends: where a butterfly's points lie, and what happens to them on the way in and out.
//
// A real signal's spectrum mirrors itself: bin n - i is the conjugate of bin i. Class the bins by i % fold_radix, and
// class c mirrors class fold_radix - c. So only the classes up to the middle are computed, which halves the work at
// any length. Their bins in the upper half stand for the missing ones in the lower.
const uint fold_classes = fold_radix / 2 + 1;

// A butterfly's points are `step` apart. Everything else about them is worked out once, here.
struct Cursor {
  Point first;
  uint step;
  uint mirror;       // From the first point to its mirror image, modulo 2^32.
  uint first_class;  // Usually the class of them all.
  uint stride;       // Of the layout.
};

Point point_of(Cursor at, uint k) {
  return Point(at.first.item, at.first.index + k * at.step, at.first.address + k * (at.step * at.stride), k);
}

Point mirror_of(Cursor at, uint k) {
  return Point(at.first.item, at.first.index + at.mirror - k * at.step,
               at.first.address + at.mirror * at.stride - k * (at.step * at.stride), k);
}

// Only one of a butterfly's points can fall on either side of the middle.
bool is_upper(Cursor at, uint k, uint radix) {
  return 2 * k + 2 > radix && (2 * k > radix || int(at.mirror - 2 * k * at.step) < 0);
}

// A butterfly that is the whole transform has a point in each class.
bool is_own_mirror(Cursor at, uint k) {
  uint bin_class =
      kernel_length == fold_radix && (is_split == 0 || loads_reals != 0) ? at.first_class + k : at.first_class;
  return bin_class == 0 || 2 * bin_class == fold_radix;
}

// `skips` says that the kernel itself leaves out classes, rather than the tiles that it is given.
Cursor make_cursor(Site site, uint radix, bool skips, Layout memory, uvec3 strides) {
  uint column = column_of(site.transform), point = site.butterfly;
  if (skips) point = point / fold_classes * fold_radix + point % fold_classes;
  uint item = is_split != 0 ? tile.item : column;
  uint index = is_split != 0 ? column * strides.x + tile.row * strides.y + point * strides.z : point;
  return Cursor(Point(item, index, memory.offset + item * memory.distance + index * memory.stride, 0),
                kernel_length / radix * (is_split != 0 ? strides.z : 1),
                skips ? kernel_length - 2 * point : pass.item_length - 2 * index,
                skips ? site.butterfly % fold_classes : column, memory.stride);
}

Cursor source_cursor(Site site, uint radix) {
  uvec3 strides =
      uvec3(pass.source_column_stride, pass.source_row_stride, loads_columns != 0 ? pass.source_point_stride : 1);
  bool skips = unfolds_input != 0 && chirps_input == 0 && is_split == 0;
  return make_cursor(site, radix, skips, source_layout(), strides);
}

Cursor sink_cursor(Site site, uint radix) {
  uvec3 strides =
      uvec3(pass.sink_column_stride, pass.sink_row_stride, stores_columns != 0 ? pass.sink_point_stride : 1);
  return make_cursor(site, radix, folds_output != 0 && loads_reals != 0, sink_layout(), strides);
}

// A bin of a half spectrum, doubled if it also stands for a mirror image that is left out. The real part of the
// transform is then the signal. DC and Nyquist are real by definition, whatever the source holds.
complex unfolded(Cursor from, uint k, uint radix, uint given, complex value) {
  uint index = point_of(from, k).index;
  bool may_be_nyquist = chirps_input != 0 ? k + 1 == given : 2 * k + 2 > radix && 2 * k <= radix;
  bool is_real_bin = (k == 0 && index == 0) || (may_be_nyquist && 2 * index == pass.item_length);
  if (is_real_bin) value.y = 0;
  return (chirps_input != 0 ? is_real_bin : is_own_mirror(from, k)) ? value : 2 * value;
}

// Of the `given` inputs, only the last can lie in the padding.
complex read_point(Cursor from, uint k, uint radix, uint given) {
  bool mirrored = unfolds_input != 0 && chirps_input == 0 && is_upper(from, k, radix);
  Point at = mirrored ? mirror_of(from, k) : point_of(from, k);
  complex value = complex(0);
  if (pads_input == 0 || k + 1 < given || at.index < pass.input_length) value = load(at);
  if (mirrored) value = conjugate(value);
  if (unfolds_input != 0) value = unfolded(from, k, radix, given, value);
  if (signs_input != 0) value.y *= pass.sign;
  // Past the chirp the tables hold other finite numbers, so the padding stays zero.
  return chirps_input != 0 ? multiply(value, tables[at.index]) : value;
}

// Swapping the parts before and after a forward transform makes it an inverse one.
complex filter_point(Cursor at, uint k, complex value) {
  return multiply(value, tables[pass.spectrum + at.first.index + k * at.step]).yx;
}

complex finish_point(Cursor to, uint k, complex value) {
  if (chirps_output != 0) value = multiply(value.yx, tables[point_of(to, k).index]);
  return scales_output != 0 ? value * complex(pass.scale, pass.scale * pass.sign) : value;
}

void write_point(Cursor to, uint k, uint radix, uint kept, complex value) {
  bool mirrored = folds_output != 0 && is_upper(to, k, radix);
  Point at = mirrored ? mirror_of(to, k) : point_of(to, k);
  bool is_dropped =
      mirrored ? is_own_mirror(to, k) : crops_output != 0 && k + 1 == kept && at.index >= pass.output_length;
  if (!is_dropped) store(at, mirrored ? conjugate(value) : value);
}
