// Written by ./dev circuits. Do not edit.

#include "models/circuits/found/circuits.h"

namespace aessim::circuits::found {
// clang-format off

// 12 gates, 2 deep.
const GateList& inverse_affine() {
  static const GateList circuit{8, {
      {kXor, {2, 5}}, {kXnor, {8, 7}}, {kXor, {3, 0}}, {kXor, {10, 6}},
      {kXor, {4, 7}}, {kXnor, {12, 1}}, {kXor, {0, 8}}, {kXor, {1, 6}},
      {kXor, {15, 3}}, {kXor, {12, 2}}, {kXor, {5, 10}}, {kXor, {15, 4}},
  }, {
      9, 11, 13, 14, 16, 17, 18, 19,
  }};
  return circuit;
}

// 100 gates, 24 deep.
const GateList& sbox() {
  static const GateList circuit{8, {
      {kXor, {3, 7}}, {kXor, {5, 1}}, {kXor, {8, 9}}, {kXor, {1, 0}},
      {kXor, {11, 4}}, {kXor, {12, 6}}, {kXor, {3, 13}}, {kXor, {10, 14}},
      {kXor, {2, 9}}, {kXor, {6, 16}}, {kXor, {1, 17}}, {kXor, {18, 8}},
      {kXor, {15, 19}}, {kOr, {19, 17}}, {kNand, {9, 12}}, {kXor, {21, 22}},
      {kNor, {6, 8}}, {kXor, {8, 11}}, {kXor, {13, 25}}, {kXor, {26, 16}},
      {kXor, {14, 18}}, {kOr, {27, 28}}, {kXor, {24, 29}}, {kXor, {23, 30}},
      {kAnd, {10, 13}}, {kXor, {32, 29}}, {kXnor, {6, 22}}, {kMux, {15, 11, 8}},
      {kXor, {34, 35}}, {kXor, {33, 36}}, {kNand, {31, 37}}, {kXor, {27, 12}},
      {kOr, {39, 20}}, {kXnor, {40, 11}}, {kXor, {7, 41}}, {kNmux, {26, 40, 42}},
      {kXor, {43, 33}}, {kNand, {18, 16}}, {kXnor, {30, 45}}, {kXor, {42, 46}},
      {kNor, {44, 47}}, {kXnor, {38, 48}}, {kMux, {31, 49, 47}}, {kMux, {37, 49, 44}},
      {kXor, {50, 51}}, {kNand, {20, 52}}, {kAnd, {47, 44}}, {kNor, {54, 37}},
      {kNmux, {38, 55, 44}}, {kNor, {31, 54}}, {kNmux, {38, 57, 47}}, {kXor, {56, 58}},
      {kNand, {12, 59}}, {kXor, {51, 56}}, {kNand, {61, 16}}, {kNand, {52, 39}},
      {kXor, {62, 63}}, {kXnor, {60, 64}}, {kNand, {10, 58}}, {kAnd, {50, 15}},
      {kXor, {66, 67}}, {kNand, {13, 58}}, {kNand, {6, 56}}, {kXor, {69, 70}},
      {kAnd, {50, 25}}, {kXor, {71, 72}}, {kXor, {68, 73}}, {kXor, {65, 74}},
      {kXor, {59, 52}}, {kNand, {28, 76}}, {kXor, {75, 77}}, {kXor, {76, 61}},
      {kAnd, {14, 79}}, {kXor, {67, 80}}, {kXor, {78, 81}}, {kXor, {53, 82}},
      {kNand, {59, 9}}, {kXnor, {78, 84}}, {kAnd, {51, 17}}, {kXor, {85, 86}},
      {kXor, {70, 64}}, {kNand, {76, 27}}, {kXor, {88, 89}}, {kXnor, {73, 90}},
      {kXor, {87, 91}}, {kNand, {19, 51}}, {kXor, {71, 62}}, {kNand, {79, 26}},
      {kXor, {94, 95}}, {kXnor, {93, 96}}, {kNand, {61, 18}}, {kXor, {97, 98}},
      {kXor, {81, 99}}, {kXnor, {85, 100}}, {kXor, {93, 75}}, {kXor, {83, 102}},
      {kNand, {56, 8}}, {kXor, {103, 104}}, {kXnor, {65, 87}}, {kXnor, {96, 92}},
  }, {
      83, 92, 101, 90, 105, 106, 100, 107,
  }};
  return circuit;
}

// 101 gates, 24 deep.
const GateList& inverse_sbox() {
  static const GateList circuit{8, {
      {kXnor, {3, 0}}, {kXor, {7, 8}}, {kNor, {5, 5}}, {kXor, {9, 10}},
      {kOr, {2, 11}}, {kXnor, {6, 0}}, {kXnor, {13, 1}}, {kXnor, {9, 14}},
      {kXor, {5, 0}}, {kXnor, {2, 16}}, {kNmux, {4, 10, 5}}, {kXor, {17, 18}},
      {kXor, {19, 7}}, {kXor, {15, 20}}, {kNor, {21, 19}}, {kOr, {15, 18}},
      {kXor, {22, 23}}, {kXor, {12, 24}}, {kXnor, {16, 1}}, {kXnor, {26, 19}},
      {kOr, {10, 27}}, {kXor, {25, 28}}, {kNand, {20, 17}}, {kXor, {23, 30}},
      {kXor, {31, 13}}, {kNmux, {1, 32, 31}}, {kNmux, {21, 5, 10}}, {kAnd, {34, 26}},
      {kXor, {33, 35}}, {kAnd, {36, 29}}, {kXor, {27, 2}}, {kAnd, {38, 9}},
      {kXor, {39, 25}}, {kXor, {32, 40}}, {kOr, {37, 41}}, {kXnor, {11, 20}},
      {kNmux, {43, 0, 5}}, {kXor, {35, 44}}, {kXor, {24, 45}}, {kXor, {27, 46}},
      {kNand, {47, 29}}, {kXor, {42, 48}}, {kAnd, {49, 41}}, {kXnor, {41, 37}},
      {kNand, {36, 51}}, {kNmux, {29, 50, 52}}, {kNmux, {47, 37, 52}}, {kXnor, {53, 54}},
      {kNor, {55, 21}}, {kMux, {51, 47, 36}}, {kXnor, {49, 53}}, {kXnor, {57, 58}},
      {kXor, {55, 59}}, {kXnor, {60, 49}}, {kNand, {11, 61}}, {kNand, {57, 9}},
      {kXor, {62, 63}}, {kNor, {14, 58}}, {kAnd, {34, 53}}, {kXor, {65, 66}},
      {kNand, {15, 59}}, {kXor, {67, 68}}, {kXnor, {64, 69}}, {kXor, {56, 70}},
      {kNor, {19, 55}}, {kXnor, {63, 5}}, {kNmux, {54, 73, 63}}, {kXor, {74, 67}},
      {kXnor, {72, 75}}, {kNand, {49, 16}}, {kXor, {76, 77}}, {kNand, {26, 53}},
      {kNand, {18, 59}}, {kXor, {79, 80}}, {kXor, {78, 81}}, {kXor, {71, 82}},
      {kNand, {57, 38}}, {kNor, {60, 20}}, {kXnor, {85, 69}}, {kXnor, {84, 86}},
      {kOr, {58, 1}}, {kXnor, {87, 88}}, {kXor, {78, 89}}, {kNand, {61, 2}},
      {kXor, {91, 76}}, {kAnd, {43, 49}}, {kXor, {65, 64}}, {kXor, {93, 94}},
      {kXor, {92, 95}}, {kXor, {90, 96}}, {kNand, {27, 54}}, {kXor, {98, 80}},
      {kXor, {90, 99}}, {kXor, {100, 75}}, {kXor, {100, 95}}, {kNor, {60, 17}},
      {kXor, {103, 87}}, {kXor, {104, 96}}, {kXor, {82, 86}}, {kXor, {104, 92}},
      {kXor, {107, 106}},
  }, {
      83, 97, 71, 101, 102, 105, 106, 108,
  }};
  return circuit;
}

// 91 gates, 6 deep.
const GateList& mix_column() {
  static const GateList circuit{32, {
      {kXor, {16, 24}}, {kXor, {7, 15}}, {kXor, {33, 0}}, {kXor, {32, 34}},
      {kXor, {7, 31}}, {kXor, {8, 34}}, {kXor, {36, 37}}, {kXor, {35, 38}},
      {kXor, {15, 23}}, {kXor, {40, 16}}, {kXor, {1, 25}}, {kXor, {41, 42}},
      {kXor, {43, 8}}, {kXor, {44, 37}}, {kXor, {31, 23}}, {kXor, {1, 17}},
      {kXor, {47, 32}}, {kXor, {46, 48}}, {kXor, {49, 9}}, {kXor, {45, 50}},
      {kXor, {18, 26}}, {kXor, {10, 42}}, {kXor, {52, 53}}, {kXor, {36, 3}},
      {kXor, {2, 26}}, {kXor, {55, 56}}, {kXor, {11, 3}}, {kXor, {58, 27}},
      {kXor, {57, 59}}, {kXor, {19, 60}}, {kXor, {28, 4}}, {kXor, {55, 62}},
      {kXor, {20, 4}}, {kXor, {12, 64}}, {kXor, {27, 65}}, {kXor, {63, 66}},
      {kXor, {29, 5}}, {kXor, {13, 21}}, {kXor, {5, 62}}, {kXor, {69, 70}},
      {kXor, {68, 71}}, {kXor, {30, 6}}, {kXor, {14, 73}}, {kXor, {22, 74}},
      {kXor, {68, 6}}, {kXor, {75, 76}}, {kXor, {15, 73}}, {kXor, {46, 78}},
      {kXor, {17, 42}}, {kXor, {80, 37}}, {kXor, {53, 80}}, {kXor, {9, 56}},
      {kXor, {82, 83}}, {kXor, {10, 18}}, {kXor, {47, 85}}, {kXor, {84, 86}},
      {kXor, {19, 46}}, {kXor, {88, 52}}, {kXor, {58, 89}}, {kXor, {57, 90}},
      {kXor, {40, 85}}, {kXor, {59, 92}}, {kXor, {91, 93}}, {kXor, {12, 58}},
      {kXor, {33, 95}}, {kXor, {28, 65}}, {kXor, {96, 97}}, {kXor, {71, 64}},
      {kXor, {13, 29}}, {kXor, {100, 97}}, {kXor, {99, 101}}, {kXor, {30, 22}},
      {kXor, {103, 100}}, {kXor, {104, 76}}, {kXor, {36, 75}}, {kXor, {103, 23}},
      {kXor, {106, 107}}, {kXor, {24, 46}}, {kXor, {38, 109}}, {kXor, {44, 9}},
      {kXor, {66, 88}}, {kXor, {112, 96}}, {kXor, {67, 113}}, {kXor, {101, 70}},
      {kXor, {74, 69}}, {kXor, {106, 78}}, {kXor, {38, 41}}, {kXor, {54, 56}},
      {kXor, {119, 47}}, {kXor, {116, 104}}, {kXor, {33, 107}},
  }, {
      39, 51, 54, 61, 67, 72, 77, 79, 35, 81, 87, 94, 98, 102, 105, 108,
      110, 111, 84, 93, 114, 115, 116, 117, 118, 50, 120, 90, 112, 99, 121, 122,
  }};
  return circuit;
}

// clang-format on
}  // namespace aessim::circuits::found
