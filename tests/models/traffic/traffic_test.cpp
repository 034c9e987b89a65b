#include "models/traffic/traffic.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <map>
#include <random>

#include "models/traffic/latency_recorder.h"
#include "models/traffic/sources.h"

namespace aessim {
namespace {

TEST(Traffic, AMixHoldsEachSizeAsOftenAsItsWeight) {
  WorkloadSpec workload;
  workload.sizes = {{Bytes{64}, 7}, {Bytes{594}, 4}, {Bytes{1518}, 1}};
  workload.messages = 24;
  Traffic traffic(workload, Frequency::from_megahertz(100), seeded_contents(workload));
  std::map<std::uint64_t, int> seen;
  while (const auto message = traffic.next()) ++seen[message->size->count()];
  EXPECT_EQ(seen, (std::map<std::uint64_t, int>{{64, 14}, {594, 8}, {1518, 2}}));
}

TEST(Traffic, SeededBytesAreTheSameInOneReadAsOneByOne) {
  for (std::size_t size = 0; size < 300; ++size) {
    ByteString singly(size + 8);
    const Message first = seeded_message(size, 0, Bytes{size});
    for (std::size_t i = 0; i < size; ++i) first.data->read(&singly[i], 1);
    ByteString at_once(size + 8);
    seeded_message(size, 0, Bytes{size}).data->read(at_once.data(), size);
    EXPECT_EQ(at_once, singly) << size;
  }
}

TEST(Traffic, ArrivalsFollowTheRateWithoutDrift) {
  WorkloadSpec workload;
  workload.sizes = {{Bytes{64}, 1}};
  workload.overhead = Bytes{20};
  workload.messages = 10000;
  workload.keys = 3;
  workload.bits_per_second = 10e9;
  Traffic traffic(workload, Frequency::from_megahertz(100), seeded_contents(workload));
  for (std::uint64_t i = 0; i < 10000; ++i) {
    const Message message = traffic.next().value();
    ASSERT_EQ(message.arrival.count(), (i * 672 + 99) / 100);
    ASSERT_EQ(message.key_number, i % 3);
  }
}

TEST(Traffic, AHistogramsCountsMakeAShortCycleOfTheSameShares) {
  SizeCycle cycle =
      short_cycle_of({{Bytes{64}, 583'211}, {Bytes{594}, 332'001}, {Bytes{1518}, 84'788}});
  ASSERT_LT(cycle.length, 10'000U);
  double small = 0;
  for (std::uint64_t i = 0; i < cycle.length; ++i) small += cycle.next() == Bytes{64} ? 1 : 0;
  EXPECT_NEAR(small / static_cast<double>(cycle.length), 0.583211, 0.0005);
  EXPECT_EQ(short_cycle_of({{Bytes{64}, 70}, {Bytes{594}, 40}, {Bytes{1518}, 10}}).length, 12U);
}

TEST(KeySequence, DrawsEachKeyAsOftenAsItsWeight) {
  constexpr int kDraws = 200'000;
  WorkloadSpec workload;
  workload.keys = 10;
  for (const KeyOrder order : {KeyOrder::uniform, KeyOrder::zipf}) {
    workload.key_order = order;
    KeySequence keys(workload);
    std::vector<double> drawn(workload.keys);
    for (int i = 0; i < kDraws; ++i) ++drawn.at(keys.next());
    constexpr double kTenthHarmonic = 7381.0 / 2520;
    for (std::size_t key = 0; key < drawn.size(); ++key) {
      const double share =
          order == KeyOrder::uniform ? 0.1 : 1 / (kTenthHarmonic * static_cast<double>(key + 1));
      EXPECT_NEAR(drawn[key] / kDraws, share, 0.003) << name_of(order) << " " << key;
    }
  }
}

TEST(KeySequence, FollowsTheSeed) {
  const auto first_key = [](std::uint64_t seed) {
    WorkloadSpec workload;
    workload.keys = std::uint64_t{1} << 32;
    workload.key_order = KeyOrder::uniform;
    workload.seed = seed;
    return KeySequence(workload).next();
  };
  EXPECT_EQ(first_key(1), first_key(1));
  EXPECT_NE(first_key(1), first_key(2));
}

TEST(Traffic, SeededBytesDoNotDependOnHowTheyAreRead) {
  ByteString whole(100);
  seeded_message(1, 2, Bytes{100}).data->read(whole.data(), whole.size());
  ByteString pieces(100);
  const Message again = seeded_message(1, 2, Bytes{100});
  for (std::size_t done = 0; done < pieces.size(); done += 13) {
    again.data->read(&pieces[done], again.data->available(13));
  }
  EXPECT_EQ(pieces, whole);
  seeded_message(1, 3, Bytes{100}).data->read(pieces.data(), pieces.size());
  EXPECT_NE(pieces, whole);
}

TEST(LatencyRecorder, IsExactForFewMessagesAndCloseForMany) {
  std::mt19937_64 random(1);
  for (const std::size_t count :
       {std::size_t{1}, std::size_t{250}, 3 * LatencyRecorder::kExactMessages}) {
    LatencyRecorder recorder;
    std::vector<std::uint64_t> all(count);
    for (std::uint64_t& latency : all) recorder.record(Cycles{latency = random() % 10000000});
    std::sort(all.begin(), all.end());
    const std::uint64_t p99 = all[(99 * count + 99) / 100 - 1];
    const MessageLatency summary = recorder.summary().value();
    EXPECT_EQ(summary.max.count(), all.back());
    EXPECT_GE(summary.p99.count(), p99);
    EXPECT_LE(summary.p99.count(),
              count > LatencyRecorder::kExactMessages ? p99 + p99 / 1000 : p99);
  }
}

}  // namespace
}  // namespace aessim
