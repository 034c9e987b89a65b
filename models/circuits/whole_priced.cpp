#include "models/circuits/whole_priced.h"

#include <array>

#include "models/circuits/masking/inversion.h"
#include "models/circuits/modes/ghash_product.h"
#include "models/circuits/modes/karatsuba.h"
#include "models/circuits/round/linear.h"
#include "models/circuits/round/word_select.h"
#include "models/circuits/sbox/sbox.h"

namespace aessim::circuits {

std::vector<WholePriced> whole_priced() {
  std::vector<WholePriced> kinds;
  constexpr std::array kDirections{Directions::encrypt, Directions::decrypt, Directions::both};
  const auto add_piece = [&](const SboxGenerator* style, std::size_t piece) {
    for (const Directions directions : kDirections) {
      if (directions != Directions::encrypt && !style->pieces[piece].depends_on_direction) break;
      kinds.push_back({sbox_module_name(style->pieces[piece], directions),
                       [=] { return sbox_module(*style, piece, directions); }});
    }
  };
  for (const SboxGenerator* style : sbox_styles()) {
    for (std::size_t piece = 0; piece < style->pieces.size(); ++piece) add_piece(style, piece);
    // The second half of a table is a multiplexer, which has its row.
    if (style->in_two != nullptr) add_piece(&style->in_two(), 0);
  }
  for (const Directions directions : kDirections) {
    for (const bool compact : {false, true}) {
      kinds.push_back({mix_column_name(directions, compact),
                       [=] { return mix_column_module(directions, compact); }});
    }
  }
  kinds.push_back({kMux4Row, [] { return mux4_module(32); }, true});
  kinds.push_back({kGhashRow, [] { return ghash_step_module(8, true); }});
  kinds.push_back({karatsuba::kProductRow, karatsuba::product_module});
  kinds.push_back({karatsuba::kReduceRow, [] { return karatsuba::reduce_module(256); }});
  for (const int bits : {2, 4})
    kinds.push_back({tower_product(bits)->name, [=] { return tower_product(bits); }});
  return kinds;
}

}  // namespace aessim::circuits
