#pragma once

#include "chirpvk/convolve/convolution_plan.hpp"
#include "chirpvk/convolve/fir_stream.hpp"
#include "chirpvk/convolve/inverse_product_plan.hpp"
#include "chirpvk/convolve/one_liners.hpp"
#include "chirpvk/fft.hpp"
