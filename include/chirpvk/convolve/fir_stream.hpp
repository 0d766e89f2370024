#pragma once

#include <memory>
#include <span>
#include <vector>

#include "chirpvk/convolve/options.hpp"
#include "chirpvk/exec/host_call.hpp"
#include "chirpvk/exec/stream_progress.hpp"
#include "chirpvk/fft/fft_plan.hpp"
#include "chirpvk/fft/real_fft_plan.hpp"
#include "chirpvk/spirv/copy_rows.hpp"
#include "chirpvk/spirv/sum_partitions.hpp"
#include "chirpvk/spirv/sum_partitions_double.hpp"
#include "chirpvk/vk/buffer.hpp"

namespace chirpvk {

struct fir_options {
  /// The kernel is cut into partitions of so many taps. Chunks of any size work, but those of about this size best.
  std::size_t block = 256;
  std::size_t channels = 1;
  std::size_t kernels = 1;  ///< The taps hold one kernel for all the channels, or one for each.
};

/// Filters signals of any length a chunk at a time, with no delay: the outputs so far are the start of the full
/// convolution. `T` is float, double, or a std::complex of either. One thread at a time may use it, and its recorded
/// chunks must run once each, in order.
template <class T>
class fir_stream {
  static_assert(detail::is_sample_type<T>, "fir_stream supports float and double, real or complex");
  using real = detail::real_of<T>;
  using complex = std::complex<real>;
  using plan = std::conditional_t<std::is_same_v<T, real>, real_fft_plan<real>, fft_plan<real>>;

 public:
  /// Compiles pipelines and transforms the taps. Blocks.
  fir_stream(const context& ctx, std::span<const T> taps, const fir_options& options = {})
      : ctx_(ctx),
        sizes_(ctx, taps.size(), options),
        plans_(plan_both(ctx, sizes_)),
        samples_(ctx, sizes_.channels * sizes_.pitch()),
        history_(ctx, windows().spectrum_size(sizes_.slots)),
        sums_(ctx, windows().spectrum_size(sizes_.most_blocks)),
        results_(ctx, sizes_.most_blocks * sizes_.channels * sizes_.block),
        kernels_(ctx, halves().spectrum_size(options.kernels * sizes_.partitions)),
        sharers_(static_cast<detail::u32>(std::clamp<std::size_t>(std::bit_floor(sizes_.partitions) / 4, 1, 32))),
        copy_(ctx.pipeline(detail::copy_rows_spirv, {.words = {detail::small_kernel_threads}})),
        sum_(ctx.pipeline(sum_module(), {.words = {detail::small_kernel_threads, sharers_}})) {
    const std::size_t length = taps.size() / options.kernels;
    std::vector<T> padded(options.kernels * sizes_.partitions * sizes_.block);
    for (std::size_t i = 0; i < taps.size(); ++i)
      padded[i / length * sizes_.partitions * sizes_.block + i % length] = taps[i];
    const buffer<T> given(ctx, padded);
    ctx.run([&](recorder& rec) { halves().forward(rec, given, kernels_); });
  }

  /// `in` holds the same number of samples for each channel, one channel after another. `out` is as large, and may be
  /// `in` itself.
  void operator()(recorder& rec, const buffer_view<const T>& in, const buffer_view<T>& out) {
    rec.use_plan(copy_, *ctx_.device());
    rec.keep(sum_);
    const detail::region source = rec.use(in, "input");
    const detail::region sink = rec.use(out, "output");
    check_chunk(in.size(), out.size(), source.overlaps(sink) && source != sink);
    detail::check_item_size(*ctx_.device(), in.size(), sizeof(T), "a recorded chunk");
    done_.before_recording(rec);
    const std::size_t length = in.size() / sizes_.channels;
    done_.guard([&] {
      for (std::size_t first = 0; first < length;) {
        const auto from = [&](const detail::region& all) { return rows_of(all, first, length); };
        first += record_piece(rec, from(source), from(sink), length - first);
      }
    });
  }

