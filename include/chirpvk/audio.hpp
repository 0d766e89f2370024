#pragma once

#include "chirpvk/audio/istft_plan.hpp"
#include "chirpvk/audio/mel_plan.hpp"
#include "chirpvk/audio/stft_plan.hpp"
#include "chirpvk/audio/stream.hpp"
#include "chirpvk/vk/buffer.hpp"
