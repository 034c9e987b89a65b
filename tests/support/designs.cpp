#include "tests/support/designs.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <gtest/gtest.h>

#include <cstdlib>

#include "sim/config/config.h"
#include "tests/support/paths.h"

namespace aessim::test {
namespace {

unsigned from_environment(const char* name, unsigned usual) {
  const char* given = std::getenv(name);
  return given != nullptr ? static_cast<unsigned>(std::stoul(given)) : usual;
}

}  // namespace

std::string bare_config() {
  return scratch_file("bare.yaml", "architecture: {topology: iterative}\n");
}

void each_random_design(unsigned first_seed, unsigned usual,
                        const std::function<void(const Changes&)>& check,
                        Changes (*draw)(unsigned)) {
  unsigned seed = from_environment("AESSIM_RTL_SEED", first_seed);
  for (unsigned left = from_environment("AESSIM_RTL_DESIGNS", usual); left > 0; ++seed) {
    const Changes changes = draw(seed);
    SCOPED_TRACE(fmt::format("--set '{}'", fmt::join(changes, "' --set '")));
    try {
      if (!priced(load_config(bare_config(), changes)).cost) continue;
      check(changes);
    } catch (const std::exception& error) {
      ADD_FAILURE() << error.what();
    }
    --left;
  }
}

}  // namespace aessim::test
