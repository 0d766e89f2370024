#include "sound.hpp"

#include <numeric>

namespace cli {

namespace {

std::ifstream& stream_of(void* user) { return *static_cast<std::ifstream*>(user); }

/// Reads a file, but cannot seek from its end.
SF_VIRTUAL_IO endless_io{[](void*) { return SF_COUNT_MAX; },
                         [](sf_count_t offset, int whence, void* user) -> sf_count_t {
                           if (whence == SEEK_END) return -1;
                           return stream_of(user).rdbuf()->pubseekoff(
                               offset, whence == SEEK_SET ? std::ios::beg : std::ios::cur);
                         },
                         [](void* bytes, sf_count_t count, void* user) -> sf_count_t {
                           return stream_of(user).rdbuf()->sgetn(static_cast<char*>(bytes), count);
                         },
                         nullptr, [](void* user) -> sf_count_t { return stream_of(user).tellg(); }};

}  // namespace

sound_file::sound_file(const path& file) : file_(file), handle_(file.string()) {
  // Where an MP3 does not state its length, libsndfile guesses it from the file's size and stops reading there.
  if (handle_.error() == 0 && (handle_.format() & SF_FORMAT_TYPEMASK) == SF_FORMAT_MPEG) {
    mp3_.open(file, std::ios::binary);
    handle_ = SndfileHandle(endless_io, &mp3_);
  }
  if (handle_.error() != 0) fail(file, std::string("cannot be read as sound: ") + handle_.strError());
}

std::size_t sound_file::length() const {
  return handle_.frames() == SF_COUNT_MAX ? 0 : static_cast<std::size_t>(handle_.frames());
}

std::vector<float> sound_file::read_block() {
  // A read that fails gives nothing, and an MP3 may end in the middle of one of its frames: so one of those at a time.
  constexpr std::size_t frames = 576;
  std::vector<float> block;
  for (std::size_t got = frames; got == frames && block.size() < std::size_t{1} << 20;) {
    const std::size_t start = block.size();
    block.resize(start + frames * channels());
    got = static_cast<std::size_t>(handle_.readf(&block[start], frames));
    block.resize(start + got * channels());
    const bool mp3_has_ended = mp3_.is_open() && mp3_.rdbuf()->sgetc() == EOF;
    if (handle_.error() != 0 && !mp3_has_ended) fail(file_, std::string("damaged: ") + handle_.strError());
  }
  return block;
}

std::vector<float> sound_file::read_mixed() {
  const std::vector<float> block = read_block();
  std::vector<float> mixed(block.size() / channels());
  for (std::size_t i = 0; i < mixed.size(); ++i) {
    const float* frame = &block[i * channels()];
    mixed[i] = std::accumulate(frame, frame + channels(), 0.0F) / static_cast<float>(channels());
  }
  return mixed;
}

array sound_file::read_channels() {
  std::vector<float> all;
  for (std::vector<float> block; !(block = read_block()).empty();) all.insert(all.end(), block.begin(), block.end());
  const std::size_t samples = all.size() / channels();
  if (channels() == 1) return make_array({samples}, std::move(all));
  return transposed(make_array({samples, channels()}, std::move(all)));
}

resampler::resampler(std::size_t from, std::size_t to) : ratio_(static_cast<double>(to) / static_cast<double>(from)) {
  if (from == to) return;
  if (ratio_ > 1000 || ratio_ < 0.001) {
    throw std::runtime_error("cannot resample from " + std::to_string(from) + " to " + std::to_string(to) + " Hz");
  }
  soxr_error_t error = nullptr;
  state_.reset(soxr_create(static_cast<double>(from), static_cast<double>(to), 1, &error, nullptr, nullptr, nullptr));
  if (error != nullptr) throw std::runtime_error(std::string("cannot resample: ") + error);
}

std::vector<float> resampler::operator()(std::span<const float> block) {
  if (!state_) return {block.begin(), block.end()};
  // Room for the block and for all that the filter holds back, so that one call takes everything.
  std::vector<float> out(
      static_cast<std::size_t>(static_cast<double>(block.size()) * ratio_ + soxr_delay(state_.get())) + 16);
  std::size_t written = 0;
  const soxr_error_t error = soxr_process(state_.get(), block.empty() ? nullptr : block.data(), block.size(), nullptr,
                                          out.data(), out.size(), &written);
  if (error != nullptr) throw std::runtime_error(std::string("cannot resample: ") + error);
  out.resize(written);
  return out;
}

}  // namespace cli
