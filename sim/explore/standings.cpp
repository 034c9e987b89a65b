#include "sim/explore/standings.h"

#include <algorithm>
#include <limits>
#include <tuple>
#include <utility>

namespace aessim {
namespace {

constexpr std::size_t kNearestMisses = 5;
constexpr std::size_t kMostFindings = 20'000;
constexpr double kNoScore = std::numeric_limits<double>::infinity();

/// Of two designs that tie on the objectives, the smaller and then the faster is the better.
const std::vector<Objective>& tie_breakers() {
  static const std::vector<Objective> all{{field_place("luts"), false},
                                          {field_place("gate_equivalents"), false},
                                          {field_place("brams"), false},
                                          {field_place("ffs"), false},
                                          {field_place("throughput_gbps"), true}};
  return all;
}

std::optional<std::size_t> area_field_of(const FieldValues& values) {
  for (const char* name : {"luts", "gate_equivalents"}) {
    if (number_in(values[field_place(name)])) return field_place(name);
  }
  return std::nullopt;
}

}  // namespace

bool Standings::count(const FieldValues& values) {
  ++added_;
  if (counterweight_is_open_) choose_counterweight(values);
  if (goal_.rules_out_as_not_aes(values)) {
    ++not_aes_;
    return false;
  }
  for (std::size_t field = 0; field < values.size(); ++field) {
    if (!std::holds_alternative<std::monostate>(values[field])) has_values_[field] = true;
  }
  return true;
}

void Standings::add_untimed(const FieldValues& values) {
  if (count(values)) ++untimed_;
}

void Standings::fill_in(std::size_t field, const std::function<FieldValue(DesignId)>& value_of) {
  for (Contender& shown : front_.empty() ? misses_ : front_)
    shown.values[field] = value_of(shown.id);
}

void Standings::add(DesignId id, FieldValues values) {
  if (!count(values)) return;
  Contender contender{id, std::move(values)};
  contender.shortfall = goal_.shortfall(contender.values);
  score(contender);
  add_finding(contender);
  if (contender.shortfall > 0) {
    add_to_misses(std::move(contender));
  } else if (contender.scores.front() != kNoScore) {
    ++qualified_;
    add_to_front(std::move(contender));
  } else {
    ++without_aim_;
  }
}

/// Threads stand in for area until a design has some, so that the designs' order does not matter.
void Standings::choose_counterweight(const FieldValues& values) {
  const std::optional<std::size_t> area = area_field_of(values);
  counterweight_is_open_ = !area;
  const Objective chosen = counterweight(goal_, area.value_or(field_place("threads")));
  if (goal_.objectives.size() == 2 && goal_.objectives[1].field == chosen.field) return;
  goal_.objectives = {goal_.objectives[0], chosen};
  findings_.clear();
  for (Contender& contender : misses_) score(contender);
  for (Contender& contender : std::exchange(front_, {})) {
    score(contender);
    add_to_front(std::move(contender));
  }
}

void Standings::score(Contender& contender) const {
  contender.scores.clear();
  for (const std::vector<Objective>* group : {&goal_.objectives, &tie_breakers()}) {
    for (const Objective& objective : *group) {
      contender.scores.push_back(objective.score(contender.values).value_or(kNoScore));
    }
  }
}

void Standings::add_to_front(Contender contender) {
  const auto beats = [this](const Contender& a, const Contender& b) {
    for (std::size_t i = 0; i < goal_.objectives.size(); ++i) {
      if (a.scores[i] > b.scores[i]) return false;
    }
    return a.scores <= b.scores;
  };
  for (const Contender& held : front_) {
    if (beats(held, contender)) return;
  }
  const auto beaten = [&](const Contender& held) { return beats(contender, held); };
  front_.erase(std::remove_if(front_.begin(), front_.end(), beaten), front_.end());
  const auto worse = [&](const Contender& held) { return contender.scores < held.scores; };
  const auto place = std::find_if(front_.begin(), front_.end(), worse);
  front_.insert(place, std::move(contender));
}

void Standings::add_to_misses(Contender contender) {
  const auto further = [&](const Contender& held) {
    return std::tie(contender.shortfall, contender.scores) < std::tie(held.shortfall, held.scores);
  };
  const auto place = std::find_if(misses_.begin(), misses_.end(), further);
  misses_.insert(place, std::move(contender));
  if (misses_.size() > kNearestMisses) misses_.pop_back();
}

void Standings::add_finding(const Contender& contender) {
  const auto first = number_in(contender.values[goal_.objectives[0].field]);
  const auto second = number_in(contender.values[goal_.objectives[1].field]);
  if (!first || !second || added_ % finding_stride_ != 0) return;
  const std::vector<const Requirement*> lacks = goal_.missed(contender.values);
  const auto elsewhere = [this](const Requirement* requirement) {
    return requirement->field() != goal_.objectives[0].field &&
           requirement->field() != goal_.objectives[1].field;
  };
  findings_.push_back({*first, *second, std::any_of(lacks.begin(), lacks.end(), elsewhere)});
  if (findings_.size() < kMostFindings) return;
  for (std::size_t i = 0; i < kMostFindings / 2; ++i) findings_[i] = findings_[2 * i];
  findings_.resize(kMostFindings / 2);
  finding_stride_ = 2 * finding_stride_ + 1;
}

}  // namespace aessim
