// Specialization constants of one stage. The includer defines CHIRPVK_CONSTANT(id, name).
CHIRPVK_CONSTANT(0, radix)  // first_odd * second_odd * 2^twos
CHIRPVK_CONSTANT(1, first_odd)
CHIRPVK_CONSTANT(2, second_odd)
CHIRPVK_CONSTANT(3, twos)
CHIRPVK_CONSTANT(4, done)         // Outputs of each sub-transform that the earlier stages finished.
CHIRPVK_CONSTANT(5, butterflies)  // In one transform.
CHIRPVK_CONSTANT(6, rounds)       // Butterflies in an invocation.
CHIRPVK_CONSTANT(7, across)       // Neighbouring invocations take neighbouring transforms, not butterflies.
CHIRPVK_CONSTANT(8, given)        // A butterfly's inputs from here on are zero,
CHIRPVK_CONSTANT(9, kept)         // and its outputs from here on are dropped.
CHIRPVK_CONSTANT(10, roots)       // Where the radix's roots of unity start among the kernel's.
CHIRPVK_CONSTANT(11, table)       // Where the stage's twiddles start among the pass's.
CHIRPVK_CONSTANT(12, shift_step)  // Above 0: twiddles include the pass's shift. The product of the later radices.
CHIRPVK_CONSTANT(13, restarts)    // The stage multiplies by the spectrum and begins a second transform.
CHIRPVK_CONSTANT(14, is_real)     // The inputs are real, so each level's outputs mirror one another.
// The exchange that feeds the stage puts output `digit` of butterfly `phase + done * group` of a transform in the slot
// that these strides give.
CHIRPVK_CONSTANT(15, transform_slots)
CHIRPVK_CONSTANT(16, phase_slots)
CHIRPVK_CONSTANT(17, digit_slots)
CHIRPVK_CONSTANT(18, group_slots)
CHIRPVK_CONSTANT(19, settled)    // In a block, the points of the finished axes, which share their twiddles. Else 1.
CHIRPVK_CONSTANT(20, lane_step)  // From one invocation's butterfly to the next one's.
// Above 0: the earlier stages kept half the classes of this radix, but this one takes the first half of its phases.
CHIRPVK_CONSTANT(21, earlier_fold)
