#include "models/circuits/sbox/sbox.h"

namespace aessim::circuits {

// A style is a file in this folder that defines one of these, and a row here.
#define AESSIM_SBOX_STYLES(ROW) \
  ROW(lut_sbox)                 \
  ROW(composite_sbox)           \
  ROW(bram_sbox)                \
  ROW(t_table_sbox)             \
  ROW(compact_sbox)

#define AESSIM_DECLARE(style) const SboxGenerator& style();
AESSIM_SBOX_STYLES(AESSIM_DECLARE)

const std::vector<const SboxGenerator*>& sbox_styles() {
#define AESSIM_LIST(style) &(style)(),
  static const std::vector<const SboxGenerator*> all{AESSIM_SBOX_STYLES(AESSIM_LIST)};
  return all;
}

}  // namespace aessim::circuits
