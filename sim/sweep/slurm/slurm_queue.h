#pragma once

#include <cstdint>
#include <functional>
#include <set>
#include <string>
#include <vector>

#include "sim/pool/monitor.h"
#include "sim/sweep/slurm/slurm_script.h"

namespace aessim {

/// This user's Slurm jobs of one name. Going by name lets a sweep find the jobs that it submitted
/// before it was killed. Failures throw InputError with Slurm's own message.
class SlurmQueue {
 public:
  explicit SlurmQueue(std::string job_name);

  /// Submits those tasks of the array, and returns the job's id.
  [[nodiscard]] static std::string submit(const SlurmArray& array,
                                          const std::vector<std::uint64_t>& tasks);
  [[nodiscard]] bool busy() const { return !look().jobs.empty(); }
  /// Until no job is waiting or running. It outlasts a short silence of the controller, and throws
  /// Cancelled when the monitor says so.
  void wait(Monitor& monitor, const std::function<void()>& on_each_look) const;
  /// Returns whether there was anything to cancel.
  [[nodiscard]] bool cancel() const;

 private:
  struct Snapshot {
    std::set<std::string> jobs;
    std::set<std::string> reasons;  ///< Why tasks are waiting.
  };

  [[nodiscard]] Snapshot look() const;

  std::string job_name_;
};

}  // namespace aessim
