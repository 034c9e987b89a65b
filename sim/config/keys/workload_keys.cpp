#include <fmt/format.h>

#include "sim/config/keys/sections.h"

namespace aessim {
namespace {

constexpr std::uint64_t kLargestMessageBytes = std::uint64_t{1} << 40;

}  // namespace

const Key kSizeKey{
    "workload.size",
    Type{Kind::size, 0, kLargestMessageBytes}.or_word("imix"),
    {"1 KiB"},
    "Bytes in a message, or a list of sizes with weights. imix is 64, 594 and 1518 bytes at 7:4:1"};
const Key kSeedKey{"workload.seed",
                   {Kind::count},
                   {"1"},
                   "The data, and any key or iv that is not given, are drawn from it"};

namespace {

const Key kMixSize{"workload.size.N.size",
                   {Kind::size, 0, kLargestMessageBytes},
                   described("required"),
                   "One size of a mix"};
const Key kMixWeight{
    "workload.size.N.weight", {Kind::count, 1, 1'000'000}, {"1"}, "Its share of the messages"};
const Key kInput{"workload.input",
                 {Kind::path},
                 kNoDefault,
                 "A file to use as the message, as --input gives. - is standard input"};
const Key kSector{"workload.sector",
                  {Kind::size, 16, 16 << 20},
                  kNoDefault,
                  "XTS: each sector of input is a message. Without input, it is the default size"};
const Key kCapture{
    "workload.capture",
    {Kind::path},
    kNoDefault,
    "A pcap or pcapng file, whose packets' lengths on the wire give the messages' sizes"};
const Key kWire{"workload.wire",
                choice_of<Wire>(),
                {"as_captured"},
                "ethernet counts each captured packet as the Ethernet frame that would carry it, "
                "padding and FCS included"};
const Key kMessages{"workload.messages",
                    {Kind::count, 0, 1'000'000'000'000},
                    {"1"},
                    "How many messages. A capture plays once, or repeats to reach a number above 1 "
                    "that is given with it"};
const Key kKeyCount{"workload.keys",
                    {Kind::count, 1, std::uint64_t{1} << 32},
                    {"1"},
                    "How many keys the messages use"};
const Key kKeyOrder{"workload.key_order",
                    choice_of<KeyOrder>(),
                    {"round_robin"},
                    "Whether messages take the keys in turn, or draw them from the seed: evenly, "
                    "or key k with weight 1/k"};
const Key kRate{"workload.rate",
                {Kind::rate},
                kNoDefault,
                "The offered load. Without it, every message is waiting at cycle 0"};
const Key kOverhead{"workload.overhead",
                    {Kind::size, 0, 1 << 30},
                    {"0 B"},
                    "Bytes that the line carries beside each message, such as a preamble and gap"};
const Key kHostSetup{
    "workload.host.setup",
    {Kind::cost},
    kNoDefault,
    "What a host spends on each message before it sends it to hardware. Threads pay none"};
const Key kHostBandwidth{
    "workload.host.bandwidth",
    {Kind::rate},
    kNoDefault,
    "The link over which a host sends each message to hardware. Threads need none"};

/// Which of size, input and capture gives the messages: the last given, and a file before a size.
const Key& message_source(const Settings& settings) {
  const Key* file = settings.given_after(kCapture, kInput) ? &kCapture : &kInput;
  if (!settings.given(*file) || settings.given_after(kSizeKey, *file)) return kSizeKey;
  if (file == &kInput && !settings.given_after(kInput, kCapture)) {
    settings.fail(
        kCapture,
        "workload.input is given too, and the messages can come from only one. Remove the other");
  }
  return *file;
}

std::vector<WeightedSize> read_sizes(Settings& settings) {
  if (settings.is_word(kSizeKey)) return {{Bytes{64}, 7}, {Bytes{594}, 4}, {Bytes{1518}, 1}};
  if (!settings.given(kSizeKey) || settings.find(kSizeKey)->is_scalar())
    return {{settings.size(kSizeKey), 1}};
  std::vector<WeightedSize> sizes;
  for (std::size_t i = 0, count = settings.length(kSizeKey); i < count; ++i) {
    if (const Node* item = settings.find(kSizeKey.at(i)); item != nullptr && item->is_scalar()) {
      sizes.push_back({as_size(*item), 1});
      settings.record(kMixSize.at(i), sizes.back().size.count());
      settings.record(kMixWeight.at(i), sizes.back().weight);
    } else {
      sizes.push_back({settings.size(kMixSize.at(i)), settings.count(kMixWeight.at(i))});
    }
  }
  return sizes;
}

void read_input(Settings& settings, WorkloadSpec& workload, bool sectors) {
  workload.input = settings.path(kInput);
  if (sectors) workload.sector = settings.size(kSector);
  if (!settings.given_after(kInput, kMessages) && as_count(settings.value_of(kMessages)) != 1) {
    settings.fail(kMessages,
                  "workload.input decides how many messages there are. Remove one of the two");
  }
}

void read_generated(Settings& settings, WorkloadSpec& workload, bool sectors) {
  if (sectors) settings.supply(kSizeKey, *settings.find(kSector));
  workload.sizes = read_sizes(settings);
  workload.messages = settings.count(kMessages);
  if (sectors &&
      (workload.sizes.size() > 1 || workload.sizes[0].size != as_size(*settings.find(kSector)))) {
    settings.warn(kSector,
                  "only workload.input is cut into sectors, so workload.size gives the messages");
  }
  for (const WeightedSize& entry : workload.sizes) {
    if (entry.size.real() * static_cast<double>(*workload.messages) > kLongestRun.real()) {
      settings.fail(kMessages,
                    fmt::format("so many messages of {} are past the limit of 2^62 bytes in a run",
                                size_text(entry.size)));
    }
  }
}

HostSpec read_host(Settings& settings) {
  HostSpec host;
  if (settings.given(kHostSetup)) {
    const Cost setup = settings.cost(kHostSetup);
    if (setup.in_nanoseconds) {
      host.setup_seconds = setup.amount / 1e9;
    } else {
      host.setup_cycles = setup.amount;
    }
  }
  if (settings.given(kHostBandwidth)) host.link_bits_per_second = settings.rate(kHostBandwidth);
  return host;
}

}  // namespace

KeyList workload_keys() {
  return {&kSizeKey, &kMixSize,  &kMixWeight, &kInput,         &kSector,
          &kCapture, &kWire,     &kMessages,  &kKeyCount,      &kKeyOrder,
          &kRate,    &kOverhead, &kHostSetup, &kHostBandwidth, &kSeedKey};
}

void read_workload(Settings& settings, Design& design) {
  WorkloadSpec& workload = design.workload;
  const bool sectors = settings.given(kSector) && design.cipher.traits().tweaked;
  if (settings.given(kSector) && !sectors) leave_unused(settings, kSector, &ModeTraits::tweaked);

  const Key& source = message_source(settings);
  if (&source == &kInput) {
    read_input(settings, workload, sectors);
  } else if (&source == &kCapture) {
    workload.capture = settings.path(kCapture);
    workload.wire = settings.choice<Wire>(kWire);
    // A count from before the capture was named, or the default one, was not meant for it.
    if (!settings.given_after(kCapture, kMessages) && as_count(settings.value_of(kMessages)) != 1) {
      workload.messages = settings.count(kMessages);
    }
    if (sectors)
      settings.warn(kSector, "only workload.input is cut into sectors, so it is ignored");
  } else {
    read_generated(settings, workload, sectors);
  }
  if (!workload.capture && settings.given(kWire) &&
      settings.choice<Wire>(kWire) != Wire::as_captured) {
    settings.warn(kWire,
                  "it counts only the packets of workload.capture, so the sizes stay as given");
  }
  workload.keys = settings.count(kKeyCount);
  workload.key_order = settings.choice<KeyOrder>(kKeyOrder);
  if (settings.given(kRate)) workload.bits_per_second = settings.rate(kRate);
  workload.overhead = settings.size(kOverhead);
  workload.host = read_host(settings);
  workload.seed = settings.count(kSeedKey);
}

}  // namespace aessim
