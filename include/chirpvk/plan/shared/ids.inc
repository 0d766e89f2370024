// Numbers that C++ and GLSL share. The includer defines CHIRPVK_NUMBER(name, value).
CHIRPVK_NUMBER(max_stages, 6)       // Stages that a module has code for. One more slot repeats the last stage.
CHIRPVK_NUMBER(first_stage_id, 41)  // Stage s has the constant IDs from first_stage_id + s * ids_per_stage.
CHIRPVK_NUMBER(ids_per_stage, 22)
CHIRPVK_NUMBER(first_end_id, 195)   // The constants of a module's loads and stores.
CHIRPVK_NUMBER(first_real_id, 227)  // The shift's angle, then the roots of unity in butterflies as (cos, -sin) pairs.
CHIRPVK_NUMBER(texel_row, 65536)    // A texel's address is x + y * texel_row.
CHIRPVK_NUMBER(mean_lanes, 32)      // Invocations that sum a frame.
CHIRPVK_NUMBER(small_kernel_threads, 128)  // In a workgroup of the kernels that hold no FFT.
CHIRPVK_NUMBER(finished_cells, 4)          // Values to which an invocation applies the whole-clip steps.
CHIRPVK_NUMBER(invocation_elements, 4)     // Of an element-wise step or a permutation.
CHIRPVK_NUMBER(direct_outputs, 7)  // Of an invocation in a direct convolution. Odd, so that banks do not conflict.
// How a cosine or sine transform folds its n samples x into point i of an FFT.
CHIRPVK_NUMBER(folding_even, 1)         // x[i], then back down without repeating the last.
CHIRPVK_NUMBER(folding_odd, 2)          // 0, x[i - 1], 0, then back down with the opposite sign.
CHIRPVK_NUMBER(folding_shuffled, 3)     // The even samples, then the odd ones backwards.
CHIRPVK_NUMBER(folding_paired, 4)       // (x[i], x[n - i]).
CHIRPVK_NUMBER(folding_interleaved, 5)  // (x[2 i], x[n - 1 - 2 i]).
