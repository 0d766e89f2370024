// Moves the outputs of the PREVIOUS stage to the invocations whose butterflies need them in THIS one.
// Shared memory is the scarce resource, so the points can pass through it in parts and slices. A slice holds a range
// of the previous stage's groups, which is a range of inputs for each butterfly here.
void THIS(exchange)() {
  const uint slice_groups = PREVIOUS(butterflies) / PREVIOUS(done) / exchange_slices;
  const uint slice_inputs = THIS(given) / exchange_slices;
  const uint input_slots = THIS(butterflies) / THIS(done) * THIS(group_slots);
  const uint width = 2 / exchange_parts;
  complex received[held_points];
  // If NVIDIA's compiler leaves the next loop rolled, it mixes up the halves of points that start out undefined.
  FOR(held, held_points) received[held] = complex(0);
  FOR(part, exchange_parts)
    FOR(slice, exchange_slices) {
      if (STAGE > 1 || load_uses_scalars || part + slice > 0) barrier();
      FOR(round, PREVIOUS(rounds)) {
        Site site = SITE(PREVIOUS);
        uint group = site.butterfly / PREVIOUS(done) - slice * slice_groups;
        uint slot = site.transform * THIS(transform_slots) + site.butterfly % PREVIOUS(done) * THIS(phase_slots) +
                    group * THIS(group_slots);
        if (site.live && (exchange_slices == 1 || group < slice_groups))
          FOR(k, PREVIOUS(kept)) {
            complex value = points[round * PREVIOUS(radix) + k];
            uint at = width * slot + k * (width * THIS(digit_slots));
            scalars[at] = part == 0 ? value.x : value.y;
            if (width == 2) scalars[at + 1] = value.y;
          }
      }
      barrier();
      FOR(round, THIS(rounds)) {
        Site site = SITE(THIS);
        uint phase = site.butterfly % THIS(done);
        if (THIS(earlier_fold) > 0) phase = kept_phase(phase, kernel_length / THIS(radix), THIS(earlier_fold));
        uint slot = site.transform * THIS(transform_slots) + phase % PREVIOUS(done) * THIS(phase_slots) +
                    phase / PREVIOUS(done) * THIS(digit_slots) + site.butterfly / THIS(done) * THIS(group_slots);
        FOR(k, slice_inputs) {
          uint held = round * THIS(radix) + slice * slice_inputs + k;
          uint at = width * slot + k * (width * input_slots);
          if (part == 0) received[held].x = scalars[at];
          if (part == 1 || width == 2) received[held].y = scalars[at + width - 1];
        }
      }
    }
  FOR(round, THIS(rounds)) {
    bool is_mirrored = THIS(earlier_fold) > 0 && is_left_out(SITE(THIS).butterfly, THIS(earlier_fold));
    FOR(k, THIS(given)) HELD = received[round * THIS(radix) + k] * complex(1, is_mirrored ? -1 : 1);
  }
}
