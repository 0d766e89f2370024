#pragma once

#include "chirpvk/fft/dct_plan.hpp"
#include "chirpvk/fft/elementwise.hpp"
#include "chirpvk/fft/fft_plan.hpp"
#include "chirpvk/fft/one_liners.hpp"
#include "chirpvk/fft/permutations.hpp"
#include "chirpvk/fft/real_fft_plan.hpp"
#include "chirpvk/vk/buffer.hpp"
