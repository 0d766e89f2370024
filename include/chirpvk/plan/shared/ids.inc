// Numbers that C++ and GLSL share. The includer defines CHIRPVK_NUMBER(name, value).
CHIRPVK_NUMBER(max_stages, 6)       // Stages that a module has code for.
CHIRPVK_NUMBER(first_stage_id, 24)  // Stage s has the constant IDs from first_stage_id + s * ids_per_stage.
CHIRPVK_NUMBER(ids_per_stage, 20)
CHIRPVK_NUMBER(first_root_id, 144)         // The roots of unity inside butterflies, as (cos, -sin) pairs.
CHIRPVK_NUMBER(first_end_id, 272)          // The constants of a module's loads and stores.
CHIRPVK_NUMBER(mean_lanes, 32)             // Invocations that sum a frame.
CHIRPVK_NUMBER(small_kernel_threads, 128)  // In a workgroup of the kernels that hold no FFT.
CHIRPVK_NUMBER(finished_cells, 4)          // Values to which an invocation applies the whole-clip steps.
