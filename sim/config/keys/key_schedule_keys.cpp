#include <fmt/format.h>

#include "sim/config/keys/sections.h"

namespace aessim {

const Key kKeyTimingKey{
    "key_schedule.timing",
    choice_of<KeyTiming>(),
    {"on_the_fly"},
    "Whether the round key travels beside the block, or all are made first and stored"};

namespace {

const Key kVariant{"key_schedule.variant",
                   choice_of<KeyVariant>(),
                   {"standard"},
                   "How round keys are made. Only standard is AES"};
const Key kStep{"key_schedule.step",
                choice_of<KeyStep>(),
                {"round_key"},
                "What the expansion makes in a cycle"};
const Key kSetupCycles{"key_schedule.setup_cycles",
                       {Kind::cycles, 0, 1'000'000'000},
                       {"0"},
                       "Added to each expansion that is made ahead of the data"};
const Key kSlots{"key_schedule.slots",
                 {Kind::count, 1, 65536},
                 {"1"},
                 "Expanded keys that are kept, shared by the lanes"};
const Key kStorage{
    "key_schedule.storage",
    choice_of<KeyStorage>(),
    {"auto"},
    "What holds the stored keys. auto takes the smaller. It changes cost, not cycles"};
const Key kSharedSbox{
    "key_schedule.shared_sbox",
    {Kind::flag},
    {"false"},
    "Iterative: take turns at the data path's S-boxes, which adds cycles unless they idle"};
const Key kRconByte{
    "key_schedule.rcon_byte",
    {Kind::count, 0, 3},
    {"0"},
    "The byte of a word that takes the round constant, from the left. Only 0 is AES"};

}  // namespace

KeyList key_schedule_keys() {
  return {&kVariant, &kKeyTimingKey, &kStep,       &kSetupCycles,
          &kSlots,   &kStorage,      &kSharedSbox, &kRconByte};
}

void read_key_schedule(Settings& settings, Design& design) {
  KeyScheduleSpec& schedule = design.key_schedule;
  schedule.variant = settings.choice<KeyVariant>(kVariant);
  schedule.timing = settings.choice<KeyTiming>(kKeyTimingKey);
  schedule.step = settings.choice<KeyStep>(kStep);
  schedule.setup_cycles = settings.cycles(kSetupCycles);
  schedule.slots = settings.integer(kSlots);
  schedule.storage = settings.choice<KeyStorage>(kStorage);
  // This section has no map for each topology, so `false` must be legal under all of them.
  if (design.topology == Topology::iterative) {
    schedule.shared_sbox = settings.flag(kSharedSbox);
  } else if (as_flag(settings.value_of(kSharedSbox))) {
    settings.fail(
        kSharedSbox,
        fmt::format("the {} topology cannot share S-boxes; only iterative can. Set it to false",
                    name_of(design.topology)));
  }
  schedule.rcon_byte = settings.integer(kRconByte);
  if (!schedule.standard_aes()) {
    settings.warn(
        fmt::format("this key schedule (variant {}, rcon_byte {}) is not AES: its ciphertext "
                    "differs, and its security is unproven",
                    name_of(schedule.variant), schedule.rcon_byte));
  }
}

}  // namespace aessim
