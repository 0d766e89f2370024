#include "support/trial.hpp"

namespace testing_support {
namespace {

using chirpvk::half;
using chirpvk::split;
using chirpvk::detail::element_format;
using chirpvk::detail::join;
using chirpvk::detail::listed;
using sizes = std::vector<std::size_t>;

std::size_t product(const sizes& shape) {
  return std::accumulate(shape.begin(), shape.end(), std::size_t{1}, std::multiplies<>());
}

sizes axes_of(const chirpvk::fft_options& options) {
  const std::size_t rank = options.shape.size();
  sizes axes;
  for (const int axis : options.axes) axes.push_back((rank + static_cast<std::size_t>(axis)) % rank);
  for (std::size_t axis = 0; axis < rank && options.axes.empty(); ++axis) axes.push_back(axis);
  return axes;
}

/// One end of the call, as the documentation describes it.
struct stored_array {
  stored_array(const sizes& whole, const chirpvk::array_layout& layout, const element_format& stored_as,
               std::size_t count)
      : shape(whole),
        stored(layout.shape.empty() ? whole : layout.shape),
        strides(layout.strides),
        distance(layout.distance),
        format(stored_as) {
    for (std::size_t axis = 0; axis < shape.size(); ++axis) {
      if (layout.strides.empty())
        strides.push_back(product({stored.begin() + static_cast<std::ptrdiff_t>(axis) + 1, stored.end()}));
      if (layout.distance == 0) distance = std::max(distance, stored[axis] * strides[axis]);
      size += (std::min(stored[axis], shape[axis]) - 1) * strides[axis];
    }
    size += (count - 1) * distance;
  }

  /// Calls `visit(position in the whole shape, first byte of each part)` for the elements of an item that exist.
  template <class Visit>
  void for_each(std::size_t item, Visit visit) const {
    for (std::size_t position = 0, count = product(shape); position < count; ++position) {
      std::size_t element = item * distance;
      bool exists = true;
      for (std::size_t axis = shape.size(), rest = position; axis-- > 0; rest /= shape[axis]) {
        element += rest % shape[axis] * strides[axis];
        exists &= rest % shape[axis] < stored[axis];
      }
      const std::size_t at = element * format.bytes();
      if (exists)
        visit(position,
              std::array{starts[0] + at, format.is_split ? starts[1] + at : starts[0] + at + format.real_bytes});
    }
  }

  [[nodiscard]] std::size_t parts() const { return format.is_real ? 1 : 2; }