  /// On host memory. Blocks.
  void operator()(std::span<const T> in, std::span<T> out) {
    check_chunk(in.size(), out.size(), detail::overlap(in, out) && in.data() != out.data());
    const std::size_t length = in.size() / sizes_.channels;
    const std::size_t most = detail::items_within(detail::staging_bytes, sizes_.channels * sizeof(T));
    std::vector<T> piece;
    done_.guard([&] {
      for (std::size_t first = 0; first < length; first += most) {
        const std::size_t count = std::min(most, length - first);
        piece.resize(count * sizes_.channels);
        for (std::size_t c = 0; c < sizes_.channels; ++c)
          std::copy_n(&in[c * length + first], count, &piece[c * count]);
        detail::run_on_host(ctx_, std::span<const T>(piece), std::span(piece),
                            [&](recorder& rec, auto input, auto output) { (*this)(rec, input, output); });
        for (std::size_t c = 0; c < sizes_.channels; ++c)
          std::copy_n(&piece[c * count], count, &out[c * length + first]);
      }
    });
  }

  /// Forgets the signal so far.
  void reset() { done_.reset(); }

 private:
  static constexpr detail::u32 words = sizeof(T) / 4;

  /// Samples and spectra lie in rings with a slot for each block. The block before the first slot is kept in front.
  struct sizes {
    sizes(const context& ctx, std::size_t taps, const fir_options& options)
        : block(options.block), channels(options.channels) {
      using namespace detail;
      require(taps > 0, "the kernel is empty");
      require(block > 0 && channels > 0, "block and channels must be at least 1, but are ", block, " and ", channels);
      require(options.kernels == 1 || options.kernels == channels, "there must be 1 kernel, or one for each of the ",
              channels, " channels, but there are ", options.kernels);
      require(taps % options.kernels == 0, "the ", taps, " taps are not ", options.kernels, " kernels of one length");
      if (const std::size_t most = plan::max_length(ctx) / 2; block > most) {
        raise(errc::too_large, join("block must be at most ", most, " on this device, but is ", block));
      }
      check_item_size(*ctx.device(), capped_product(block, channels), 4 * sizeof(complex),
                      "a block of all the channels");
      partitions = ceil_div(taps / options.kernels, block);
      most_blocks = std::clamp<std::size_t>((1 << 20) / (block * channels), 1, 4096);
      slots = partitions + most_blocks;
      check_item_size(*ctx.device(),
                      capped_product(slots, channels * (std::is_same_v<T, real> ? block + 1 : 2 * block)),
                      sizeof(complex), "the filter's history");
      if (partitions > most_partitions) {
        raise(errc::too_large,
              join("the kernel must be at most ", most_partitions, " blocks long, but is ", partitions));
      }
    }

    static constexpr std::size_t most_partitions = 1 << 20;

    [[nodiscard]] std::size_t pitch() const { return (slots + 1) * block; }

    std::size_t block;
    std::size_t channels;
    std::size_t partitions = 0;
    std::size_t most_blocks = 0;  ///< In one piece of a chunk.
    std::size_t slots = 0;
  };

  static detail::spirv sum_module() {
    if constexpr (std::is_same_v<real, double>) {
      return detail::sum_partitions_double_spirv;
    } else {
      return detail::sum_partitions_spirv;
    }
  }

  static std::array<std::optional<plan>, 2> plan_both(const context& ctx, const sizes& of) {
    const std::array options{fft_options{.shape = {of.channels, 2 * of.block},
                                         .axes = {1},
                                         .signal = {.strides = {of.pitch(), 1}, .distance = of.block}},
                             fft_options{.shape = {2 * of.block}, .signal = {.shape = {of.block}}}};
    std::array<std::optional<plan>, 2> plans;
    detail::in_parallel(2, [&](std::size_t i) { plans.at(i).emplace(ctx, options.at(i)); });
    return plans;
  }

  /// Of each block with the one before it.
  [[nodiscard]] const plan& windows() const { return plans_[0].value(); }
  /// Pads a partition to that length, and crops a result.
  [[nodiscard]] const plan& halves() const { return plans_[1].value(); }

  void check_chunk(std::size_t in_size, std::size_t out_size, bool partly_overlap) const {
    detail::require(in_size % sizes_.channels == 0, "the input must be ", sizes_.channels,
                    " channels of one length, but has ", in_size, " elements");
    detail::require(out_size == in_size, "the output must have ", in_size, " elements, but has ", out_size);
    detail::require(!partly_overlap, "the input and the output partly overlap");
  }

