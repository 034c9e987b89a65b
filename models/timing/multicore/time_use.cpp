#include "models/timing/multicore/time_use.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "models/design/error.h"

namespace aessim {

Cycles whole_cycles(Time time) {
  // A cost that was parsed, scaled by its unit and then by the clock is a few last bits out.
  constexpr Time kRelativeDust = 2e-15L;
  if (!(time <= static_cast<Time>(kLongestRun.count()))) {
    throw InputError("the run would last more than 2^62 cycles: lower the costs or the workload");
  }
  if (time <= 0) return Cycles{0};
  const auto whole = static_cast<std::uint64_t>(time);
  const Time dust = std::min(time * kRelativeDust, 0.25L);
  return Cycles{time - static_cast<Time>(whole) > dust ? whole + 1 : whole};
}

Time Work::total() const { return std::accumulate(cycles.begin(), cycles.end(), Time{0}); }

void Work::add(const Work& other, Time times) {
  for (std::size_t i = 0; i < cycles.size(); ++i) cycles[i] += other.cycles[i] * times;
}

void TimeUse::pass(Time time, std::size_t cores) {
  if (busy_cores.size() <= cores) busy_cores.resize(cores + 1);
  busy_cores[cores] += time;
  elapsed += time;
}

void TimeUse::run_alone(const Work& serial, Time times) {
  const Time time = serial.total() * times;
  work.add(serial, times);
  alone.add(serial, times);
  threads.front().busy += time;
  pass(time, 1);
}

void TimeUse::wait_for_memory(Time least, std::size_t cores) {
  if (least <= elapsed) return;
  for (ThreadTime& thread : threads) thread.stalled += least - elapsed;
  pass(least - elapsed, std::min(cores, threads.size()));
  memory_bound = elapsed;
}

void TimeUse::add(const TimeUse& other, Time times) {
  elapsed += other.elapsed * times;
  memory_bound += other.memory_bound * times;
  work.add(other.work, times);
  alone.add(other.alone, times);
  threads.resize(std::max(threads.size(), other.threads.size()));
  for (std::size_t i = 0; i < other.threads.size(); ++i) {
    threads[i].busy += other.threads[i].busy * times;
    threads[i].stalled += other.threads[i].stalled * times;
  }
  busy_cores.resize(std::max(busy_cores.size(), other.busy_cores.size()));
  for (std::size_t i = 0; i < other.busy_cores.size(); ++i) {
    busy_cores[i] += other.busy_cores[i] * times;
  }
}

}  // namespace aessim