  sizes shape;
  sizes stored;
  sizes strides;
  std::size_t distance;
  element_format format;
  std::size_t size = 1;
  std::array<std::size_t, 2> starts{};  ///< In the arena's bytes.
};

template <class Use>
long double as_number(std::byte* at, std::size_t bytes, Use use) {
  return bytes == 2   ? use(*reinterpret_cast<half*>(at))
         : bytes == 4 ? use(*reinterpret_cast<float*>(at))
                      : use(*reinterpret_cast<double*>(at));
}

void put(std::byte* at, std::size_t bytes, double value) {
  as_number(at, bytes, [&]<class T>(T& number) -> long double {
    return number = static_cast<T>(static_cast<decltype(+number)>(value));
  });
}

long double get(std::byte* at, std::size_t bytes) {
  return as_number(at, bytes, [](auto& number) -> long double { return number; });
}

/// A call's argument in a buffer, or in host memory.
template <class Argument>
Argument argument(const stored_array& array, VkBuffer buffer, std::byte* host, std::size_t part = 0) {
  if constexpr (requires(Argument a) { a.imag; }) {
    using plane = decltype(Argument::real);
    return {argument<plane>(array, buffer, host, 0), argument<plane>(array, buffer, host, 1)};
  } else if constexpr (requires(Argument a) { a.buffer; }) {
    return {buffer, array.starts[part], array.size};
  } else {
    return {reinterpret_cast<typename Argument::pointer>(host + array.starts[part]), array.size};
  }
}

/// A plan with its types erased. A null recorder makes a host call.
struct any_plan {
  std::string description;
  std::array<element_format, 2> formats;
  std::function<void(chirpvk::recorder*, VkBuffer, std::byte*, const stored_array& signal,
                     const stored_array& spectrum)>
      call;
};

template <class Signal, class Spectrum>
any_plan erased(const chirpvk::detail::transform_plan<Signal, Spectrum>& plan, bool inverse) {
  return {plan.describe(),
          {Signal::format, Spectrum::format},
          [=](chirpvk::recorder* rec, VkBuffer buffer, std::byte* host, const stored_array& signal,
              const stored_array& spectrum) {
            if (rec != nullptr && inverse) {
              plan.inverse(*rec, argument<typename Spectrum::source>(spectrum, buffer, host),
                           argument<typename Signal::sink>(signal, buffer, host));
            } else if (rec != nullptr) {
              plan.forward(*rec, argument<typename Signal::source>(signal, buffer, host),
                           argument<typename Spectrum::sink>(spectrum, buffer, host));
            } else if (inverse) {
              plan.inverse(argument<typename Spectrum::host_source>(spectrum, buffer, host),
                           argument<typename Signal::host_sink>(signal, buffer, host));
            } else {
              plan.forward(argument<typename Signal::host_source>(signal, buffer, host),
                           argument<typename Spectrum::host_sink>(spectrum, buffer, host));
            }
          }};
}

template <class RealSignal, class RealSpectrum, class Signal = RealSignal, class Spectrum = RealSpectrum>
any_plan plan_in(const chirpvk::context& ctx, const trial& t) {
  const chirpvk::fft_options& o = t.options;
  if (t.kind == plan_kind::fft) return erased(chirpvk::fft_plan<Signal, Spectrum>(ctx, o), t.inverse);
  if (t.kind == plan_kind::real) return erased(chirpvk::real_fft_plan<RealSignal, Spectrum>(ctx, o), t.inverse);
  return erased(
      chirpvk::dct_plan<RealSignal, RealSpectrum>(ctx, {o.shape, o.axes, t.type, t.sine, o.norm, o.signal, o.spectrum}),
      t.inverse);
}

any_plan make_plan(const chirpvk::context& ctx, const trial& t) {
  constexpr std::array makers{plan_in<float, float>,
                              plan_in<double, double>,
                              plan_in<half, half>,
                              plan_in<half, float>,
                              plan_in<float, half>,
                              plan_in<float, float, split<float>, split<float>>,
                              plan_in<double, double, split<double>, split<double>>,
                              plan_in<float, half, float, split<half>>};
  return makers.at(static_cast<std::size_t>(t.storage))(ctx, t);
}

std::string describe(const trial& t) {
  const auto of = [](const chirpvk::array_layout& l) {
    return join(listed(l.shape), " by ", listed(l.strides), " every ", l.distance);
  };
  const auto number = [](auto choice) { return static_cast<int>(choice); };
  return join("kind ", number(t.kind), ", type ", t.type, t.sine ? " sine" : "", ", storage ", number(t.storage),
              ", placement ", number(t.placed), ", norm ", number(t.options.norm), t.inverse ? ", inverse, " : ", ",
              t.count, " of ", listed(t.options.shape), " over ", listed(t.options.axes), ", signal ",
              of(t.options.signal), ", spectrum ", of(t.options.spectrum));
}

/// Gives each array its place, with guard bytes around it, and returns the bytes for all.
std::size_t place_arrays(stored_array& in, stored_array& out, const trial& t) {
  const bool shares = t.placed == placement::in_place || t.placed == placement::host_in_place;
  const std::size_t unit = shares ? std::max(in.format.bytes(), out.format.bytes()) : 0;
  const std::size_t room = chirpvk::detail::round_up<std::size_t>(
      std::max(in.size * in.format.bytes(), out.size * out.format.bytes()) + 4096, 256);
  std::size_t next = 1024;
  for (stored_array* array : {&in, &out}) {
    if (shares) next = 1024;
    for (std::size_t part = 0; part < (array->format.is_split ? 2 : 1); ++part, next += room) {
      array->starts.at(part) = next + (t.offset + 3 * part) * std::max<std::size_t>(unit, array->format.bytes());
    }
  }
  return next;
}

double bound_for(const trial& t, const element_format& output) {
  if (t.options.half_arithmetic) return 4e-3;
  return output.real_bytes == 2 ? 1e-3 : output.real_bytes == 4 ? 6e-7 : 1.5e-15;
}

}  // namespace

oracle::array expected_transform(oracle::array values, const trial& t) {
  const sizes axes = axes_of(t.options);
  const chirpvk::norm norm = t.options.norm;
  const int type = t.inverse && (t.type == 2 || t.type == 3) ? 5 - t.type : t.type;
  long double n = 1;
  for (const std::size_t axis : axes) {
    const std::size_t length = t.options.shape[axis];
    if (t.kind == plan_kind::cosine) {
      values = oracle::dct(values, axis, type, t.sine, norm == chirpvk::norm::ortho);
      n *= 2.0L * static_cast<long double>(type != 1 ? length : t.sine ? length + 1 : length - 1);
      continue;
    }
    n *= static_cast<long double>(length);
    const bool is_real_axis = t.kind == plan_kind::real && axis == axes.back();
    values = !is_real_axis ? oracle::fft(values, axis, t.inverse)
             : t.inverse   ? oracle::irfft(values, axis, length)
                           : oracle::rfft(values, axis);
  }
  const bool divides = norm == (t.inverse ? chirpvk::norm::backward : chirpvk::norm::forward);
  for (oracle::precise& value : values.values) value /= norm == chirpvk::norm::ortho ? std::sqrt(n) : divides ? n : 1;
  return values;
}

trial_result run_trial(const chirpvk::context& ctx, const trial& t) {
  SCOPED_TRACE(describe(t));
  const any_plan plan = make_plan(ctx, t);
  SCOPED_TRACE(plan.description);
  sizes bins = t.options.shape;
  if (const std::size_t last = axes_of(t.options).back(); t.kind == plan_kind::real) bins[last] = bins[last] / 2 + 1;
  stored_array signal(t.options.shape, t.options.signal, plan.formats[0], t.count);
  stored_array spectrum(bins, t.options.spectrum, plan.formats[1], t.count);
  stored_array& in = t.inverse ? spectrum : signal;
  stored_array& out = t.inverse ? signal : spectrum;
  std::vector<std::byte> before(place_arrays(in, out, t), std::byte{0xff});

  std::mt19937_64 random(in.size);
  const auto draw = [&] { return static_cast<double>(static_cast<std::int64_t>(random())) * 0x1p-63; };
  for (std::size_t item = 0; item < t.count; ++item) {
    in.for_each(item, [&](std::size_t, auto at) {
      for (std::size_t part = 0; part < in.parts(); ++part) put(&before[at[part]], in.format.real_bytes, draw());
    });
  }
  std::vector<std::byte> after = before;
  if (t.placed == placement::host || t.placed == placement::host_in_place) {
    plan.call(nullptr, VK_NULL_HANDLE, after.data(), signal, spectrum);
  } else {
    const chirpvk::buffer<std::byte> arena(ctx, before);
    run_on_garbage(ctx, std::min<std::size_t>(64 * t.count * product(signal.shape), 1 << 28),
                   [&](auto& rec) { plan.call(&rec, arena.handle(), nullptr, signal, spectrum); });
    after = arena.download();
  }

  const auto read = [](std::vector<std::byte>& bytes, const stored_array& array, const auto& at) {
    return oracle::precise(get(&bytes[at[0]], array.format.real_bytes),
                           array.format.is_real ? 0 : get(&bytes[at[1]], array.format.real_bytes));
  };
  long double error = 0;
  long double size = 0;
  std::vector<bool> may_change(before.size());
  const auto allow = [&](const stored_array& array, const auto& at) {
    for (std::size_t part = 0; part < array.parts(); ++part)
      std::fill_n(may_change.begin() + static_cast<std::ptrdiff_t>(at[part]), array.format.real_bytes, true);
  };
  for (std::size_t item = 0; item < t.count; ++item) {
    oracle::array given{in.shape, std::vector<oracle::precise>(product(in.shape))};
    in.for_each(item, [&](std::size_t position, auto at) { given.values[position] = read(before, in, at); });
    const std::vector<oracle::precise> expected = expected_transform(std::move(given), t).values;
    // What cropping leaves may be small by chance, so it is measured against the whole.
    long double mean = 0;
    for (const oracle::precise& value : expected) mean += std::norm(value) / static_cast<long double>(expected.size());
    out.for_each(item, [&](std::size_t position, auto at) {
      error += std::norm(read(after, out, at) - expected[position]);
      size += mean;
      allow(out, at);
    });
  }
  std::size_t strays = 0;
  for (std::size_t i = 0; i < before.size(); ++i) strays += !may_change[i] && before[i] != after[i] ? 1U : 0U;
  EXPECT_EQ(strays, 0U) << "bytes outside the output changed";
  trial_result result{error == 0 ? 0 : static_cast<double>(std::sqrt(error / size)), bound_for(t, out.format),
                      plan.description};
  EXPECT_LE(result.error, result.bound);
  return result;
}

}  // namespace testing_support
