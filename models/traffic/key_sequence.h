#pragma once

#include "models/design/workload_spec.h"

namespace aessim {

/// The number of each message's key, from 0, in the workload's `key_order`.
class KeySequence {
 public:
  explicit KeySequence(const WorkloadSpec& workload)
      : order_(workload.key_order), keys_(workload.keys), seed_(workload.seed) {}

  std::uint64_t next();

 private:
  /// From 0 up to 1.
  double fraction();
  std::uint64_t zipf_rank();

  KeyOrder order_;
  std::uint64_t keys_;
  std::uint64_t seed_;
  std::uint64_t turn_ = 0;
  std::uint64_t draws_ = 0;
};

}  // namespace aessim