  /// Rows of words, `pitch` samples apart, from sample `first` of each.
  static detail::batch rows_of(const detail::region& all, std::size_t first, std::size_t pitch) {
    return {all.part(first * sizeof(T), all.bytes - first * sizeof(T)), 4, static_cast<detail::u32>(pitch * words)};
  }

  /// `given` samples of each channel, then zeros up to `length`. Blocks of the source are `block_distance` apart.
  void copy(recorder& rec, const detail::batch& from, const detail::batch& to, std::size_t given, std::size_t length,
            std::size_t skipped = 0, std::size_t block_distance = 0) const {
    using namespace detail;
    const auto in_words = [](std::size_t samples) { return static_cast<u32>(samples * words); };
    dispatch copying =
        make_dispatch(*ctx_.device(), *copy_, {}, {from, to, in_words(length)},
                      {ceil_div(in_words(length), small_kernel_threads), static_cast<u32>(sizes_.channels), 1},
                      row_arguments{in_words(given), in_words(skipped), in_words(sizes_.block),
                                    in_words(block_distance > 0 ? block_distance : sizes_.block)});
    rec.record({&copying, 1});
  }

  /// Takes samples up to the end of the ring, and returns how many. A block that is not full yet is done again later.
  std::size_t record_piece(recorder& rec, const detail::batch& source, const detail::batch& sink,
                           std::size_t available) {
    using namespace detail;
    const std::size_t block = sizes_.block;
    const std::size_t slot = *done_ / block % sizes_.slots;
    const std::size_t filled = *done_ % block;
    const std::size_t count = std::min(available, std::min(sizes_.most_blocks, sizes_.slots - slot) * block - filled);
    const std::size_t blocks = ceil_div(filled + count, block);
    const region ring = rec.use(samples_.view(), "stream");
    const auto ring_from = [&](std::size_t first) { return rows_of(ring, first, sizes_.pitch()); };
    if (slot == 0 && filled == 0)
      copy(rec, ring_from(sizes_.slots * block), ring_from(0), *done_ > 0 ? block : 0, block);
    copy(rec, source, ring_from((slot + 1) * block + filled), count, blocks * block - filled);

    const std::size_t spectra = windows().spectrum_size();
    windows().forward(rec, samples_.subview(slot * block, windows().signal_size(blocks)),
                      history_.subview(slot * spectra, blocks * spectra));
    const auto bins = static_cast<u32>(halves().spectrum_size());
    const auto number = [](std::size_t value) { return static_cast<u32>(value); };
    const partition_arguments arguments{
        number(sizes_.channels),
        number(sizes_.partitions),
        kernels_.size() > sizes_.partitions * bins ? number(sizes_.partitions * bins) : 0,
        number(sizes_.slots),
        number(slot),
        number(std::min(*done_ / block, sizes_.partitions))};
    dispatch summing = make_dispatch(
        *ctx_.device(), *sum_, rec.use(kernels_.view(), "stream"),
        {{rec.use(history_.view(), "stream"), sizeof(complex)},
         {rec.use(sums_.view(), "stream"), sizeof(complex)},
         bins},
        {ceil_div(bins, small_kernel_threads / sharers_), number(blocks * sizes_.channels), 1}, arguments);
    rec.record({&summing, 1});
    halves().inverse(rec, sums_.subview(0, blocks * spectra), results_.subview(0, blocks * sizes_.channels * block));
    copy(rec, rows_of(rec.use(results_.view(), "stream"), 0, block), sink, count, count, filled,
         sizes_.channels * block);
    *done_ += count;
    return count;
  }

  context ctx_;
  sizes sizes_;
  std::array<std::optional<plan>, 2> plans_;
  buffer<T> samples_;
  buffer<complex> history_;
  buffer<complex> sums_;
  buffer<T> results_;
  buffer<complex> kernels_;
  detail::u32 sharers_;
  std::shared_ptr<const detail::pipeline> copy_;
  std::shared_ptr<const detail::pipeline> sum_;
  detail::stream_progress<std::size_t> done_;  ///< Samples of each channel so far.
};

template <class Taps>
fir_stream(const context&, const Taps&, const fir_options& = {}) -> fir_stream<typename Taps::value_type>;

}  // namespace chirpvk
