% Members may enter, and so may a guest for whom someone vouches who may enter.
member(ann).
vouches(bob, cy).  vouches(cy, bob).

admitted(P) :- member(P).
admitted(P) :- vouches(Q, P), admitted(Q).

% One of two keepers has the key, and whoever has it locks up.
has_key(dee) :- not has_key(eli).
has_key(eli) :- not has_key(dee).
locked :- has_key(_).

#semantics stable, well_founded, completion.

#test "two strangers cannot vouch each other in" {
  ?admitted(bob) => false.
}

#test "the door gets locked" {
  ?locked => true.
}
