#pragma once

#include "chirpvk/exec/convolution.hpp"
#include "chirpvk/spirv/convolve_blocks.hpp"
#include "chirpvk/spirv/convolve_blocks_double.hpp"
#include "chirpvk/spirv/convolve_direct.hpp"
#include "chirpvk/spirv/convolve_direct_double.hpp"
#include "chirpvk/spirv/fft_double.hpp"
#include "chirpvk/spirv/fft_product.hpp"
#include "chirpvk/spirv/fft_product_double.hpp"
#include "chirpvk/spirv/place_kernel.hpp"
#include "chirpvk/spirv/place_kernel_double.hpp"

namespace chirpvk::detail {

template <class Real>
convolution_modules convolution_modules_in() {
  if constexpr (std::is_same_v<Real, double>) {
    return {{.plain = fft_double_spirv, .product = fft_product_double_spirv},
            place_kernel_double_spirv,
            convolve_direct_double_spirv,
            convolve_blocks_double_spirv};
  } else {
    return {{.product = fft_product_spirv}, place_kernel_spirv, convolve_direct_spirv, convolve_blocks_spirv};
  }
}

}  // namespace chirpvk::detail
