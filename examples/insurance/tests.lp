#include "pricing.lp".

#test "quotes" from "quotes.csv" {
  applicant(d). starts(d, "2026-03-01"). born(d, Born). licensed(d, Licensed).
  lives_in(d, Region). car(d, Kilowatts, Value). mileage(d, Mileage).
  ?premium(d, P) => { P = Premium }.
}

#test "a fourth claim ends the cover" {
  applicant(ann). claim(ann, 1..3, 500).
  applicant(bob). claim(bob, 1..4, 500).
  ?declined(D, Why) => { D = bob, Why = claims }.
}

#test "an expensive car on the street goes to an underwriter" {
  applicant(ann). car(ann, 140, 95000).
  applicant(bob). car(bob, 140, 95000). garage(bob).
  ?insurable(ann) => false.
  ?insurable(bob) => true.
}
