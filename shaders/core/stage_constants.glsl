// Declares the constants of slot STAGE under the names that THIS gives.
#define CHIRPVK_CONSTANT(id, name) \
  layout(constant_id = first_stage_id + STAGE * ids_per_stage + id) const uint THIS(name) = 1;
#include "chirpvk/plan/shared/stage_constants.inc"
#undef CHIRPVK_CONSTANT
